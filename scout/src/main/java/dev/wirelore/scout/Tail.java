package dev.wirelore.scout;

import dev.wirelore.core.io.Bytes;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What makes samples differ in length.
 *
 * @param start where the part of varying size begins
 * @param counter the field that gives its size, or the length of the whole; null if none does
 * @param stride the bytes in one entry of an array, or how many strings there are if no field counts them
 * @param trailer the fixed bytes after it
 */
record Tail(Kind kind, int start, Segmenter.@Nullable Cut counter, int stride, int trailer) {
  /** For strings, in place of a number: a first byte counts them, or they fill the packet. */
  static final int COUNTED = 0;

  static final int TO_THE_END = -1;
  private static final int LONGEST_TRAILER = 16;
  private static final int SEARCHED = 512;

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
      return new Tail(Kind.NONE, shortest, null, 0, 0);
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
          return new Tail(Kind.ARRAY, fixed, field, stride, 0);
        }
        length = length == null && stride == 1 ? field : length;
      }
      for (int count : new int[] {COUNTED, 1, 2, 3, 4, TO_THE_END}) {
        int trailer = trailerAfterStrings(rows, at, count);
        if (trailer >= 0) {
          return new Tail(
              Kind.STRINGS,
              at,
              length != null && length.at() + length.size() <= at ? length : null,
              count,
              trailer);
        }
      }
    }
    int text = shortest;
    while (text > 0 && isTextToEnd(rows, text - 1)) {
      text--;
    }
    while (text < shortest && !startsWords(rows, text)) {
      text++;
    }
    boolean isText =
        isTextToEnd(rows, text) && (length == null || length.at() + length.size() <= text);
    return new Tail(isText ? Kind.TEXT : Kind.BYTES, isText ? text : shortest, length, 0, 0);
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

  /** For strings that each start with a one-byte size: the bytes left after them, or -1 if the samples disagree. */
  private static int trailerAfterStrings(List<byte[]> rows, int start, int count) {
    int trailer = -1;
    long printable = 0;
    long characters = 0;
    for (byte[] row : rows) {
      int at = start;
      for (int left = count == COUNTED ? row[at++] & 0xFF : count;
          count == TO_THE_END ? at < row.length : left > 0;
          left--) {
        int end = at >= row.length ? Integer.MAX_VALUE : at + 1 + (row[at] & 0xFF);
        if (end > row.length) {
          return -1;
        }
        for (at++; at < end; at++, characters++) {
          printable += row[at] >= ' ' || row[at] < 0 ? 1 : 0;
        }
      }
      if (trailer >= 0 && trailer != row.length - at || row.length - at > LONGEST_TRAILER) {
        return -1;
      }
      trailer = row.length - at;
    }
    return characters > rows.size() && printable >= characters * 0.98 ? trailer : -1;
  }

  private static boolean startsWords(List<byte[]> rows, int at) {
    return rows.stream().anyMatch(row -> row[at] != 0);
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
