package dev.wirelore.scout;

import dev.wirelore.scout.Segmenter.Kind;
import java.util.Arrays;

/** What a field can be. Each of its bytes has a tag; one of any size has a tag to start and one to go on. */
enum Shape {
  INTEGER_1(Kind.INTEGER, 1),
  INTEGER_2(Kind.INTEGER, 2),
  INTEGER_4(Kind.INTEGER, 4),
  INTEGER_8(Kind.INTEGER, 8),
  REAL_4(Kind.REAL, 4),
  REAL_8(Kind.REAL, 8),
  PACKED_1(Kind.PACKED, 1),
  PACKED_2(Kind.PACKED, 2),
  PACKED_4(Kind.PACKED, 4),
  CONSTANT(Kind.CONSTANT, 0),
  BYTES(Kind.BYTES, 0),
  TEXT(Kind.TEXT, 0);

  private static final int[] FIRST_TAGS = Arrays.stream(values())
      .mapToInt(shape -> Arrays.stream(values(), 0, shape.ordinal())
          .mapToInt(earlier -> earlier.size == 0 ? 2 : earlier.size)
          .sum())
      .toArray();

  final Kind kind;
  /** 0 for any size. */
  final int size;

  Shape(Kind kind, int size) {
    this.kind = kind;
    this.size = size;
  }

  int tag(int index) {
    return FIRST_TAGS[ordinal()] + (size == 0 ? Math.min(1, index) : index);
  }
}
