package dev.wirelore.core.layout;

import dev.wirelore.core.internal.plan.Arithmetic;
import dev.wirelore.core.io.Bytes;

/** Arithmetic on 64-bit numbers over earlier fields. A comparison gives 0 or 1. */
public sealed interface Expr {
  /**
   * The value.
   *
   * @param slots the values of earlier fields, from {@code base} on
   * @param input what {@link Input} stands for
   */
  long evaluate(long[] slots, int base, long input);

  /** Whether {@link Input} occurs in it. */
  default boolean usesInput() {
    return false;
  }

  /** A number. */
  record Constant(long value) implements Expr {
    @Override
    public long evaluate(long[] slots, int base, long input) {
      return value;
    }
  }

  /** An earlier field of the same struct. */
  record Ref(String name, int slot) implements Expr {
    @Override
    public long evaluate(long[] slots, int base, long input) {
      return slots[base + slot];
    }
  }

  /** In a scramble, the number to be turned; elsewhere, how many bytes remain. */
  record Input() implements Expr {
    @Override
    public long evaluate(long[] slots, int base, long input) {
      return input;
    }

    @Override
    public boolean usesInput() {
      return true;
    }
  }

  /** The lowest {@code width} bits, rotated left; a negative distance rotates right. */
  record Rotate(Expr value, int distance, int width) implements Expr {
    @Override
    public long evaluate(long[] slots, int base, long input) {
      return Bytes.rotateLeft(value.evaluate(slots, base, input), distance, width);
    }

    @Override
    public boolean usesInput() {
      return value.usesInput();
    }
  }

  /** Two operands. The right one of a division or remainder is a constant other than zero. */
  record Binary(Operator operator, Expr left, Expr right) implements Expr {
    @Override
    public long evaluate(long[] slots, int base, long input) {
      return Arithmetic.apply(
          operator, left.evaluate(slots, base, input), right.evaluate(slots, base, input));
    }

    @Override
    public boolean usesInput() {
      return left.usesInput() || right.usesInput();
    }
  }

  /** Unlike in C, bit operators bind more tightly than comparisons. */
  enum Operator {
    OR("||", 1),
    AND("&&", 2),
    EQUAL("==", 3),
    UNEQUAL("!=", 3),
    LESS("<", 3),
    AT_MOST("<=", 3),
    GREATER(">", 3),
    AT_LEAST(">=", 3),
    BIT_OR("|", 4),
    XOR("^", 5),
    BIT_AND("&", 6),
    SHIFT_LEFT("<<", 7),
    SHIFT_RIGHT(">>", 7),
    PLUS("+", 8),
    MINUS("-", 8),
    TIMES("*", 9),
    DIVIDE("/", 9),
    REMAINDER("%", 9);

    private final String symbol;
    private final int precedence;

    Operator(String symbol, int precedence) {
      this.symbol = symbol;
      this.precedence = precedence;
    }

    public String symbol() {
      return symbol;
    }

    public int precedence() {
      return precedence;
    }

    /** Whether the result is 0 or 1. */
    public boolean logical() {
      return precedence <= 3;
    }
  }
}
