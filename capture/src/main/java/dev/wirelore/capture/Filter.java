package dev.wirelore.capture;

import dev.wirelore.capture.internal.filter.FieldValues;
import dev.wirelore.capture.internal.filter.Jexl;
import dev.wirelore.capture.internal.filter.RecordKeys;
import dev.wirelore.capture.internal.filter.Shortcut;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.text.Spelling;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@code --where} expression over the keys of a packet's JSON record. Not safe to share between threads. */
public final class Filter implements Predicate<Reading> {
  /** The names that an expression can use. */
  public static final List<String> NAMES = List.of(
      "n",
      "file",
      "time",
      "stream",
      "game",
      "patch",
      "from",
      "id",
      "name",
      "variant",
      "size",
      "header",
      "state",
      "fields",
      "rest",
      "error",
      "doubt",
      "hex",
      "resend",
      "afterLoss",
      "injected",
      "blocked",
      "masked");

  private static final Pattern SIZE_OR_TEXT =
      Pattern.compile(Jexl.QUOTED + "|(?<![\\w.])(size)(?![\\w(])");

  private static final int LONGEST = 2000;
  private final Predicate<RecordKeys> condition;
  private final FieldValues fields;

  private Filter(Predicate<RecordKeys> condition, FieldValues fields) {
    this.condition = condition;
    this.fields = fields;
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
    Predicate<RecordKeys> compiled =
        Shortcut.compile(source, name -> isKey(name) && !name.equals("size"));
    return new Filter(
        compiled == null ? interpreted(source) : compiled, FieldValues.usedBy(source));
  }

  private static boolean isKey(String name) {
    return NAMES.contains(name) || name.equals(RecordKeys.SIZE);
  }

  private static Predicate<RecordKeys> interpreted(String source) {
    var script = new Jexl(source);
    for (String name : script.names()) {
      if (!isKey(name)) {
        throw new InputException("the filter uses the unknown name '" + name
            + "'; put text in quotes, and fields. before a field's name; or "
            + Spelling.advice(name, NAMES));
      }
    }
    return script::holds;
  }

  /** A comparison that makes no sense for a packet, such as of text with a number, leaves that packet out. */
  @Override
  public boolean test(Reading reading) {
    try {
      return condition.test(new RecordKeys(reading, fields));
    } catch (Jexl.Senseless e) {
      return false;
    }
  }
}
