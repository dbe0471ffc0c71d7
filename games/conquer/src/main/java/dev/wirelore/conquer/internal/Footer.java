package dev.wirelore.conquer.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wirelore.core.Sender;
import dev.wirelore.core.io.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The eight letters that close a game message from patch 5018 on, and name its sender. */
final class Footer {
  static final int LENGTH = 8;
  static final int FIRST_PATCH = 5018;
  private static final byte[] SERVER = "TQServer".getBytes(US_ASCII);
  private static final byte[] CLIENT = "TQClient".getBytes(US_ASCII);

  private Footer() {}

  /** The sender that a footer at this place names, or null if there is none. */
  static @Nullable Sender at(byte[] bytes, int at, int end) {
    if (at > end - LENGTH || bytes[at] != 'T') {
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
