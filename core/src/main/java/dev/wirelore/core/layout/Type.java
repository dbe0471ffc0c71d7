package dev.wirelore.core.layout;

import dev.wirelore.core.io.TextCodec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one field holds and how it lies on the wire, for one patch and sender. */
public sealed interface Type {
  /** The size of a type whose values differ in size. */
  int VARIES = -1;

  /** The size in bits, or {@link #VARIES}. */
  int bits();

  /** The fewest bits with which a field of this type is present in a message that may end early. */
  int leadBits();

  /** Whether it starts on a whole byte. */
  default boolean aligned() {
    return true;
  }

  /** Whether even an empty value has a byte: its count, or its closing byte. */
  private static boolean needsAByte(Extent extent) {
    return extent instanceof Extent.Prefixed
        || extent instanceof Extent.Until until && until.required();
  }

  /** How a whole number is written. */
  enum Coding {
    BYTES,
    BITS,
    VL64,
    B64,
    VARINT
  }

  /**
   * A whole number, a boolean, an enum or a flag set.
   *
   * @param width bytes for BYTES and B64, bits for BITS, otherwise 0
   */
  record Int(
      Coding coding,
      int width,
      boolean signed,
      boolean bigEndian,
      boolean bool,
      @Nullable Names names)
      implements Type {
    @Override
    public int bits() {
      return width == 0 ? VARIES : coding == Coding.BITS ? width : width * 8;
    }

    @Override
    public int leadBits() {
      return width == 0 ? 8 : bits();
    }

    @Override
    public boolean aligned() {
      return coding != Coding.BITS;
    }

    /** Whether a value above {@code Long.MAX_VALUE} can occur, held as a negative long. */
    public boolean unsigned64() {
      return !signed && (coding == Coding.VARINT || bits() == Long.SIZE);
    }
  }

  /** An IEEE 754 number of 32 or 64 bits. */
  record Real(int bits, boolean bigEndian) implements Type {
    @Override
    public int leadBits() {
      return bits;
    }
  }

  /**
   * Text.
   *
   * @param charset a name that {@code TextCodec.named} knows
   * @param padded whether a zero byte ends the text and the rest of the field means nothing
   */
  record Text(Extent extent, String charset, TextCodec codec, boolean padded) implements Type {
    @Override
    public int bits() {
      return extent instanceof Extent.Fixed fixed ? fixed.count() * 8 : VARIES;
    }

    @Override
    public int leadBits() {
      return padded || needsAByte(extent) ? 8 : 0;
    }
  }

  /** Raw bytes. */
  record Blob(Extent extent) implements Type {
    @Override
    public int bits() {
      return extent instanceof Extent.Fixed fixed ? fixed.count() * 8 : VARIES;
    }

    @Override
    public int leadBits() {
      return needsAByte(extent) ? 8 : Math.max(0, bits());
    }
  }

  /** Entries of one type. */
  record Array(Type element, Extent extent) implements Type {
    @Override
    public int bits() {
      return extent instanceof Extent.Fixed fixed && element.bits() != VARIES
          ? fixed.count() * element.bits()
          : VARIES;
    }

    @Override
    public int leadBits() {
      return extent instanceof Extent.Fixed ? element.leadBits() : needsAByte(extent) ? 8 : 0;
    }

    @Override
    public boolean aligned() {
      return element.aligned();
    }
  }

  /**
   * Named members.
   *
   * @param slots how many of its numbers an expression can refer to
   * @param boxed whether a varint length comes first, as before a nested protobuf message
   */
  record Struct(String name, String doc, List<Member> members, int slots, int bits, boolean boxed)
      implements Type {
    @Override
    public int leadBits() {
      return !members.isEmpty() && members.get(0) instanceof Field first
          ? first.type().leadBits()
          : 0;
    }

    @Override
    public boolean aligned() {
      return fields().stream().anyMatch(field -> field.type().aligned());
    }

    /** Every field, in order, from all branches. */
    public List<Field> fields() {
      return Member.fields(members);
    }
  }
}
