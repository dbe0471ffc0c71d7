package dev.wirelore.scout;

import dev.wirelore.core.io.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The first part of the samples that varies in size.
 *
 * @param start where it begins
 * @param counter the field that gives its size, or the length of the whole; null if none does
 * @param stride the bytes in one entry of an array
 * @param trailer the fixed bytes after an array
 */
record Tail(
    Kind kind,
    int start,
    Segmenter.@Nullable Cut counter,
    int stride,
    int trailer,
    @Nullable Strings strings) {
  private static final int LONGEST_TRAILER = 16;
  private static final int SEARCHED = 512;
  private static final int WEIGHED_BYTES = 50_000;

  /** What a trailer must save, in bits, and again if the entries do not then follow their count. */
  private static final double TRAILER_BITS = 32;

  Tail(Kind kind, int start, Segmenter.@Nullable Cut counter) {
    this(kind, start, counter, 0, 0, null);
  }

  enum Kind {
    NONE,
    ARRAY,
    STRINGS,
    TEXT,
    BYTES
  }

  /** Every explanation is checked on all the samples, so that the layout decodes each of them. */
  static Tail find(List<byte[]> rows, boolean bigEndian, int origin) {
    int shortest = rows.stream().mapToInt(row -> row.length).min().orElse(0);
    if (rows.stream().allMatch(row -> row.length == shortest)) {
      return new Tail(Kind.NONE, shortest, null);
    }
    Segmenter.Cut length = null;
    for (int at = 0; at < Math.min(shortest, SEARCHED); at++) {
      for (int size : new int[] {4, 2, 1}) {
        var field = new Segmenter.Cut(Segmenter.Kind.INTEGER, at, size);
        int stride = at + size <= shortest
                && (length == null || at >= length.at() + length.size())
                && (size < 4 || (origin + at) % 4 == 0 || !bigEndian)
            ? stride(rows, field, bigEndian)
            : 0;
        int fixed = stride == 0
            ? 0
            : rows.get(0).length - stride * (int) Bytes.unsigned(rows.get(0), at, size, bigEndian);
        if (stride > 1 && fixed >= at + size && rows.size() >= 4) {
          int trailer = trailer(rows, fixed, fixed - field.end(), stride);
          return new Tail(Kind.ARRAY, fixed - trailer, field, stride, trailer, null);
        }
        length = length == null && stride == 1 ? field : length;
      }
      Strings strings = Strings.at(rows, at, bigEndian);
      if (strings != null && (strings.prefix() > 0 || !isTextToEnd(rows, at))) {
        return new Tail(
            Kind.STRINGS, at, length != null && length.end() <= at ? length : null, 0, 0, strings);
      }
    }
    int text = shortest;
    while (text > 0 && isTextToEnd(rows, text - 1)) {
      text--;
    }
    while (text < shortest && !Strings.canStart(rows, text)) {
      text++;
    }
    boolean isText =
        isTextToEnd(rows, text) && (length == null || length.at() + length.size() <= text);
    return new Tail(isText ? Kind.TEXT : Kind.BYTES, isText ? text : shortest, length);
  }

  /** What follows it in each sample. */
  List<byte[]> rests(List<byte[]> rows) {
    return strings != null
        ? strings.rests(rows)
        : rows.stream()
            .map(row -> Arrays.copyOfRange(row, row.length - trailer, row.length))
            .toList();
  }

  /** By how many bytes a sample grows when this field grows by one; 0 if there is no such rule. */
  private static int stride(List<byte[]> rows, Segmenter.Cut field, boolean bigEndian) {
    long firstValue = Bytes.unsigned(rows.get(0), field.at(), field.size(), bigEndian);
    long stride = 0;
    for (byte[] row : rows) {
      long value = Bytes.unsigned(row, field.at(), field.size(), bigEndian);
      int growth = row.length - rows.get(0).length;
      stride = stride == 0 && value != firstValue ? growth / (value - firstValue) : stride;
      if (value > row.length + 64
          || growth != stride * (value - firstValue)
          || stride <= 0 && value != firstValue) {
        return 0;
      }
    }
    return (int) stride;
  }

  /** How many of the fixed bytes follow an array: so many that like bytes line up best. */
  private static int trailer(List<byte[]> rows, int fixed, int most, int stride) {
    return stride > SEARCHED
        ? 0
        : IntStream.rangeClosed(0, Math.min(most, LONGEST_TRAILER))
            .mapToObj(trailer -> Map.entry(
                trailer,
                bits(rows, fixed, trailer, stride)
                    + (trailer == 0 ? 0 : trailer == most ? 1 : 2) * TRAILER_BITS))
            .min(Map.Entry.comparingByValue())
            .orElseThrow()
            .getKey();
  }

  /** The cost of the first samples, if each byte is foretold by those that had its place before. */
  private static double bits(List<byte[]> rows, int fixed, int trailer, int stride) {
    int head = fixed - trailer;
    int first = Math.max(0, fixed - LONGEST_TRAILER);
    int[][] seen = new int[LONGEST_TRAILER + stride][257];
    double[] bits = new double[seen.length];
    for (int index = 0, weighed = 0; index < rows.size() && weighed < WEIGHED_BYTES; index++) {
      byte[] row = rows.get(index);
      for (int at = first; at < row.length; at++, weighed++) {
        int place = at < head
            ? at - first
            : at < row.length - trailer
                ? LONGEST_TRAILER + (at - head) % stride
                : fixed - first - (row.length - at);
        int[] counts = seen[place];
        bits[place] -= Tally.log2((counts[row[at] & 0xFF]++ + 1 / 64.0) / (counts[256]++ + 4));
      }
    }
    return IntStream.range(0, bits.length)
        .mapToDouble(place -> Math.min(bits[place], 8.0 * seen[place][256]))
        .sum();
  }

  private static boolean isTextToEnd(List<byte[]> rows, int from) {
    return rows.stream().allMatch(row -> {
      int at = from;
      while (at < row.length && row[at] >= ' ') {
        at++;
      }
      return IntStream.range(at, row.length).allMatch(place -> row[place] == 0);
    });
  }
}
