package dev.wirelore.core.internal.engine;

/** Ranges of bits, counted from the lowest of each byte. */
public final class Bits {
  private Bits() {}

  /** The index of the first byte that has a bit set in the range, or -1. */
  public static int firstSet(byte[] bytes, int start, int end) {
    return firstSet(bytes, start, end, false);
  }

  /** If {@code fromTop} is set, bits count from the highest of each byte. */
  public static int firstSet(byte[] bytes, int start, int end, boolean fromTop) {
    for (int at = start >> 3; at << 3 < end && start < end; at++) {
      int mask = 0xFF << Math.max(0, start - (at << 3)) & 0xFF >> Math.max(0, (at << 3) + 8 - end);
      if ((bytes[at] & (fromTop ? Integer.reverse(mask) >>> 24 : mask)) != 0) {
        return at;
      }
    }
    return -1;
  }
}
