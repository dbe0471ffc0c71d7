package dev.wirelore.capture;

import dev.wirelore.capture.internal.filter.Jexl;
import dev.wirelore.capture.internal.filter.Logic;
import dev.wirelore.capture.internal.filter.Misses;
import dev.wirelore.capture.internal.filter.RecordKeys;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.text.Spelling;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@code --where} expression over the keys of a packet's JSON record. Not safe to share between threads. */
public final class Filter implements Predicate<Reading> {
  /** The names that an expression can use. */
  public static final List<String> NAMES = RecordKeys.NAMES;

  private static final Pattern SIZE_OR_TEXT =
      Pattern.compile(Jexl.QUOTED + "|(?<![\\w.])(size)(?![\\w(])");

  private static final int LONGEST = 2000;
  private final String source;
  private final Logic logic;
  private final Misses misses;
  private final Consumer<Reading> witness;

  private Filter(String source, Misses misses) {
    this.source = source;
    this.misses = misses;
    this.logic = new Logic(source, () -> requireKeys(source));
    this.witness = misses.watch(logic);
  }

  /** Throws an {@link InputException} that says where an expression is wrong. */
  public static Filter parse(String expression) {
    if (expression.length() > LONGEST
        || expression.chars().filter(c -> "([{!-~".indexOf(c) >= 0).count() > 100) {
      throw new InputException(
          "the filter is over the limit of " + LONGEST + " characters or 100 brackets");
    }
    String source = SIZE_OR_TEXT
        .matcher(expression)
        .replaceAll(match ->
            Matcher.quoteReplacement(match.group(1) == null ? match.group() : RecordKeys.SIZE));
    return new Filter(source, new Misses("the filter"));
  }

  private static void requireKeys(String source) {
    for (String name : new Jexl(source).names()) {
      if (!RecordKeys.has(name)) {
        throw new InputException("the filter uses the unknown name '" + name
            + "'; put text in quotes, and fields. before a field's name; or "
            + Spelling.advice(name, NAMES));
      }
    }
  }

  /** The same filter for another thread. The two share their {@link #warnings}. */
  public Filter copy() {
    return new Filter(source, misses);
  }

  /** A comparison that makes no sense for a packet, such as of a field that it lacks, does not hold. */
  @Override
  public boolean test(Reading reading) {
    witness.accept(reading);
    return logic.holds(reading);
  }

  /** The fields and names in it that no layout has, of the games and patches tested so far: one sentence each. */
  public List<String> warnings() {
    return misses.warnings();
  }
}
