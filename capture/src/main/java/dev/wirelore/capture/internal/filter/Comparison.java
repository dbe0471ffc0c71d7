package dev.wirelore.capture.internal.filter;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A path, an operator and a literal. Values of the literal's own kind are compared here, and others by JEXL. */
final class Comparison implements Predicate<RecordKeys> {
  private final KeyPath path;
  private final Operator operator;
  private final String source;
  /** A Long, Double, String or Boolean, or null. */
  private final @Nullable Object literal;

  private @Nullable Jexl plain;

  /** Longer symbols come before those that they start with. */
  enum Operator {
    EQUAL("=="),
    UNEQUAL("!="),
    AT_MOST("<="),
    AT_LEAST(">="),
    LESS("<"),
    GREATER(">");

    final String symbol;

    Operator(String symbol) {
      this.symbol = symbol;
    }

    boolean accepts(int order) {
      return switch (this) {
        case EQUAL -> order == 0;
        case UNEQUAL -> order != 0;
        case AT_MOST -> order <= 0;
        case AT_LEAST -> order >= 0;
        case LESS -> order < 0;
        case GREATER -> order > 0;
      };
    }
  }

  Comparison(KeyPath path, Operator operator, String source) {
    this.path = path;
    this.operator = operator;
    this.source = source;
    this.literal = literal(source);
  }

  private static @Nullable Object literal(String source) {
    return switch (source.charAt(0)) {
      case '"', '\'' -> source.substring(1, source.length() - 1);
      case 't', 'f' -> Boolean.valueOf(source);
      case 'n' -> null;
      default -> source.contains(".") ? (Object) Double.valueOf(source) : Long.decode(source);
    };
  }

  @Override
  public boolean test(RecordKeys record) {
    Object value = path.in(record);
    if (value == null && literal == null) {
      return operator.accepts(0);
    }
    if (value == null || literal == null) {
      return operator == Operator.UNEQUAL;
    }
    boolean whole = value instanceof Long || value instanceof Integer;
    if (whole && literal instanceof Long wanted) {
      return operator.accepts(Long.compare(((Number) value).longValue(), wanted));
    }
    if ((whole || value instanceof Double) && literal instanceof Number wanted) {
      double real = ((Number) value).doubleValue();
      if (!Double.isNaN(real)) {
        return operator.accepts(Double.compare(real, wanted.doubleValue()));
      }
    } else if (value.getClass() == literal.getClass()
        && (operator == Operator.EQUAL || operator == Operator.UNEQUAL)) {
      return operator.accepts(value.equals(literal) ? 0 : 1);
    }
    plain = plain == null ? new Jexl("value " + operator.symbol + " " + source) : plain;
    return plain.holds(name -> value);
  }
}
