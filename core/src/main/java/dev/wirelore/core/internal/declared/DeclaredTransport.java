package dev.wirelore.core.internal.declared;

import dev.wirelore.core.Origin;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.spi.Framer;
import dev.wirelore.core.spi.Transport;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A declared game's traffic over TCP or over UDP. It is known by its port alone. */
public record DeclaredTransport(
    DeclaredGame game, ReadOptions options, PacketSink sink, boolean datagrams, Set<Integer> ports)
    implements Transport {
  DeclaredTransport(DeclaredGame game, ReadOptions options, PacketSink sink, boolean datagrams) {
    this(game, options, sink, datagrams, game.ports(options.patch(game), datagrams));
  }

  /** One for each of TCP and UDP that the protocol declares, or both if it declares neither. */
  public List<DeclaredTransport> kinds() {
    var other = new DeclaredTransport(game, options, sink, !datagrams);
    return ports().isEmpty() || !other.ports().isEmpty() ? List.of(this, other) : List.of(this);
  }

  private Session session() {
    return game.session(options.patch(game), options.state());
  }

  @Override
  public Conversation converse() {
    Session session = session();
    return new DeclaredConversation(
        session, options.state().size() == session.variables().values().length, sink);
  }

  @Override
  public Flow flow() {
    return new Datagrams(session(), sink);
  }

  /** Each datagram holds whole frames, one or several. */
  public static final class Datagrams implements Flow {
    private final Session session;
    private final PacketSink sink;

    private Datagrams(Session session, PacketSink sink) {
      this.session = session;
      this.sink = sink;
    }

    @Override
    public @Nullable Sender datagram(
        @Nullable Sender sender, byte[] payload, Function<Sender, Origin> origin) {
      if (sender != null) {
        Framer framer = session.framer(sender, sink);
        framer.feed(payload, origin.apply(sender));
        framer.finish();
      }
      return sender;
    }

    /** A datagram was not captured whole. */
    public void missed() {
      session.variables().mayBeStale("an earlier datagram is cut short in the capture");
    }
  }
}
