package dev.wirelore.conformance;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.LongBinaryOperator;
import java.util.function.ToLongFunction;

/** An expression as text, with its meaning worked out apart from the engine. */
record Formula(String text, ToLongFunction<Drawing> value) {
  private static final Map<String, LongBinaryOperator> ANY_OPERAND = new TreeMap<>(Map.of(
      "+",
      (a, b) -> a + b,
      "-",
      (a, b) -> a - b,
      "&",
      (a, b) -> a & b,
      "|",
      (a, b) -> a | b,
      "^",
      (a, b) -> a ^ b));
  private static final Map<String, LongBinaryOperator> CONSTANT_OPERAND = new TreeMap<>(Map.of(
      "*",
      (a, b) -> a * b,
      "/",
      (a, b) -> a / b,
      "%",
      (a, b) -> a % b,
      "<<",
      (a, b) -> a << b,
      ">>",
      (a, b) -> a >> b));
  private static final Map<String, LongBinaryOperator> COMPARISONS = new TreeMap<>(Map.of(
      "==",
      (a, b) -> a == b ? 1 : 0,
      "!=",
      (a, b) -> a != b ? 1 : 0,
      "<",
      (a, b) -> a < b ? 1 : 0,
      "<=",
      (a, b) -> a <= b ? 1 : 0,
      ">",
      (a, b) -> a > b ? 1 : 0,
      ">=",
      (a, b) -> a >= b ? 1 : 0));
  private static final Map<String, LongBinaryOperator> CONNECTIVES = new TreeMap<>(
      Map.of("&&", (a, b) -> a != 0 && b != 0 ? 1 : 0, "||", (a, b) -> a != 0 || b != 0 ? 1 : 0));

  static Formula field(String name) {
    return new Formula(name, drawing -> drawing.number(name));
  }

  static Formula constant(long value) {
    return new Formula(Long.toString(value), drawing -> value);
  }

  long in(Drawing drawing) {
    return value.applyAsLong(drawing);
  }

  /** From 0 to 3, which suits a count. */
  Formula small() {
    return new Formula("(" + text + " & 3)", drawing -> in(drawing) & 3);
  }

  private Formula with(Map<String, LongBinaryOperator> operators, Formula right, Random random) {
    String symbol = List.copyOf(operators.keySet()).get(random.nextInt(operators.size()));
    return new Formula(
        "(" + text + " " + symbol + " " + right.text + ")",
        drawing -> operators.get(symbol).applyAsLong(in(drawing), right.in(drawing)));
  }

  static Formula number(List<Formula> known, Random random) {
    Formula left = known.get(random.nextInt(known.size()));
    return switch (random.nextInt(7)) {
      case 0, 1 -> left.with(ANY_OPERAND, number(known, random), random);
      case 2, 3 -> left.with(CONSTANT_OPERAND, constant(1 + random.nextInt(7)), random);
      case 4 -> new Formula("(-" + left.text + ")", drawing -> -left.in(drawing));
      default -> left;
    };
  }

  static Formula condition(List<Formula> known, Random random) {
    Formula number = number(known, random);
    Formula test = (random.nextBoolean() ? number.small() : number)
        .with(COMPARISONS, constant(random.nextInt(4)), random);
    return switch (random.nextInt(5)) {
      case 0 -> test.with(CONNECTIVES, condition(known, random), random);
      case 1 -> new Formula("!" + test.text, drawing -> 1 - test.in(drawing));
      default -> test;
    };
  }
}
