package dev.wirelore.core;

import dev.wirelore.core.spi.Framing;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One plain packet with its framing.
 *
 * @param sender null where the input does not show it
 * @param id the number in its header, or {@link #NO_ID}
 * @param bytes the whole packet; do not change them
 * @param damage what is wrong with its framing, or null
 */
public record Packet(
    Framing framing,
    @Nullable Sender sender,
    int id,
    byte[] bytes,
    int bodyStart,
    int bodyEnd,
    Origin origin,
    @Nullable String damage) {
  /** The id of a record outside the numbered messages, and of bytes that have no header. */
  public static final int NO_ID = -1;

  /** Bytes in which no header could be read. */
  public static Packet junk(
      Framing framing, @Nullable Sender sender, byte[] bytes, Origin origin, String damage) {
    return new Packet(framing, sender, NO_ID, bytes, 0, bytes.length, origin, damage);
  }

  public Game game() {
    return framing.game();
  }

  /** A copy of what follows the header. */
  public byte[] body() {
    return Arrays.copyOfRange(bytes, bodyStart, bodyEnd);
  }

  public Packet withSender(@Nullable Sender from) {
    return new Packet(framing, from, id, bytes, bodyStart, bodyEnd, origin, damage);
  }

  public Packet withOrigin(Origin found) {
    return new Packet(framing, sender, id, bytes, bodyStart, bodyEnd, found, damage);
  }

  public Packet withDamage(String wrong) {
    return new Packet(framing, sender, id, bytes, bodyStart, bodyEnd, origin, wrong);
  }
}
