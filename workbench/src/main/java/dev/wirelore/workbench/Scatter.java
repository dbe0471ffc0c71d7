package dev.wirelore.workbench;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The points of a plot that the page is sent.
 *
 * @param kept their indexes, in order
 * @param grid 0 if no different point is left out, or else the cells of an axis: each cell keeps its first point
 */
record Scatter(List<Integer> kept, int grid) {
  static final int MOST_EXACT = 50_000;
  private static final int GRID = 400;

  private record Point(double x, double y) {}

  /** Each different point once. */
  static Scatter distinct(int[] indexes, IntToDoubleFunction x, IntToDoubleFunction y) {
    var seen = new HashSet<Point>();
    var kept = new ArrayList<Integer>();
    for (int index : indexes) {
      if (seen.add(new Point(x.applyAsDouble(index), y.applyAsDouble(index)))) {
        if (kept.size() == MOST_EXACT) {
          return merged(indexes, x, y);
        }
        kept.add(index);
      }
    }
    return new Scatter(kept, 0);
  }

  /** Unlike a sample, this loses no outlier. */
  static Scatter merged(int[] indexes, IntToDoubleFunction x, IntToDoubleFunction y) {
    DoubleSummaryStatistics across = IntStream.of(indexes).mapToDouble(x).summaryStatistics();
    DoubleSummaryStatistics up = IntStream.of(indexes).mapToDouble(y).summaryStatistics();
    var taken = new BitSet();
    var kept = new ArrayList<Integer>();
    for (int index : indexes) {
      int cell = cell(x.applyAsDouble(index), across) * GRID + cell(y.applyAsDouble(index), up);
      if (!taken.get(cell)) {
        taken.set(cell);
        kept.add(index);
      }
    }
    return new Scatter(kept, GRID);
  }

  private static int cell(double value, DoubleSummaryStatistics range) {
    // Halved, since the span of two finite numbers may not be finite.
    double share = (value / 2 - range.getMin() / 2) / (range.getMax() / 2 - range.getMin() / 2);
    return Math.min(GRID - 1, (int) (share * GRID));
  }
}
