package dev.wirelore.core.internal.syntax;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a layout says of a field that does not change how it is read.
 *
 * @param formerNames what earlier releases called it
 * @param namesBuild whether its text names the client's build
 * @param digits whether its text is a whole number in decimal digits
 * @param decimal whether its text is a number that may have a fraction, such as 0.5
 * @param least the smallest plausible value
 * @param most the greatest plausible value
 * @param exposure how much of it may stay in a log that is posted
 */
public record FieldHints(
    List<String> formerNames,
    boolean namesBuild,
    boolean digits,
    boolean decimal,
    long least,
    long most,
    Exposure exposure) {
  public static final FieldHints NONE = new FieldHints(
      List.of(), false, false, false, Long.MIN_VALUE, Long.MAX_VALUE, Exposure.UNSTATED);

  FieldHints formerly(String name) {
    return new FieldHints(
        Stream.concat(formerNames.stream(), Stream.of(name)).toList(),
        namesBuild,
        digits,
        decimal,
        least,
        most,
        exposure);
  }

  FieldHints likely(long from, long to) {
    return new FieldHints(formerNames, namesBuild, digits, decimal, from, to, exposure);
  }

  FieldHints namingBuild() {
    return new FieldHints(formerNames, true, digits, decimal, least, most, exposure);
  }

  FieldHints inDigits() {
    return new FieldHints(formerNames, namesBuild, true, decimal, least, most, exposure);
  }

  FieldHints asDecimal() {
    return new FieldHints(formerNames, namesBuild, digits, true, least, most, exposure);
  }

  FieldHints exposing(Exposure stated) {
    return new FieldHints(formerNames, namesBuild, digits, decimal, least, most, stated);
  }

  /** Not by {@code equals}, which a record links on first use, at a tenth of the start-up time. */
  public boolean saysAnything() {
    return namesBuild
        || digits
        || decimal
        || ranged()
        || !formerNames.isEmpty()
        || exposure.kind() != Exposure.Kind.UNSTATED;
  }

  public boolean ranged() {
    return least != NONE.least || most != NONE.most;
  }

  public boolean plausible(long value) {
    return least <= value && value <= most;
  }
}
