package dev.wirelore.core.spi;

import dev.wirelore.core.Game;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.io.PacketException;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** One way in which a game wraps bodies. Equal framings are taken to share a patch within one input. */
public interface Framing {
  Game game();

  /** Whether a patch can have produced this framing. */
  default boolean allows(Patch patch) {
    return true;
  }

  /** The patch to assume where several fit alike; null for the protocol's default. */
  default @Nullable String usualPatch() {
    return null;
  }

  /** Gives the header's fields other than the id. */
  default void header(Packet packet, ObjLongConsumer<String> fields) {}

  /**
   * Wraps a body. Lengths are worked out; other header fields are taken from {@code header}.
   *
   * @throws PacketException if the framing cannot hold the id or the body
   */
  Packet frame(int id, @Nullable Sender sender, Map<String, Long> header, byte[] body);

  /** Adds whatever framing a paste left out, now that patch and sender are known. */
  default Packet complete(Packet packet, Patch patch) {
    return packet;
  }

  /** A packet as it is sent. That differs from its bytes only where a frame compresses its body. */
  default byte[] wire(Packet packet) {
    return packet.bytes();
  }
}
