package dev.wirelore.scout;

import java.util.Arrays;

/**
 * How some numbers are spread.
 *
 * @param commonest how often the commonest one occurs
 * @param entropy in bits
 * @param oddUnit the greatest odd number that divides all their differences
 */
record Tally(int distinct, int commonest, double entropy, long oddUnit) {
  static Tally of(long[] values) {
    long[] sorted = values.clone();
    Arrays.sort(sorted);
    int distinct = 0;
    int commonest = 0;
    double weight = 0;
    long unit = 0;
    for (int from = 0, to = 1; from < sorted.length; from = to++) {
      while (to < sorted.length && sorted[to] == sorted[from]) {
        to++;
      }
      distinct++;
      commonest = Math.max(commonest, to - from);
      weight += to - from == 1 ? 0 : (to - from) * log2(to - from);
      for (long other = sorted[from] - sorted[0]; other > 0 && unit != 1; ) {
        long remainder = unit % other;
        unit = other;
        other = remainder;
      }
    }
    return new Tally(
        distinct,
        commonest,
        distinct < 2 ? 0 : log2(sorted.length) - weight / sorted.length,
        Math.max(1, unit >>> Long.numberOfTrailingZeros(unit)));
  }

  static double log2(double value) {
    return Math.log(value) / Math.log(2);
  }
}
