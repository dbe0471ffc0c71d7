package dev.wirelore.scout;

import dev.wirelore.core.io.Bytes;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The same stretch of bytes in many samples, seen as columns. */
final class Columns {
  private static final int RUNS = 6;
  private static final int RUN_LENGTH = 100;

  final List<byte[]> rows;
  final int width;
  final boolean bigEndian;
  private final int[] distinct;

  Columns(List<byte[]> rows, int width, boolean bigEndian) {
    this.rows = rows;
    this.width = width;
    this.bigEndian = bigEndian;
    distinct = new int[width];
    boolean[] seen = new boolean[width * 256];
    for (byte[] row : rows) {
      for (int at = 0; at < width; at++) {
        int cell = at * 256 + (row[at] & 0xFF);
        distinct[at] += seen[cell] ? 0 : 1;
        seen[cell] = true;
      }
    }
  }

  /**
   * Few enough samples to search quickly: runs from all over the input, so that steps still show,
   * and one more for each column that varies only outside them.
   */
  Columns thinned() {
    if (rows.size() <= RUNS * RUN_LENGTH) {
      return this;
    }
    var kept = new BitSet();
    for (int run = 0; run < RUNS; run++) {
      int start = (rows.size() - RUN_LENGTH) / (RUNS - 1) * run;
      kept.set(start, start + RUN_LENGTH);
    }
    for (int column = 0; column < width; column++) {
      int at = column;
      IntPredicate differs = row -> rows.get(row)[at] != rows.get(0)[at];
      if (distinct[at] > 1 && kept.stream().noneMatch(differs)) {
        IntStream.range(0, rows.size()).filter(differs).limit(1).forEach(kept::set);
      }
    }
    return new Columns(kept.stream().mapToObj(rows::get).toList(), width, bigEndian);
  }

  int distinct(int at) {
    return distinct[at];
  }

  boolean constant(int from, int to) {
    return IntStream.range(from, to).allMatch(at -> distinct[at] == 1);
  }

  boolean zero(int at) {
    return distinct[at] == 1 && rows.get(0)[at] == 0;
  }

  /** The place of a field's byte of this significance, where 0 is the lowest. */
  int place(int at, int size, int significance) {
    return bigEndian ? at + size - 1 - significance : at + significance;
  }

  long[] unsigned(int at, int size) {
    return rows.stream()
        .mapToLong(row -> Bytes.unsigned(row, at, size, bigEndian))
        .toArray();
  }

  long[] signed(int at, int size) {
    return Arrays.stream(unsigned(at, size))
        .map(value -> Bytes.signed(value, size * 8))
        .toArray();
  }

  List<BitFields.Field> bitFields(int at, int size) {
    return constant(at, at + size) ? List.of() : BitFields.find(unsigned(at, size), size * 8);
  }

  double[] reals(int at, int size) {
    return Arrays.stream(unsigned(at, size))
        .mapToDouble(
            bits -> size == 4 ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits))
        .toArray();
  }

  String suffix(int size) {
    return size == 1 || !bigEndian ? "" : "be";
  }
}
