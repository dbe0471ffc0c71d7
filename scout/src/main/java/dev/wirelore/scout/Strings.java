package dev.wirelore.scout;

import dev.wirelore.core.io.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Text of varying size that starts at one place in all samples.
 *
 * @param prefix the bytes of the size before each string, or 0 for one that a zero ends
 * @param ends where it ends in each sample
 */
record Strings(Repeat repeat, int prefix, List<Integer> ends) {
  private static final double LEAST_PRINTABLE = 0.98;

  enum Repeat {
    ONCE,
    /** A first byte counts them. */
    COUNTED,
    TO_THE_END
  }

  /** Null unless text here explains, in part at least, why the samples differ in length. */
  static @Nullable Strings at(List<byte[]> rows, int start, boolean bigEndian) {
    for (Repeat repeat : List.of(Repeat.COUNTED, Repeat.TO_THE_END, Repeat.ONCE)) {
      for (int prefix = repeat == Repeat.ONCE ? 4 : 1; prefix > 0; prefix /= 2) {
        Strings sized = sized(rows, start, repeat, prefix, bigEndian);
        if (sized != null && sized.evensOut(rows)) {
          return sized;
        }
      }
    }
    Strings ended = terminated(rows, start);
    return ended != null && ended.evensOut(rows) ? ended : null;
  }

  private static @Nullable Strings sized(
      List<byte[]> rows, int start, Repeat repeat, int prefix, boolean bigEndian) {
    var ends = new ArrayList<Integer>();
    var counts = IntStream.builder();
    long printable = 0;
    long characters = 0;
    for (byte[] row : rows) {
      int at = start;
      int wanted = repeat == Repeat.COUNTED ? row[at++] & 0xFF : 1;
      int count = 0;
      for (; repeat == Repeat.TO_THE_END ? at < row.length : count < wanted; count++) {
        long end = at + prefix > row.length
            ? Long.MAX_VALUE
            : at + prefix + Bytes.unsigned(row, at, prefix, bigEndian);
        if (end > row.length) {
          return null;
        }
        for (at += prefix; at < end; at++, characters++) {
          printable += isPrintable(row[at]) ? 1 : 0;
        }
      }
      ends.add(at);
      counts.add(count);
    }
    return characters > rows.size()
            && printable >= characters * LEAST_PRINTABLE
            && (repeat != Repeat.TO_THE_END || counts.build().distinct().count() > 1)
        ? new Strings(repeat, prefix, ends)
        : null;
  }

  private static @Nullable Strings terminated(List<byte[]> rows, int start) {
    var ends = new ArrayList<Integer>();
    long letters = 0;
    for (byte[] row : rows) {
      int at = start;
      for (; at < row.length && row[at] >= ' '; at++) {
        letters += Character.isLetterOrDigit(row[at]) ? 1 : 0;
      }
      if (at == row.length || row[at] != 0) {
        return null;
      }
      ends.add(at + 1);
    }
    return letters >= 2L * rows.size() && canStart(rows, start)
        ? new Strings(Repeat.ONCE, 0, ends)
        : null;
  }

  /** The high byte of a number can look like a letter, but it takes far fewer values than the next. */
  static boolean canStart(List<byte[]> rows, int at) {
    return rows.stream().anyMatch(row -> row[at] != 0)
        && 4 * distinct(rows, at) > distinct(rows, at + 1);
  }

  private static long distinct(List<byte[]> rows, int at) {
    return rows.stream()
        .mapToInt(row -> at < row.length ? row[at] : 0)
        .distinct()
        .count();
  }

  private static boolean isPrintable(byte character) {
    return character >= ' ' || character < 0 || Character.isWhitespace(character);
  }

  /** Text in a field of fixed size would leave rests that differ more in length, not less. */
  private boolean evensOut(List<byte[]> rows) {
    return variance(rows.size(), row -> rows.get(row).length - ends.get(row))
        < variance(rows.size(), row -> rows.get(row).length);
  }

  private static double variance(int count, ToIntFunction<Integer> value) {
    int[] values = IntStream.range(0, count).map(value::applyAsInt).toArray();
    double mean = Arrays.stream(values).average().orElse(0);
    return Arrays.stream(values)
        .mapToDouble(each -> (each - mean) * (each - mean))
        .sum();
  }

  /** What follows it in each sample. */
  List<byte[]> rests(List<byte[]> rows) {
    return IntStream.range(0, rows.size())
        .mapToObj(row -> Arrays.copyOfRange(rows.get(row), ends.get(row), rows.get(row).length))
        .toList();
  }
}
