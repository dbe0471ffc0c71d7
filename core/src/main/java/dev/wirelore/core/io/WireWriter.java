package dev.wirelore.core.io;

import dev.wirelore.core.internal.engine.Zlib;
import dev.wirelore.core.internal.limits.Limits;
import java.util.Arrays;
import java.util.function.Consumer;

/** The counterpart of {@link WireReader}. A value that does not fit is refused, never cut. */
public final class WireWriter {
  private byte[] bytes = new byte[64];
  private int bitLength;
  private int limit = Integer.MAX_VALUE;

  public int bitLength() {
    return bitLength;
  }

  public byte[] toBytes() {
    return Arrays.copyOf(bytes, Math.min(limit, bitLength + 7 >> 3));
  }

  /** For a message that ends early: everything past this many bytes is left off. */
  public void endAt(int length) {
    limit = length;
  }

  /** Whether the end set by {@link #endAt} has been reached. */
  public boolean ended() {
    return bitLength >> 3 >= limit;
  }

  /** Whether anything has been written beyond that end. */
  public boolean pastEnd() {
    return bitLength > limit * 8L;
  }

  /** Fills the last byte up with zero bits, and returns the length in bits. */
  public int align() {
    return claim(0) * 8;
  }

  /** Refuses values that do not fit their layout. */
  public static void require(boolean condition, String problem) {
    if (!condition) {
      throw new PacketException(problem);
    }
  }

  /** Adds zero bits. */
  public void skipBits(int count) {
    if ((long) bitLength + count > Limits.PACKET_BYTES * 8L) {
      throw new PacketException("the body is over the limit of " + Limits.PACKET_BYTES + " bytes");
    }
    bitLength += count;
    if (bitLength + 7 >> 3 > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(bytes.length * 2, bitLength + 7 >> 3));
    }
  }

  private int claim(int length) {
    int start = bitLength + 7 >> 3;
    skipBits((-bitLength & 7) + Math.min(length, Limits.PACKET_BYTES + 1) * 8);
    return start;
  }

  private static void requireFit(long value, int bits, boolean signed) {
    long min = signed ? -1L << bits - 1 : 0;
    long max = signed ? ~min : -1L >>> -bits;
    if (bits < Long.SIZE && (value < min || value > max)) {
      throw new PacketException(
          value + " does not fit " + bits + " bits, which hold " + min + " to " + max);
    }
  }

  public void integer(long value, int width, boolean signed, boolean bigEndian) {
    requireFit(value, width * 8, signed);
    int start = claim(width);
    Bytes.put(bytes, start, width, bigEndian, value);
  }

  public void bits(long value, int width) {
    bits(value, width, false, false);
  }

  /** If {@code fromTop} is set, each byte is filled from its highest bit. */
  public void bits(long value, int width, boolean signed, boolean fromTop) {
    requireFit(value, width, signed);
    int start = bitLength;
    skipBits(width);
    for (int i = 0; i < width; i++) {
      int bit = start + i;
      bytes[bit >> 3] |= (byte)
          (fromTop ? (value >>> width - 1 - i & 1) << (~bit & 7) : (value >>> i & 1) << (bit & 7));
    }
  }

  /** Writes bytes as one zlib stream. */
  public void deflate(byte[] content) {
    bytes(Zlib.deflate(content));
  }

  /**
   * Writes anew what lies between two bit positions, such as a length that is known only now. What
   * follows moves along; bit fields must keep their width.
   *
   * @param fromTop whether the bits are those of a field that fills its bytes from the highest bit
   * @return by how many bits it has grown
   */
  public int rewrite(int start, int end, boolean fromTop, Consumer<WireWriter> anew) {
    var fresh = new WireWriter();
    fresh.skipBits(start & 7);
    anew.accept(fresh);
    int growth = fresh.bitLength - (start & 7) - (end - start);
    if (growth != 0) {
      int tail = (bitLength + 7 >> 3) - (end >> 3);
      skipBits(growth);
      System.arraycopy(bytes, end >> 3, bytes, end + growth >> 3, tail);
      Arrays.fill(bytes, bitLength + 7 >> 3, bitLength - Math.min(growth, 0) + 7 >> 3, (byte) 0);
    }
    for (int bit = start; bit < end + growth; bit++) {
      int mask = 1 << (fromTop ? ~bit & 7 : bit & 7);
      bytes[bit >> 3] =
          (byte) (bytes[bit >> 3] & ~mask | fresh.bytes[(bit >> 3) - (start >> 3)] & mask);
    }
    return growth;
  }

  public void vl64(long value) {
    bytes(Vl64.encode(value));
  }

  public void b64(long value, int width) {
    bytes(B64.encode(value, width));
  }

  public void varint(long value) {
    long left = value;
    for (; left >>> 7 != 0; left >>>= 7) {
      integer(left & 0x7F | 0x80, 1, false, false);
    }
    integer(left, 1, false, false);
  }

  /** A varint whose lowest bit is the sign. */
  public void zigzag(long value) {
    varint(value << 1 ^ value >> 63);
  }

  public void bytes(byte[] data) {
    int start = claim(data.length);
    System.arraycopy(data, 0, bytes, start, data.length);
  }

  /** Bytes whose length the layout has already settled. */
  public void exactly(byte[] data, long length) {
    if (data.length != length) {
      throw new PacketException("holds " + data.length + " bytes where the layout needs " + length);
    }
    bytes(data);
  }

  /** Text in a field of fixed length, filled up with zeros. */
  public void padded(byte[] text, int length, TextCodec codec) {
    if (text.length > length) {
      throw new PacketException(
          "the text takes " + text.length + " bytes, but its field has " + length);
    }
    if (codec.end(text, 0, text.length) < text.length) {
      throw new PacketException("the text holds a zero byte, which would end it");
    }
    bytes(Arrays.copyOf(text, length));
  }

  /** Bytes that a terminator will follow, and so must not hold. The terminator is not written. */
  public void before(byte[] data, int terminator) {
    if (Bytes.indexOf(data, 0, data.length, terminator) >= 0) {
      throw new PacketException(
          "the value holds byte %02X, which would end it".formatted(terminator));
    }
    bytes(data);
  }
}
