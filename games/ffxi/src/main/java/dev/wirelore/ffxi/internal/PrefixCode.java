package dev.wirelore.ffxi.internal;

import dev.wirelore.core.internal.bundle.Resources;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.WireWriter;
import java.io.ByteArrayOutputStream;

/** What emulators call zlib: a fixed prefix code for each byte value, after a leading byte 01. */
final class PrefixCode {
  static final byte LEAD = 1;
  private static final int LONGEST = 12;
  private static final int[] CODES = new int[256];
  private static final int[] LENGTHS = new int[256];
  /** The byte value whose code each run of twelve bits starts with. */
  private static final byte[] VALUES = new byte[1 << LONGEST];

  static {
    String[] codes = Resources.text(PrefixCode.class.getResourceAsStream("prefix-codes.txt"))
        .strip()
        .split("\\s+");
    for (int value = 0; value < codes.length; value++) {
      // The table has the first bit on the left, and bytes fill from their lowest end.
      LENGTHS[value] = codes[value].length();
      CODES[value] = Integer.parseInt(new StringBuilder(codes[value]).reverse().toString(), 2);
      for (int bits = CODES[value]; bits < VALUES.length; bits += 1 << LENGTHS[value]) {
        VALUES[bits] = (byte) value;
      }
    }
  }

  private PrefixCode() {}

  static WireWriter compress(byte[] plain) {
    var out = new WireWriter();
    out.bits(LEAD, 8);
    for (byte each : plain) {
      out.bits(CODES[each & 0xFF], LENGTHS[each & 0xFF]);
    }
    return out;
  }

  /** The bit count includes the leading byte. */
  static byte[] expand(byte[] bytes, int from, int bitCount) {
    var plain = new ByteArrayOutputStream();
    for (int bit = 8; bit < bitCount; ) {
      int value =
          VALUES[(int) Bytes.bits(bytes, from, bit, Math.min(LONGEST, bitCount - bit))] & 0xFF;
      bit += LENGTHS[value];
      if (bit <= bitCount) {
        plain.write(value);
      }
    }
    return plain.toByteArray();
  }
}
