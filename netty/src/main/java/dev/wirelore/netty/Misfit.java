package dev.wirelore.netty;

import dev.wirelore.core.Packet;
import dev.wirelore.core.io.PacketException;

/**
 * A whole frame whose body does not fit its layout. Handlers read it in place of a message under
 * {@link OnMisfit#PASS_ON}.
 */
public record Misfit(Packet packet, PacketException cause) {
  /** Without the body, in which no layout says where a password is. */
  @Override
  public String toString() {
    return "Misfit[id=" + packet.id() + ", " + cause.getMessage() + "]";
  }
}
