package dev.wirelore.core.spi;

import dev.wirelore.core.Packet;
import dev.wirelore.core.io.PacketException;
import java.util.List;
import java.util.function.Consumer;

/** One side of a live connection, with no network in it: bytes in, packets out, and the reverse. */
public interface Link {
  /** Whether each piece of wire data is one datagram, and not part of a stream. */
  default boolean datagrams() {
    return false;
  }

  /** The framing of what this side sends. */
  Framing framing();

  /** Gives whatever this side must say first. */
  default void open(Consumer<byte[]> wire) {}

  /** Whether packets can be sent yet. A key exchange may have to finish first. */
  default boolean ready() {
    return true;
  }

  /**
   * Takes bytes from the peer, which it may overwrite.
   *
   * @throws PacketException if they break the protocol
   */
  void receive(byte[] bytes, Consumer<Packet> packets, Consumer<byte[]> wire);

  void send(List<Packet> packets, Consumer<byte[]> wire);
}
