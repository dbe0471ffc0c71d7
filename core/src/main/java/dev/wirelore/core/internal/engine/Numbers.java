package dev.wirelore.core.internal.engine;

import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.WireReader;
import dev.wirelore.core.io.WireWriter;
import dev.wirelore.core.layout.Type;

/** Reads and writes a whole number in whichever coding its shape names. */
public final class Numbers {
  private Numbers() {}

  public static long read(WireReader in, Shape.Number shape) {
    Type.Int type = shape.type();
    return switch (type.coding()) {
      case BYTES -> extended(in.unsigned(type.width(), type.bigEndian()), type, type.width() * 8);
      case BITS ->
        extended(
            type.bigEndian() ? in.bitsFromTop(type.width()) : in.bits(type.width()),
            type,
            type.width());
      case VL64 -> in.vl64();
      case B64 -> in.b64(type.width());
      case VARINT -> shape.zigzag() ? in.zigzag() : in.varint();
    };
  }

  private static long extended(long value, Type.Int type, int bits) {
    return type.signed() ? Bytes.signed(value, bits) : value;
  }

  public static void write(WireWriter out, Shape.Number shape, long value) {
    Type.Int type = shape.type();
    switch (type.coding()) {
      case BYTES -> out.integer(value, type.width(), type.signed(), type.bigEndian());
      case BITS -> out.bits(value, type.width(), type.signed(), type.bigEndian());
      case VL64 -> out.vl64(value);
      case B64 -> out.b64(value, type.width());
      case VARINT -> {
        if (shape.zigzag()) {
          out.zigzag(value);
        } else {
          out.varint(value);
        }
      }
    }
  }
}
