package dev.wirelore.core.io;

import static java.nio.charset.StandardCharsets.US_ASCII;

/**
 * Habbo's variable-width signed number. The first byte is {@code 01LLLSmm}: the length, the sign
 * and the two lowest bits. Each later byte is 0x40 plus the next six bits.
 */
public final class Vl64 {
  /** The largest magnitude that six bytes hold. */
  public static final long MAX_MAGNITUDE = 0xFFFF_FFFFL;

  private Vl64() {}

  /** The length in bytes that a first byte announces, or 0 if no number starts with that byte. */
  public static int length(byte first) {
    return first >= 0x48 && first < 0x78 ? first >> 3 & 7 : 0;
  }

  /** The length of the shortest form of a value. */
  public static int shortestLength(long value) {
    return (Long.SIZE - Long.numberOfLeadingZeros(Math.abs(value)) + 9) / 6;
  }

  /** Reads the number at {@code at}, which must end at or before {@code end}. */
  public static long decode(byte[] bytes, int at, int end) {
    if (at >= end) {
      throw new PacketException("the bytes end where a VL64 should start", true);
    }
    byte first = bytes[at];
    int length = length(first);
    if (length == 0) {
      throw new PacketException(
          "byte " + Bytes.hex(first) + " cannot start a VL64 (only H to w can)");
    }
    if (length > end - at) {
      throw new PacketException(
          "a VL64 of " + length + " bytes is cut off after " + (end - at), true);
    }
    long magnitude = first & 3;
    for (int i = 1; i < length; i++) {
      byte next = bytes[at + i];
      if (next < 0x40) {
        throw new PacketException("byte " + Bytes.hex(next) + " cannot be part of a VL64");
      }
      magnitude |= (long) (next & 0x3F) << (6 * i - 4);
    }
    return (first & 4) == 0 ? magnitude : -magnitude;
  }

  /** The shortest form of a value. */
  public static byte[] encode(long value) {
    if (value > MAX_MAGNITUDE || value < -MAX_MAGNITUDE) {
      throw new PacketException(
          value + " does not fit a VL64, which holds up to ±" + MAX_MAGNITUDE);
    }
    long magnitude = Math.abs(value);
    byte[] bytes = new byte[shortestLength(value)];
    bytes[0] = (byte) (0x40 | bytes.length << 3 | (value < 0 ? 4 : 0) | (int) (magnitude & 3));
    for (int i = 1; i < bytes.length; i++) {
      bytes[i] = (byte) (0x40 | magnitude >> (6 * i - 4) & 0x3F);
    }
    return bytes;
  }

  public static String encodeToString(long value) {
    return new String(encode(value), US_ASCII);
  }
}
