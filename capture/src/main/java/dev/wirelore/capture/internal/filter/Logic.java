package dev.wirelore.capture.internal.filter;

import dev.wirelore.core.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A filter cut at its {@code &&}, {@code ||} and {@code !} into clauses, each of which holds or fails alone. */
public final class Logic {
  private static final Pattern CHOICE = Pattern.compile("\\?(?![.\\[])");
  private static final Pattern OR = Pattern.compile("\\|\\||(?<![\\w.])or\\b");
  private static final Pattern AND = Pattern.compile("&&|(?<![\\w.])and\\b");
  private static final Pattern NOT = Pattern.compile("!|not\\b");

  private final List<Clause> clauses = new ArrayList<>();
  private final Predicate<RecordKeys> condition;
  private final FieldValues fields;

  /** Runs {@code check} before any part is given to JEXL, which most filters never start. */
  public Logic(String expression, Runnable check) {
    Source whole = Source.of(expression);
    condition = condition(whole, false, check);
    fields = FieldValues.usedBy(clauses);
  }

  List<Clause> clauses() {
    return clauses;
  }

  public boolean holds(Reading reading) {
    return condition.test(new RecordKeys(reading, fields));
  }

  private Predicate<RecordKeys> condition(Source source, boolean operand, Runnable check) {
    // ?: binds more loosely than any of the operators below.
    if (source.split(CHOICE).size() == 1) {
      List<Source> either = source.split(OR);
      List<Source> parts = either.size() > 1 ? either : source.split(AND);
      if (parts.size() > 1) {
        return parts.stream()
            .map(part -> condition(part, true, check))
            .reduce(either.size() > 1 ? Predicate::or : Predicate::and)
            .orElseThrow();
      }
    }
    if (source.isBracketed()) {
      return condition(source.part(1, source.code().length() - 1), operand, check);
    }
    Source negated = negated(source);
    if (!negated.equals(source)) {
      return condition(negated, true, check).negate();
    }
    Clause clause = Comparison.of(source);
    if (clause == null) {
      check.run();
      clause = new JexlClause(source, operand);
    }
    clauses.add(clause);
    return clause;
  }

  /** What follows a {@code !} that covers all of it, or else the source itself. {@code !} binds more tightly than a comparison. */
  private static Source negated(Source source) {
    Matcher not = NOT.matcher(source.code());
    if (!not.lookingAt()) {
      return source;
    }
    Source rest = source.part(not.end(), source.code().length());
    return rest.isBracketed()
            || KeyPath.PATTERN.matcher(rest.code()).matches()
            || !negated(rest).equals(rest)
        ? rest
        : source;
  }
}
