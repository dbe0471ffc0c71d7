package dev.wirelore.core.internal.engine;

import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Size;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step of a plan, or one array entry, with all that the engine needs of it worked out beforehand. */
@SuppressWarnings("NullAway.Init")
final class Op {
  // Plain numbers and not an enum, since a switch over them is the engine's inner loop.
  static final int UNSIGNED = 0;
  static final int BITS = 1;
  static final int VL64 = 2;
  static final int NUMBER = 3;
  static final int REAL = 4;
  static final int TEXT = 5;
  static final int BLOB = 6;
  static final int STRUCT = 7;
  static final int ARRAY = 8;
  static final int SKIP = 9;
  static final int OTHER = 10;

  int kind;
  Step step;

  // Of a value. Which of these are set follows from its kind.
  Field field;
  Shape shape;
  Type.Int integer;
  Size size;
  int width;
  boolean bigEndian;
  Op element;
  Step.@Nullable Scramble scramble;
  int slot = -1;

  /** The fewest bits with which it is present, or -1 if the message cannot end before it. */
  int leadBits = -1;

  /** The fewest bytes that one more entry of an open array needs. */
  int leastBytes;

  /** Whether a term looks into its value. */
  boolean kept;

  /** Whether a size further on can give its value. */
  boolean isLength;

  /** For a count: the fields that it counts. */
  List<Op> counted = List.of();

  /** Null where the struct is one around it. */
  @Nullable
  Program program;

  /** The steps of each branch, case or block; the {@code else} comes last. */
  Op[][] blocks;

  /** For a switch: its values in order, and the block of each. */
  long[] caseValues;

  int[] caseBlocks;

  /** Whether its condition depends on the bytes that remain. */
  boolean usesInput;

  /** The index of the block that a switch takes. */
  int block(long subject) {
    int found = Arrays.binarySearch(caseValues, subject);
    return found < 0 ? blocks.length - 1 : caseBlocks[found];
  }
}
