package dev.wirelore.scout;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;

/**
 * What is measured of each column, for {@link Tagger} to judge. Big-endian columns are taken from
 * last to first, so that a number's low byte always leads. Any change here needs new weights.
 */
public final class Traits {
  private static final int MOST = 160;

  private final Columns columns;
  private final int count;
  /** The bytes of each column, lowest significance first. */
  private final int[][] bytes;

  private final double[] entropy;
  private final double[] exponents;
  private final double[] measured = new double[MOST];
  private int filled;

  private Traits(Columns columns) {
    this.columns = columns;
    count = columns.rows.size();
    bytes = new int[columns.width][count];
    entropy = new double[columns.width];
    exponents = new double[columns.width];
    for (int at = 0; at < columns.width; at++) {
      int[] column = bytes[at];
      int place = columns.place(0, columns.width, at);
      Arrays.setAll(column, row -> columns.rows.get(row)[place] & 0xFF);
      entropy[at] = Tally.of(Arrays.stream(column).asLongStream().toArray()).entropy();
      exponents[at] = share(row -> (column[row] & 0x7F) >= 0x38 && (column[row] & 0x7F) <= 0x49);
    }
  }

  /** One row for each of the first columns. {@code origin} is their offset in the packet. */
  public static double[][] of(List<byte[]> rows, int width, boolean bigEndian, int origin) {
    return of(new Columns(rows, width, bigEndian), origin);
  }

  static double[][] of(Columns columns, int origin) {
    var traits = new Traits(columns);
    double[][] all = new double[columns.width][];
    for (int at = 0; at < all.length; at++) {
      traits.filled = 0;
      traits.place(at, origin);
      traits.values(at);
      traits.changes(traits.bytes[at]);
      traits.carries(traits.bytes[at], traits.column(at + 1));
      long[] numbers = new long[traits.count];
      for (int size = 1; size <= 8; size++) {
        int[] next = traits.column(at + size - 1);
        for (int row = 0; row < numbers.length; row++) {
          numbers[row] |= (long) next[row] << 8 * (size - 1);
        }
        if (Integer.bitCount(size) == 1) {
          traits.number(numbers, size);
        }
      }
      all[at] = Arrays.copyOf(traits.measured, traits.filled);
    }
    return all;
  }

  private int[] column(int at) {
    return at >= 0 && at < bytes.length ? bytes[at] : new int[count];
  }

  private void place(int at, int origin) {
    int border = columns.bigEndian ? columns.width - at : at;
    add(true);
    add(columns.bigEndian);
    add(Tally.log2(count) / 8);
    for (int unit = 2; unit <= 8; unit *= 2) {
      add((origin + border) % unit == 0);
    }
    add((columns.width - border) % 4 == 0);
    add(8.0 / (8 + border));
    // Columns four bytes apart are alike in a layout of mostly 32-bit fields, however it is
    // aligned.
    for (int phase = 0; phase < 4; phase++) {
      add(everyFourth(entropy, at + phase) / 8);
      add(everyFourth(exponents, at + phase));
    }
  }

  private static double everyFourth(double[] values, int around) {
    double sum = 0;
    int terms = 0;
    for (int at = around - 32; at <= around + 32 && at < values.length; at += 4) {
      sum += at < 0 ? 0 : values[at];
      terms += at < 0 ? 0 : 1;
    }
    return sum / Math.max(1, terms);
  }

  private void values(int at) {
    int[] column = bytes[at];
    var range = Arrays.stream(column).summaryStatistics();
    add(range.getMin() == range.getMax());
    add(range.getMax() == 0);
    add(range.getMax() == 1);
    add(range.getMin() / 255.0);
    add(range.getMax() / 255.0);
    add(Tally.log2(range.getMax() + 1.0) / 8);
    add(Tally.log2(range.getMax() - range.getMin() + 1.0) / 8);
    add(entropy[at] / 8);
    add(exponents[at]);
    add(share(row -> column[row] == 0xFF));
    add(share(row -> column[row] > 0 && column[row] < 16));
    add(share(row -> column[row] >= 0xF0));
    add(share(row -> column[row] >= 0x80));
    add(share(row -> column[row] >= ' ' && column[row] < 0x7F));
    add(share(row -> column[row] >= '0' && column[row] <= '9'));
    add(share(row -> (column[row] | 0x20) >= 'a' && (column[row] | 0x20) <= 'z'));
    add(share(row -> column[row] % 4 == 0));
    for (int distance : new int[] {1, 2, 4, 8}) {
      int[] other = column(at + distance);
      add(share(row -> column[row] == other[row], row -> column[row] != 0 || other[row] != 0));
      add(share(
          row -> changed(column, row) && changed(other, row),
          row -> changed(column, row) || changed(other, row)));
    }
  }

  private void changes(int[] column) {
    for (int bit = 0; bit < 8; bit++) {
      int mask = 1 << bit;
      add(share(row -> ((column[row] ^ column[row - 1]) & mask) != 0, row -> changed(column, row)));
    }
  }

  /** Whether one byte behaves as the next higher of another. */
  private void carries(int[] low, int[] high) {
    IntPredicate wraps = row -> row > 0 && Math.abs(low[row] - low[row - 1]) > 128;
    IntPredicate ticks = row -> row > 0 && Math.abs((byte) (high[row] - high[row - 1])) == 1;
    IntPredicate carried =
        row -> (byte) (high[row] - high[row - 1]) * (low[row] - low[row - 1]) < 0;
    add(lean(row -> ticks.test(row) && carried.test(row), wraps));
    add(lean(carried, ticks));
    add(lean(row -> changed(low, row), row -> changed(high, row)));
    add(lean(row -> changed(high, row), row -> changed(low, row)));
    add(lean(row -> low[row] >= 0x80, row -> high[row] == 0xFF));
    add(lean(row -> low[row] < 0x80, row -> high[row] == 0));
    add(lean(row -> low[row] == 0, row -> high[row] == 0));
    add(lean(row -> high[row] == 0, row -> low[row] == 0));
    add(lean(row -> low[row] < 32, row -> high[row] != 0 && high[row] != 0xFF));
    // Numbers that lie together are high in their least high byte, and low in their greatest.
    var range = Arrays.stream(high).map(value -> (byte) value).summaryStatistics();
    add(lean(row -> low[row] >= 0x80, row -> (byte) high[row] == range.getMin()));
    add(lean(row -> low[row] >= 0x80, row -> (byte) high[row] == range.getMax()));
  }

  private void number(long[] unsigned, int size) {
    int bits = size * 8;
    int spare = Long.SIZE - bits;
    long[] steps = new long[count];
    Arrays.setAll(steps, row -> row == 0 ? 0 : unsigned[row] - unsigned[row - 1] << spare >> spare);
    IntPredicate moves = row -> steps[row] != 0;
    IntPredicate used = row -> unsigned[row] != 0;
    Tally values = Tally.of(unsigned);
    add(share(used));
    add(share(moves));
    add(Tally.log2(values.distinct()) / Tally.log2(Math.max(2, count)));
    add(values.entropy() / Math.min(bits, Tally.log2(Math.max(2, count))));
    add(lean(row -> steps[row] > 0, moves));
    add(lean(row -> steps[row] == 1, moves));
    add(Tally.of(Arrays.stream(steps).filter(step -> step != 0).toArray()).commonest()
        / (count + 1.0));
    meanAndSpread(row -> magnitude(steps[row]) / bits, moves);
    meanAndSpread(row -> magnitude(unsigned[row] << spare >> spare) / bits, used);
    add(values.distinct() < 3 ? 0 : Math.min(1, Tally.log2((double) values.oddUnit()) / 4));
    add(share(row -> (unsigned[row] << spare >> spare) % 10 == 0, used));
    if (size < 8) {
      add(!BitFields.find(unsigned, bits).isEmpty());
      add(share(
          row -> Long.signum(steps[row]) == Integer.signum(growth(row)),
          row -> row > 0 && growth(row) != 0));
      add(share(row -> Math.abs(columns.rows.get(row).length - unsigned[row]) <= 16, used));
    }
    if (size >= 4) {
      IntToDoubleFunction real = row -> Math.abs(
          size == 4
              ? Float.intBitsToFloat((int) unsigned[row])
              : Double.longBitsToDouble(unsigned[row]));
      add(share(row -> real.applyAsDouble(row) > 1e-4 && real.applyAsDouble(row) < 1e5, used));
      add(share(row -> real.applyAsDouble(row) > 1e-12 && real.applyAsDouble(row) < 1e11, used));
      add(share(row -> Double.isNaN(real.applyAsDouble(row))));
      add(share(row -> isRound(real.applyAsDouble(row), size), used));
      meanAndSpread(row -> Clock.dateBits(unsigned[row], size) / 8, used);
    }
  }

  private int growth(int row) {
    return columns.rows.get(row).length - columns.rows.get(row - 1).length;
  }

  /** Of three decimals or fewer, as a value that someone typed or rounded. */
  private static boolean isRound(double value, int size) {
    double rounded = Math.rint(value * 1000) / 1000;
    return value > 1e-4 && value < 1e4 && value == (size == 4 ? (float) rounded : rounded);
  }

  private static double magnitude(long value) {
    return Long.SIZE - Long.numberOfLeadingZeros(Math.abs(value));
  }

  private static boolean changed(int[] column, int row) {
    return row > 0 && column[row] != column[row - 1];
  }

  private void meanAndSpread(IntToDoubleFunction value, IntPredicate among) {
    double sum = 0;
    double squares = 0;
    int terms = 0;
    for (int row = 0; row < count; row++) {
      double term = among.test(row) ? value.applyAsDouble(row) : 0;
      terms += term == 0 ? 0 : 1;
      sum += term;
      squares += term * term;
    }
    double mean = sum / Math.max(1, terms);
    add(mean);
    add(4 * Math.sqrt(Math.max(0, squares / Math.max(1, terms) - mean * mean)));
  }

  private double share(IntPredicate holds) {
    return share(holds, row -> true);
  }

  private double share(IntPredicate holds, IntPredicate among) {
    int[] votes = votes(holds, among);
    return votes[1] / Math.max(1.0, votes[0] + votes[1]);
  }

  /** From -1 to 1, and nearer to 0 the fewer samples have a say. */
  private double lean(IntPredicate holds, IntPredicate among) {
    int[] votes = votes(holds, among);
    return (votes[1] - votes[0]) / (votes[0] + votes[1] + 2.0);
  }

  private int[] votes(IntPredicate holds, IntPredicate among) {
    int[] votes = new int[2];
    for (int row = 0; row < count; row++) {
      if (among.test(row)) {
        votes[holds.test(row) ? 1 : 0]++;
      }
    }
    return votes;
  }

  private void add(boolean trait) {
    add(trait ? 1 : 0);
  }

  private void add(double trait) {
    measured[filled++] = trait;
  }
}
