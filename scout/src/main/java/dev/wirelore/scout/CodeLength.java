package dev.wirelore.scout;

import dev.wirelore.core.io.Bytes;
import java.util.Arrays;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/** The bits needed to write down one column of numbers, under the best of a few simple models. */
final class CodeLength {
  private static final double MODEL_CHOICE = 3;

  private CodeLength() {}

  private static double log2(double value) {
    return -TextModel.bits(value);
  }

  /** The values are signed; {@code width} is in bits. */
  static double of(long[] values, int width) {
    long[] changes = IntStream.range(0, values.length)
        .filter(i -> i == 0 || values[i] != values[i - 1])
        .mapToLong(i -> values[i])
        .toArray();
    if (changes.length == 1) {
      return width;
    }
    double whenItChanges = choices(changes.length - 1, values.length - 1);
    double best = Math.min(
        values.length * (double) width,
        whenItChanges + MODEL_CHOICE + Math.min(direct(changes, width), bySteps(changes, width)));
    // A field that is zero when not in use is judged by its other values.
    long[] used = Arrays.stream(values).filter(value -> value != 0).toArray();
    if (used.length < values.length && used.length > 1) {
      best = Math.min(best, MODEL_CHOICE + choices(used.length, values.length) + of(used, width));
    }
    return changes.length == values.length
        ? best
        : Math.min(best, MODEL_CHOICE + direct(values, width));
  }

  /** The bits that say which of all the samples are the chosen ones. */
  private static double choices(int chosen, int all) {
    double share = (double) chosen / all;
    return chosen == all ? 0 : 4 - all * (share * log2(share) + (1 - share) * log2(1 - share));
  }

  private static double bySteps(long[] values, int width) {
    return Math.min(width, 4 + bitLength(values[0]))
        + direct(
            IntStream.range(1, values.length)
                .mapToLong(i -> Bytes.signed(values[i] - values[i - 1], width))
                .toArray(),
            width);
  }

  private static double direct(long[] values, int width) {
    long[] sorted = values.clone();
    Arrays.sort(sorted);
    double best = spread(sorted, width);
    if (sorted[0] < 0 && sorted[sorted.length - 1] >= 0 && width < Long.SIZE) {
      best = Math.min(
          best,
          spread(
              Arrays.stream(values)
                  .map(value -> value & (1L << width) - 1)
                  .sorted()
                  .toArray(),
              width));
    }
    return best;
  }

  /** A list of the values that occur, an even spread, or a spread by order of magnitude. */
  private static double spread(long[] sorted, int width) {
    long least = sorted[0];
    long median = sorted[sorted.length / 2];
    long unit = unit(sorted);
    double range = ((double) sorted[sorted.length - 1] - least) / unit + 1;
    double setUp = Math.min(width, 2 + log2(1 + Math.abs((double) least)))
        + log2((double) unit)
        + log2(width)
        + log2(range) / 2;
    double best = Math.min(
        sorted.length * log2(range),
        histogram(sorted, value -> value, value -> 0, log2(range) + 1));
    if (range > 64) {
      best = Math.min(
          best,
          histogram(
              sorted,
              value -> (long) (((double) value - least) / unit / range * 16),
              value -> log2(range / 16),
              3));
      for (long centre : new long[] {0, median}) {
        for (int kept = 1; kept <= 4; kept += 3) {
          int top = kept;
          best = Math.min(
              best,
              histogram(
                  sorted,
                  value -> magnitude((value - centre) / unit, top),
                  value -> Math.max(0, bitLength((value - centre) / unit) - top),
                  5));
        }
      }
    }
    return setUp + best;
  }

  /** Values that are all multiples of ten, say, must not look as if their low byte were a field of its own. */
  private static long unit(long[] sorted) {
    long unit = 0;
    for (int i = 1; i < sorted.length && unit != 1; i++) {
      for (long other = sorted[i] - sorted[0]; other > 0; ) {
        long remainder = unit % other;
        unit = other;
        other = remainder;
      }
    }
    return unit <= 0 || unit % 256 == 0 ? 1 : unit;
  }

  private static int bitLength(long value) {
    return Long.SIZE - Long.numberOfLeadingZeros(Math.abs(value));
  }

  /** The value with all but its highest bits cleared. */
  private static long magnitude(long value, int kept) {
    int dropped = Math.max(0, bitLength(value) - kept);
    return Long.signum(value) * (Math.abs(value) >>> dropped << dropped);
  }

  /** {@code bucket} must not fall as values rise. */
  private static double histogram(
      long[] sorted,
      LongUnaryOperator bucket,
      LongToDoubleFunction bitsWithin,
      double bitsPerBucket) {
    double bits = 0;
    for (int from = 0, to = 1; from < sorted.length; from = to++) {
      long own = bucket.applyAsLong(sorted[from]);
      while (to < sorted.length && bucket.applyAsLong(sorted[to]) == own) {
        to++;
      }
      int count = to - from;
      // The last term is what a newcomer saves over naming a bucket that is already known.
      bits += bitsPerBucket
          + count * (bitsWithin.applyAsDouble(sorted[from]) + log2((double) sorted.length / count))
          + log2(count) / 2
          - Math.min(bitsPerBucket / 2, log2(sorted.length) / 2);
    }
    return bits;
  }
}
