package dev.wirelore.core;

import dev.wirelore.core.io.TextCodec;
import dev.wirelore.core.spi.Framer;
import dev.wirelore.core.spi.Framing;
import dev.wirelore.core.spi.Heading;
import dev.wirelore.core.spi.Link;
import dev.wirelore.core.spi.LogFormat;
import dev.wirelore.core.spi.Relay;
import dev.wirelore.core.spi.Transport;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All that wirelore knows about one game. Implementations are found by {@code ServiceLoader}. */
public interface Game {
  /** As in {@code --game} and in a {@code .wire} file's first line. */
  String name();

  /** As players know it. */
  String title();

  /** The built-in {@code .wire} files. */
  List<WireSource> definitions();

  /** How a packet is built for a patch, or for one not known yet. */
  Framing framing(@Nullable Patch patch);

  /** Cuts plain bytes as people keep them, perhaps with some framing left out, into packets. */
  Framer framer(@Nullable Patch patch, @Nullable Sender sender, PacketSink sink);

  /**
   * Makes the framers of one input's sides, which may share what they learn. Unlike {@link #framer},
   * they can use the user's keys.
   */
  default Function<@Nullable Sender, Framer> framers(ReadOptions options, PacketSink sink) {
    return sender -> framer(options.patch(this), sender, sink);
  }

  /** Text codes that are no Java character set, by the names in the protocol's {@code codecs} line. */
  default Map<String, TextCodec> textCodecs() {
    return Map.of();
  }

  /** The text logs that its community keeps. */
  default List<LogFormat> logFormats() {
    return List.of();
  }

  /** What a line above a hex dump says, if it is a heading that this game's tools write. */
  default @Nullable Heading heading(String line) {
    return null;
  }

  /** Whether bytes can show that they are this game's. A game that takes anything must be named. */
  default boolean recognisable() {
    return true;
  }

  /** A packet in the text notation that its community uses, or null if it has none. */
  default @Nullable String notation(Packet packet) {
    return null;
  }

  /** Opens this game's traffic in one capture. Null if it has no network transport. */
  default @Nullable Transport transport(ReadOptions options, PacketSink sink) {
    return null;
  }

  /** Lua that tells the Wireshark dissector what no declared frame does; see docs/architecture.md. Null if there is none. */
  default @Nullable String luaFraming(Patch patch) {
    return null;
  }

  /** Starts one side of a live connection. */
  default Link link(Endpoint endpoint) {
    throw new InputException(title() + " has no network transport");
  }

  /** What a proxy must do to the bytes of one TCP connection. Null if it can pass them on as they are. */
  default @Nullable Relay relay(ReadOptions options, Relay.Ends ends) {
    return null;
  }

  /** Whether one server sends its clients on to another, which a proxy must follow. */
  default boolean handsOver() {
    return false;
  }

  /** Whether a file in a folder or archive only repeats the packets of another there. Paths use slashes. */
  default boolean repeatsAnother(String path, Set<String> all) {
    return false;
  }

  /** SQL that reads its community's SQLite logs as rows of UTC time, sender and hex. Null if it has none. */
  default @Nullable String databaseQuery() {
    return null;
  }
}
