package dev.wirelore.core.internal.plan;

import dev.wirelore.core.layout.Expr;

/** What the operators mean. */
public final class Arithmetic {
  private Arithmetic() {}

  public static long apply(Expr.Operator operator, long a, long b) {
    return switch (operator) {
      case OR -> a != 0 || b != 0 ? 1 : 0;
      case AND -> a != 0 && b != 0 ? 1 : 0;
      case EQUAL -> a == b ? 1 : 0;
      case UNEQUAL -> a != b ? 1 : 0;
      case LESS -> a < b ? 1 : 0;
      case AT_MOST -> a <= b ? 1 : 0;
      case GREATER -> a > b ? 1 : 0;
      case AT_LEAST -> a >= b ? 1 : 0;
      case BIT_OR -> a | b;
      case XOR -> a ^ b;
      case BIT_AND -> a & b;
      case SHIFT_LEFT -> a << b;
      case SHIFT_RIGHT -> a >> b;
      case PLUS -> a + b;
      case MINUS -> a - b;
      case TIMES -> a * b;
      case DIVIDE -> a / b;
      case REMAINDER -> a % b;
    };
  }
}
