package dev.wirelore.scout.frames;

import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.Bytes;

/** How a header's number may be written. */
enum Coding {
  U32BE("u32be", 4, 0),
  U32LE("u32le", 4, 0),
  U16BE("u16be", 2, 0),
  U16LE("u16le", 2, 0),
  B64_3("b64(3)", 3, 0),
  B64_2("b64", 2, 0),
  VARINT("varint", 1, 0),
  U8("u8", 1, 0),
  U24BE("u24be", 3, 0),
  U24LE("u24le", 3, 0),
  DECIMAL_8("u8[8]", 8, 10),
  DECIMAL_6("u8[6]", 6, 10),
  DECIMAL_5("u8[5]", 5, 10),
  DECIMAL_4("u8[4]", 4, 10),
  DECIMAL_3("u8[3]", 3, 10),
  DECIMAL_2("u8[2]", 2, 10),
  HEX_8("u8[8]", 8, 16),
  HEX_4("u8[4]", 4, 16),
  HEX_2("u8[2]", 2, 16);

  static final long INVALID = -1;
  private static final int LONGEST_VARINT = 4;

  final String type;

  /** A varint takes more where its value needs them. */
  final int width;

  /** Of a number in ASCII digits, else 0. */
  final int radix;

  final boolean littleEndian;
  final boolean b64;

  Coding(String type, int width, int radix) {
    this.type = type;
    this.width = width;
    this.radix = radix;
    littleEndian = type.endsWith("le");
    b64 = type.startsWith("b64");
  }

  boolean isBinary() {
    return this != VARINT && !b64 && radix == 0;
  }

  int widthAt(byte[] bytes, int at) {
    int taken = width;
    while (this == VARINT
        && taken <= LONGEST_VARINT
        && at + taken <= bytes.length
        && bytes[at + taken - 1] < 0) {
      taken++;
    }
    return taken;
  }

  long read(byte[] bytes, int at) {
    int taken = widthAt(bytes, at);
    if (at + taken > bytes.length || this == VARINT && taken > LONGEST_VARINT) {
      return INVALID;
    }
    if (isBinary()) {
      return Bytes.unsigned(bytes, at, taken, !littleEndian);
    }
    if (b64) {
      return B64.isValid(bytes, at, taken) ? B64.decode(bytes, at, taken) : INVALID;
    }
    long value = 0;
    for (int i = 0; i < taken; i++) {
      int digit = radix == 0 ? bytes[at + i] & 0x7F : Character.digit(bytes[at + i], radix);
      if (digit < 0) {
        return INVALID;
      }
      value = radix == 0 ? value | (long) digit << 7 * i : value * radix + digit;
    }
    return value;
  }
}
