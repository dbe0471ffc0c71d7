package dev.wirelore.capture.internal.filter;

import dev.wirelore.core.Origin;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Compiles the filters that most people write: comparisons of a path with a literal, and tags,
 * joined by {@code &&}, {@code ||}, {@code !} and brackets. They run without starting JEXL.
 */
public final class Shortcut {
  private static final Pattern PATH =
      Pattern.compile("[A-Za-z]++(?:\\.[A-Za-z_]\\w*+|\\[(?:0|[1-9]\\d{0,5})])*+");
  private static final Pattern LITERAL = Pattern.compile("\"[^\"\\\\\\p{C}\\p{Zl}\\p{Zp}]*+\""
      + "|'[^'\\\\\\p{C}\\p{Zl}\\p{Zp}]*+'|true|false|null|0x\\p{XDigit}{1,15}+"
      + "|-?(?:0|[1-9]\\d{0,17}+)(?:\\.\\d{1,30}+)?+");
  private final String source;
  private final Predicate<String> isKey;
  private int at;

  private Shortcut(String source, Predicate<String> isKey) {
    this.source = source;
    this.isKey = isKey;
  }

  /** Null for any other expression, a wrong one included. */
  public static @Nullable Predicate<RecordKeys> compile(String source, Predicate<String> isKey) {
    var parser = new Shortcut(source, isKey);
    Predicate<RecordKeys> condition = parser.either();
    parser.skipSpaces();
    return parser.at == source.length() ? condition : null;
  }

  private @Nullable Predicate<RecordKeys> either() {
    Predicate<RecordKeys> left = both();
    while (left != null && accept("||")) {
      Predicate<RecordKeys> right = both();
      left = right == null ? null : left.or(right);
    }
    return left;
  }

  private @Nullable Predicate<RecordKeys> both() {
    Predicate<RecordKeys> left = single(true);
    while (left != null && accept("&&")) {
      Predicate<RecordKeys> right = single(true);
      left = right == null ? null : left.and(right);
    }
    return left;
  }

  /** {@code !} binds more tightly than a comparison, so none may follow it without brackets. */
  private @Nullable Predicate<RecordKeys> single(boolean mayCompare) {
    if (accept("!")) {
      Predicate<RecordKeys> inner = single(false);
      return inner == null ? null : inner.negate();
    }
    if (accept("(")) {
      Predicate<RecordKeys> inner = either();
      return accept(")") ? inner : null;
    }
    String name = take(PATH);
    KeyPath path = name == null ? null : new KeyPath(name);
    if (path == null || !isKey.test(path.key())) {
      return null;
    }
    for (Comparison.Operator operator : Comparison.Operator.values()) {
      if (mayCompare && accept(operator.symbol)) {
        String literal = take(LITERAL);
        return literal == null ? null : new Comparison(path, operator, literal);
      }
    }
    return Arrays.stream(Origin.Tag.values()).anyMatch(tag -> tag.key().equals(name))
        ? record -> Boolean.TRUE.equals(path.in(record))
        : null;
  }

  private void skipSpaces() {
    while (source.startsWith(" ", at)) {
      at++;
    }
  }

  private boolean accept(String symbol) {
    skipSpaces();
    boolean found = source.startsWith(symbol, at);
    at += found ? symbol.length() : 0;
    return found;
  }

  private @Nullable String take(Pattern token) {
    skipSpaces();
    Matcher match = token.matcher(source).region(at, source.length());
    if (!match.lookingAt()) {
      return null;
    }
    at = match.end();
    return match.group();
  }
}
