package dev.wirelore.core.internal.stage;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.io.PacketException;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Drives a chain for what a live peer sends. Nothing is ever missing, so damage ends the connection. */
public final class LiveChain {
  private final Chain chain;
  private Consumer<Packet> packets = packet -> {};

  public LiveChain(Cutter cutter) {
    this(cutter, why -> why);
  }

  /** {@code wording} puts the reason for a broken frame in the game's own terms. */
  public LiveChain(Cutter cutter, UnaryOperator<String> wording) {
    chain = new Chain(cutter, new Chain.Driver() {
      @Override
      public void packet(Packet packet) {
        packets.accept(packet);
      }

      @Override
      public void broken(String why) {
        throw new PacketException(wording.apply(why));
      }

      @Override
      public boolean live() {
        return true;
      }
    });
  }

  /** Cuts a datagram, which must hold whole frames. */
  public static void datagram(Cutter cutter, byte[] bytes, Consumer<Packet> packets) {
    var alone = new LiveChain(cutter);
    alone.receive(bytes, packets);
    if (alone.chain.unread() > 0) {
      throw new PacketException(
          "the datagram ends inside a frame, after " + alone.chain.unread() + " bytes of it");
    }
  }

  /** For changing its stages. */
  public Chain chain() {
    return chain;
  }

  /** Passes on the packets that these bytes complete. Damage is a {@link PacketException}. */
  public void receive(byte[] bytes, Consumer<Packet> to) {
    packets = to;
    chain.feed(bytes, 0, bytes.length, Origin.NONE);
  }
}
