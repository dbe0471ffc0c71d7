package dev.wirelore.core.io;

/** Habbo's fixed-width unsigned number: each byte is 0x40 plus six bits, highest bits first. */
public final class B64 {
  /** The most bytes that one number may have. */
  public static final int MAX_WIDTH = 5;

  private B64() {}

  /** Whether {@code width} bytes from {@code at} all lie in B64's range. */
  public static boolean isValid(byte[] bytes, int at, int width) {
    for (int i = at; i < at + width; i++) {
      if (bytes[i] < 0x40) {
        return false;
      }
    }
    return true;
  }

  public static int decode(byte[] bytes, int at, int width) {
    int value = 0;
    for (int i = at; i < at + width; i++) {
      if (bytes[i] < 0x40) {
        throw new PacketException(
            "byte " + Bytes.hex(bytes[i]) + " cannot be part of a B64 number");
      }
      value = value << 6 | bytes[i] & 0x3F;
    }
    return value;
  }

  public static byte[] encode(long value, int width) {
    long max = (1L << 6 * width) - 1;
    if (value < 0 || value > max) {
      throw new PacketException(
          value + " does not fit " + width + " B64 bytes, which hold 0 to " + max);
    }
    byte[] bytes = new byte[width];
    for (int i = 0; i < width; i++) {
      bytes[i] = (byte) (0x40 | value >> 6 * (width - 1 - i) & 0x3F);
    }
    return bytes;
  }
}
