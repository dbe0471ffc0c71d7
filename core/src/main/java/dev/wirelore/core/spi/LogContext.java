package dev.wirelore.core.spi;

import dev.wirelore.core.Game;
import dev.wirelore.core.Origin;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.declared.UnderState;
import dev.wirelore.core.io.PacketException;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the reader of one input has to work with. */
public final class LogContext {
  private final Game game;
  private final String file;
  private final ReadOptions options;
  private final PacketSink sink;
  private final LogFormat.Lines skipped;
  private @Nullable Function<@Nullable Sender, Framer> sides;

  /** The client's, the server's, and the one for an unknown sender. */
  private final @Nullable Framer[] framers = new Framer[3];

  public LogContext(Game game, String file, ReadOptions options, PacketSink sink) {
    this(game, file, options, sink, (text, number) -> {});
  }

  /** {@code skipped} is given the lines that the reader has no use for. */
  public LogContext(
      Game game, String file, ReadOptions options, PacketSink sink, LogFormat.Lines skipped) {
    this.skipped = skipped;
    this.game = game;
    this.file = file;
    this.options = options;
    this.sink = sink;
  }

  public Game game() {
    return game;
  }

  public String file() {
    return file;
  }

  public ReadOptions options() {
    return options;
  }

  public PacketSink sink() {
    return sink;
  }

  /** The same input, with another sink and framers of its own. */
  public LogContext withSink(PacketSink other) {
    return new LogContext(game, file, options, other, skipped);
  }

  /**
   * A reader calls this for each line that is no part of its format. The user is told how many there
   * were, and it is a problem if one looks like a packet. Blank lines are not counted.
   */
  public void skip(String text, long number) {
    skipped.line(text, number);
  }

  public Origin origin(long line) {
    return Origin.of(file, line);
  }

  /** The framer for one side, kept for the whole input. With no side it is the one that the user named. */
  public Framer framer(@Nullable Sender shown) {
    Sender sender = shown == null ? options.sender() : shown;
    int side = sender == null ? 2 : sender == Sender.CLIENT ? 0 : 1;
    Framer framer = framers[side];
    if (framer == null) {
      sides = sides == null ? game.framers(options, sink) : sides;
      framer = sides.apply(sender);
      framers[side] = framer;
    }
    return framer;
  }

  /** Cuts bytes that stand on their own into packets. */
  public void packets(byte[] bytes, @Nullable Sender shown, Origin origin) {
    Framer framer = framer(shown);
    framer.feed(bytes, origin);
    framer.finish();
  }

  /** Takes bytes as the bare body of the message that the user named. */
  public void body(byte[] body, Origin origin) {
    try {
      sink.packet(UnderState.framing(game, options.patch(game), options.state())
          .frame(options.id(), bodySender(), Map.of(), body)
          .withOrigin(origin));
    } catch (PacketException e) {
      sink.problem(origin, e.getMessage());
    }
  }

  private @Nullable Sender bodySender() {
    if (options.sender() != null) {
      return options.sender();
    }
    Protocol protocol = options.definitions().protocol(game.name());
    return protocol
        .codec(Objects.requireNonNullElse(options.patch(game), protocol.defaultPatch()))
        .sender(options.id());
  }
}
