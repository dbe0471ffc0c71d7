package dev.wirelore.core.spi;

import dev.wirelore.core.Sender;
import java.net.InetSocketAddress;

/** Carries one TCP connection through a proxy, changing only what the proxy needs in order to follow it. */
@FunctionalInterface
public interface Relay {
  /** Takes bytes from one side, which it may overwrite. */
  void data(Sender sender, byte[] bytes);

  /** One side has closed: anything held back must go on. */
  default void close() {}

  /** The proxy around a relay. */
  interface Ends {
    /** Passes bytes on to the other side. */
    void forward(Sender sender, byte[] bytes);

    /** Gives bytes to be decoded and shown, in a form that the game's {@link Transport} can open. */
    void observe(Sender sender, byte[] bytes);

    /** Says how the bytes that are observed from now on are framed, where their cipher showed more than they do. */
    default void framedAs(Framing framing) {}

    /** The server sends the client on to another. Returns the address to name in its place. */
    InetSocketAddress handOver(InetSocketAddress next);
  }
}
