package dev.wirelore.core.internal.engine;

import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.WireReader;
import dev.wirelore.core.io.WireWriter;
import dev.wirelore.core.layout.Type;

/** Reads and writes a whole number in whichever coding its type names. */
public final class Numbers {
  private Numbers() {}

  public static long read(WireReader in, Type.Int type) {
    return switch (type.coding()) {
      case BYTES -> {
        long value = in.unsigned(type.width(), type.bigEndian());
        yield type.signed() ? Bytes.signed(value, type.width() * 8) : value;
      }
      case BITS -> in.bits(type.width());
      case VL64 -> in.vl64();
      case B64 -> in.b64(type.width());
      case VARINT -> in.varint();
    };
  }

  public static void write(WireWriter out, Type.Int type, long value) {
    switch (type.coding()) {
      case BYTES -> out.integer(value, type.width(), type.signed(), type.bigEndian());
      case BITS -> out.bits(value, type.width());
      case VL64 -> out.vl64(value);
      case B64 -> out.b64(value, type.width());
      case VARINT -> out.varint(value);
    }
  }
}
