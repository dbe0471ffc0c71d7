package dev.wirelore.scout;

import dev.wirelore.core.internal.text.Printable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Says in a few words how a field's values behave. */
final class Evidence {
  private static final long YEAR_2001 = 978_307_200;
  private static final long YEAR_2038 = Integer.MAX_VALUE;

  private Evidence() {}

  static String ofNumbers(long[] values) {
    long[] distinct = Arrays.stream(values).distinct().sorted().toArray();
    long least = distinct[0];
    long most = distinct[distinct.length - 1];
    if (distinct.length == 1) {
      return (values.length == 1 ? "is " : "always ") + least;
    }
    long[] steps = IntStream.range(1, values.length)
        .mapToLong(i -> values[i] - values[i - 1])
        .sorted()
        .toArray();
    long usual = steps[steps.length / 2];
    if (steps.length >= 4 && steps[steps.length / 10] >= 0 && usual > 0) {
      String kind = least > YEAR_2001 && most < YEAR_2038 && usual < 100
          ? "a Unix time"
          : usual > 16 ? "a timestamp" : "a counter";
      return kind + ": rises by "
          + (steps[steps.length / 10] == steps[steps.length * 9 / 10] ? "" : "about ") + usual
          + " each packet";
    }
    if (least == 0 && most == 1) {
      return "a boolean: 0 or 1";
    }
    long mask = Arrays.stream(distinct).reduce(0, (a, b) -> a | b);
    if (distinct.length > 3
        && least >= 0
        && Long.bitCount(mask) <= 6
        && most > 8L << Long.bitCount(mask) - 1
        && distinct.length > Long.bitCount(mask)) {
      return "flags within 0x" + Long.toHexString(mask);
    }
    if (distinct.length <= 8 && values.length >= 3 * distinct.length) {
      return (most < 256 ? "an enum: " : "one of ")
          + Arrays.stream(distinct).mapToObj(Long::toString).collect(Collectors.joining(", "));
    }
    long[] moves =
        Arrays.stream(steps).filter(step -> step != 0).map(Math::abs).sorted().toArray();
    return distinct.length + " values from " + least + " to " + most
        + (moves.length >= 8 && moves[moves.length * 3 / 4] < (most - least) / 10
            ? ", in small steps"
            : "");
  }

  static String rounded(double value) {
    return Double.isFinite(value)
        ? new BigDecimal(value, new MathContext(5)).stripTrailingZeros().toPlainString()
        : Double.toString(value);
  }

  static String ofValues(List<?> values) {
    List<?> distinct = values.stream().distinct().toList();
    String first = distinct.get(0).toString();
    String shown = distinct.get(0) instanceof String
        ? Printable.quote(first.length() > 32 ? first.substring(0, 32) + "…" : first)
        : first;
    return distinct.size() > 1
        ? distinct.size() + " values, such as " + shown
        : (values.size() == 1 ? "is " : "always ") + shown;
  }
}
