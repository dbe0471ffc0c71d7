package dev.wirelore.scout.frames;

import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.Bytes;

/** How a header's number may be written. Of two that cut a stream alike, the earlier is taken. */
enum Coding {
  U32BE("u32be", 4),
  U32LE("u32le", 4),
  U16BE("u16be", 2),
  U16LE("u16le", 2),
  B64_3("b64(3)", 3),
  B64_2("b64", 2),
  VARINT("varint", 1),
  U8("u8", 1),
  U24BE("u24be", 3),
  U24LE("u24le", 3);

  static final long INVALID = -1;
  private static final int LONGEST_VARINT = 4;

  final String type;

  /** A varint takes more where its value needs them. */
  final int width;

  Coding(String type, int width) {
    this.type = type;
    this.width = width;
  }

  boolean isLittleEndian() {
    return type.endsWith("le");
  }

  boolean isB64() {
    return type.startsWith("b64");
  }

  int widthAt(byte[] bytes, int at) {
    int taken = width;
    while (this == VARINT && at + taken <= bytes.length && bytes[at + taken - 1] < 0) {
      taken++;
    }
    return taken;
  }

  long read(byte[] bytes, int at) {
    int taken = widthAt(bytes, at);
    if (at + taken > bytes.length
        || taken > LONGEST_VARINT
        || isB64() && !B64.isValid(bytes, at, taken)) {
      return INVALID;
    }
    if (this != VARINT) {
      return isB64()
          ? B64.decode(bytes, at, taken)
          : Bytes.unsigned(bytes, at, taken, !isLittleEndian());
    }
    long value = 0;
    for (int i = 0; i < taken; i++) {
      value |= (bytes[at + i] & 0x7FL) << 7 * i;
    }
    return value;
  }
}
