package dev.wirelore.scout;

import dev.wirelore.core.io.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The same stretch of bytes in many samples, seen as columns. */
final class Columns {
  final List<byte[]> rows;
  final int width;
  final boolean bigEndian;
  private final int[] distinct;

  Columns(List<byte[]> rows, int width, boolean bigEndian) {
    this.rows = rows;
    this.width = width;
    this.bigEndian = bigEndian;
    distinct = IntStream.range(0, width)
        .map(at -> (int) rows.stream().mapToInt(row -> row[at]).distinct().count())
        .toArray();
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
