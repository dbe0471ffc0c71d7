package dev.wirelore.conquer.internal;

import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.io.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The eight letters that close a game message from patch 5018 on, and name its sender. Key exchange
 * records end in them too, and pastes may leave them out.
 */
final class Footer {
  static final int LENGTH = 8;
  static final int FIRST_PATCH = 5018;
  private static final byte[] SERVER = declared(Sender.SERVER);
  private static final byte[] CLIENT = declared(Sender.CLIENT);

  private Footer() {}

  private static byte[] declared(Sender sender) {
    Packet empty = ConquerFrames.FOOTED.blank(0, sender, 0);
    return Arrays.copyOfRange(empty.bytes(), empty.bodyEnd(), empty.bytes().length);
  }

  /** The sender that a footer at this place names, or null if there is none. */
  static @Nullable Sender at(byte[] bytes, int at, int end) {
    if (at > end - LENGTH || bytes[at] != SERVER[0] && bytes[at] != CLIENT[0]) {
      return null;
    }
    return Bytes.startsWith(bytes, at, end, SERVER)
        ? Sender.SERVER
        : Bytes.startsWith(bytes, at, end, CLIENT) ? Sender.CLIENT : null;
  }

  static byte[] append(byte[] bytes, Sender sender) {
    byte[] whole = Arrays.copyOf(bytes, bytes.length + LENGTH);
    System.arraycopy(sender == Sender.SERVER ? SERVER : CLIENT, 0, whole, bytes.length, LENGTH);
    return whole;
  }
}
