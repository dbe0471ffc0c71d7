package dev.wirelore.capture.internal.filter;

import dev.wirelore.core.Origin;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The clause that most people write: a path, an operator and a literal. JEXL starts only for values of another kind than the literal. */
final class Comparison extends Clause {
  private static final Pattern FORM = Pattern.compile(
      "(?<path>" + KeyPath.PATTERN + ")\\s*+(?<sign>[=!]=|[<>]=?+)\\s*+(?<literal>.++)");
  private static final Pattern LITERAL = Pattern.compile("\"[^\"\\\\\\p{C}\\p{Zl}\\p{Zp}]*+\""
      + "|'[^'\\\\\\p{C}\\p{Zl}\\p{Zp}]*+'|true|false|null|0x\\p{XDigit}{1,15}+"
      + "|-?(?:0|[1-9]\\d{0,17}+)(?:\\.\\d{1,30}+)?+");

  private final Operator operator;
  private final String source;
  /** A Long, Double, String or Boolean, or null. */
  private final @Nullable Object literal;

  private @Nullable Jexl plain;

  private enum Operator {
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

    static Operator of(String symbol) {
      return Arrays.stream(values())
          .filter(operator -> operator.symbol.equals(symbol))
          .findFirst()
          .orElseThrow();
    }

    boolean isEquality() {
      return this == EQUAL || this == UNEQUAL;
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

  private Comparison(KeyPath path, Operator operator, String source) {
    super(
        List.of(path),
        operator.isEquality() && literal(source) instanceof String text
            ? List.of(text)
            : List.of());
    this.operator = operator;
    this.source = source;
    this.literal = literal(source);
  }

  /** Null for any other clause, a wrong one included. */
  static @Nullable Comparison of(Source source) {
    if (Arrays.stream(Origin.Tag.values()).anyMatch(tag -> tag.key().equals(source.text()))) {
      return new Comparison(KeyPath.of(source, false), Operator.EQUAL, "true");
    }
    Matcher form = FORM.matcher(source.code());
    if (!form.matches()) {
      return null;
    }
    String literal = source.text().substring(form.start("literal"));
    KeyPath path = KeyPath.of(source.part(0, form.end("path")), literal.equals("null"));
    return RecordKeys.has(path.key()) && LITERAL.matcher(literal).matches()
        ? new Comparison(path, Operator.of(form.group("sign")), literal)
        : null;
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
  boolean accepts(@Nullable Object[] values) {
    if (values[0] == null) {
      return literal == null
          ? operator.accepts(0)
          : operator == Operator.UNEQUAL && paths.get(0).steps().isEmpty();
    }
    if (values[0] instanceof Named named && !texts.isEmpty()) {
      return operator.accepts(named.isCalled(texts.get(0)) ? 0 : 1);
    }
    return literal == null
        ? operator == Operator.UNEQUAL
        : compares(Named.plain(values[0]), literal);
  }

  private boolean compares(@Nullable Object value, Object wanted) {
    boolean whole = value instanceof Long || value instanceof Integer;
    if (value instanceof Number number && whole && wanted instanceof Long other) {
      return operator.accepts(Long.compare(number.longValue(), other));
    }
    if (value instanceof Number number
        && (whole || value instanceof Double real && !real.isNaN())
        && wanted instanceof Number other) {
      return operator.accepts(Double.compare(number.doubleValue(), other.doubleValue()));
    }
    if (operator.isEquality()
        && !(wanted instanceof Number)
        && wanted.getClass().isInstance(value)) {
      return operator.accepts(wanted.equals(value) ? 0 : 1);
    }
    plain = plain == null ? new Jexl("value " + operator.symbol + " " + source) : plain;
    return plain.holds(name -> value);
  }
}
