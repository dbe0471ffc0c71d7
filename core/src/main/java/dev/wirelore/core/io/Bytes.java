package dev.wirelore.core.io;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;

/** Multi-byte numbers at any place in an array. The array's own bounds check is the only one. */
public final class Bytes {
  private static final VarHandle SHORTS =
      MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long EACH_BYTE = 0x0101_0101_0101_0101L;

  private Bytes() {}

  public static int u16le(byte[] bytes, int at) {
    return (short) SHORTS.get(bytes, at) & 0xFFFF;
  }

  public static int u16be(byte[] bytes, int at) {
    return Short.reverseBytes((short) SHORTS.get(bytes, at)) & 0xFFFF;
  }

  public static int i32le(byte[] bytes, int at) {
    return (int) INTS.get(bytes, at);
  }

  public static int i32be(byte[] bytes, int at) {
    return Integer.reverseBytes(i32le(bytes, at));
  }

  /** An unsigned number of 1 to 8 bytes. */
  public static long unsigned(byte[] bytes, int at, int width, boolean bigEndian) {
    if (width == 4) {
      return (bigEndian ? i32be(bytes, at) : i32le(bytes, at)) & 0xFFFF_FFFFL;
    }
    if (width == 2) {
      return bigEndian ? u16be(bytes, at) : u16le(bytes, at);
    }
    long value = 0;
    for (int i = 0; i < width; i++) {
      value = value << 8 | bytes[at + (bigEndian ? i : width - 1 - i)] & 0xFF;
    }
    return value;
  }

  /** A bit field of 1 to 64 bits, counted from the lowest bit of the byte at {@code at}. */
  public static long bits(byte[] bytes, int at, int bitOffset, int width) {
    int first = at + (bitOffset >> 3);
    int got = 8 - (bitOffset & 7);
    long value = (bytes[first] & 0xFF) >> (bitOffset & 7);
    for (int i = first + 1; got < width; i++, got += 8) {
      value |= (long) (bytes[i] & 0xFF) << got;
    }
    return value & -1L >>> -width;
  }

  /** The same in bytes that are filled from their highest bit. */
  public static long bitsFromTop(byte[] bytes, int at, int bitOffset, int width) {
    long value = 0;
    for (int bit = bitOffset; bit < bitOffset + width; bit++) {
      value = value << 1 | bytes[at + (bit >> 3)] >> (~bit & 7) & 1;
    }
    return value;
  }

  /** Writes the lowest {@code width} bytes of a value. */
  public static void put(byte[] bytes, int at, int width, boolean bigEndian, long value) {
    for (int i = 0; i < width; i++) {
      bytes[at + (bigEndian ? width - 1 - i : i)] = (byte) (value >> 8 * i);
    }
  }

  /** Reads the lowest {@code width} bits as a two's-complement number. */
  public static long signed(long value, int width) {
    return value << -width >> -width;
  }

  /** Rotates the lowest {@code width} bits; a negative distance rotates right. */
  public static long rotateLeft(long value, long distance, int width) {
    long mask = -1L >>> -width;
    int by = Math.floorMod(distance, width);
    return (value << by | (value & mask) >>> width - by) & mask;
  }

  /** The place of a byte between {@code from} and {@code to}, or -1. */
  public static int indexOf(byte[] bytes, int from, int to, int wanted) {
    int i = from;
    // Eight bytes at a time: the lowest byte that is zero is the first to borrow.
    for (long pattern = EACH_BYTE * (wanted & 0xFF); i <= to - 8; i += 8) {
      long word = (long) LONGS.get(bytes, i) ^ pattern;
      long zeros = (word - EACH_BYTE) & ~word & (EACH_BYTE << 7);
      if (zeros != 0) {
        return i + Long.numberOfTrailingZeros(zeros) / 8;
      }
    }
    for (; i < to; i++) {
      if (bytes[i] == (byte) wanted) {
        return i;
      }
    }
    return -1;
  }

  /** Whether {@code wanted} stands at {@code at} and ends at or before {@code to}. */
  public static boolean startsWith(byte[] bytes, int at, int to, byte[] wanted) {
    return wanted.length <= to - at
        && Arrays.equals(bytes, at, at + wanted.length, wanted, 0, wanted.length);
  }

  /** For messages about misfits, which are routine while variants are tried, and so must be cheap. */
  static String hex(byte value) {
    return HexFormat.of().withUpperCase().toHexDigits(value);
  }
}
