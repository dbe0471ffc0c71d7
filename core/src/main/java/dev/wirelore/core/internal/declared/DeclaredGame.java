package dev.wirelore.core.internal.declared;

import dev.wirelore.core.Endpoint;
import dev.wirelore.core.Game;
import dev.wirelore.core.InputException;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.frame.Frames;
import dev.wirelore.core.internal.frame.ProtocolFrames;
import dev.wirelore.core.internal.stage.Variables;
import dev.wirelore.core.spi.Framer;
import dev.wirelore.core.spi.Framing;
import dev.wirelore.core.spi.Link;
import dev.wirelore.core.spi.Transport;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The game that a protocol with frames is, with no Java of its own. */
public final class DeclaredGame implements Game {
  private final Protocol protocol;

  private DeclaredGame(Protocol protocol) {
    this.protocol = protocol;
  }

  /** The user's own game, if there is just one among these: it is meant where nothing shows another. */
  public static @Nullable Game onlyOne(List<Game> games) {
    List<Game> own = games.stream().filter(DeclaredGame.class::isInstance).toList();
    return own.size() == 1 ? own.get(0) : null;
  }

  /** Null if the protocol declares no frames. */
  public static @Nullable DeclaredGame of(Protocol protocol) {
    boolean framed = protocol.patches().stream()
        .anyMatch(patch -> ProtocolFrames.of(protocol.codec(patch)) != null);
    return framed ? new DeclaredGame(protocol) : null;
  }

  /** The server's usual ports in a patch, or in any. */
  Set<Integer> ports(@Nullable Patch patch, boolean datagrams) {
    return (patch == null ? protocol.patches() : List.of(patch))
        .stream()
            .map(each -> CodecInternals.get().ports(protocol.codec(each)))
            .flatMap(ports -> (datagrams ? ports.udp() : ports.tcp()).stream())
            .collect(Collectors.toUnmodifiableSet());
  }

  /** The frames of a patch, or of the default one. */
  Frames frames(@Nullable Patch patch) {
    Patch used = patch == null ? protocol.defaultPatch() : patch;
    Frames frames = ProtocolFrames.of(protocol.codec(used));
    if (frames == null) {
      throw new InputException(
          name() + " declares no frame for patch " + used + "; name another with --patch");
    }
    return frames;
  }

  /** Whether it runs over UDP alone. A live connection takes TCP where both are declared. */
  boolean datagrams(@Nullable Patch patch) {
    return ports(patch, false).isEmpty() && !ports(patch, true).isEmpty();
  }

  /** A new connection, or one input's share of one, whose variables start from {@code state}. */
  public Session session(@Nullable Patch patch, Map<String, Long> state) {
    return new Session(this, Variables.of(frames(patch), state), patch != null);
  }

  @Override
  public String name() {
    return protocol.name();
  }

  @Override
  public String title() {
    return protocol.name();
  }

  /** None are built in: all its files are the user's. */
  @Override
  public List<WireSource> definitions() {
    return List.of();
  }

  @Override
  public Framing framing(@Nullable Patch patch) {
    return session(patch, Map.of()).framing();
  }

  @Override
  public Framer framer(@Nullable Patch patch, @Nullable Sender sender, PacketSink sink) {
    return session(patch, Map.of()).framer(sender, sink);
  }

  /** One input is one connection, so the framers of both sides share its variables. */
  @Override
  public Function<@Nullable Sender, Framer> framers(ReadOptions options, PacketSink sink) {
    Session session = session(options.patch(this), options.state());
    return sender -> session.framer(sender, sink);
  }

  @Override
  public Transport transport(ReadOptions options, PacketSink sink) {
    return new DeclaredTransport(this, options, sink, datagrams(options.patch(this)));
  }

  @Override
  public Link link(Endpoint endpoint) {
    return new DeclaredLink(
        session(endpoint.patch(), Map.of()), endpoint.side(), datagrams(endpoint.patch()));
  }

  @Override
  public String toString() {
    return name();
  }
}
