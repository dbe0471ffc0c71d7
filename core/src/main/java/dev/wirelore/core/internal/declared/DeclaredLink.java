package dev.wirelore.core.internal.declared;

import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Headers;
import dev.wirelore.core.internal.stage.FrameCutter;
import dev.wirelore.core.internal.stage.LiveChain;
import dev.wirelore.core.spi.Framing;
import dev.wirelore.core.spi.Link;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** One side of a live connection. What it sends and what it receives both set its variables. */
final class DeclaredLink implements Link {
  private final Session session;
  private final Sender side;
  private final boolean datagrams;
  private final FrameCutter cutter;
  private final LiveChain incoming;

  DeclaredLink(Session session, Sender side, boolean datagrams) {
    this.session = session;
    this.side = side;
    this.datagrams = datagrams;
    cutter = session.cutter(side.other());
    incoming = new LiveChain(cutter);
  }

  @Override
  public boolean datagrams() {
    return datagrams;
  }

  @Override
  public Framing framing() {
    return session.framing();
  }

  @Override
  public void receive(byte[] bytes, Consumer<Packet> packets, Consumer<byte[]> wire) {
    if (datagrams) {
      LiveChain.datagram(cutter, bytes, packets);
    } else {
      incoming.receive(bytes, packets);
    }
  }

  /** Over UDP each packet has a datagram of its own, since its body may run to the end of one. */
  @Override
  public void send(List<Packet> packets, Consumer<byte[]> wire) {
    for (Packet given : packets) {
      Packet packet = isCurrent(given)
          ? given
          : framing().frame(given.id(), side, Headers.of(given), given.body());
      byte[] bytes = packet.framing().wire(packet);
      long[] before = session.variables().values();
      session.variables().follow(packet);
      if (!Arrays.equals(before, session.variables().values())) {
        incoming.chain().cutWith(cutter);
      }
      wire.accept(bytes);
    }
  }

  /** A packet that was built earlier, or came from elsewhere, may be in a frame that no longer applies. */
  private boolean isCurrent(Packet packet) {
    return packet.sender() == side
        && packet.game() == cutter.game()
        && Arrays.equals(
            session.variables().frames().stateOf(packet), session.variables().values());
  }
}
