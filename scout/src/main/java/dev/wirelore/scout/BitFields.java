package dev.wirelore.scout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds flags and numbers that share bytes. In one number, no bit flips more often than the bit
 * below it, so a bit that does starts another field.
 */
final class BitFields {
  /** In standard deviations, how much more often it must flip. */
  private static final double SIGNIFICANT = 3;

  private BitFields() {}

  /** The bits from {@code low} upwards. */
  record Field(int low, int width) {
    long[] values(long[] words) {
      return Arrays.stream(words).map(word -> word >>> low & (1L << width) - 1).toArray();
    }

    /** The bits that are not the same in all words, counted from this field's lowest. */
    long varying(long[] words) {
      long[] values = values(words);
      return Arrays.stream(values).reduce(0, (mask, value) -> mask | (value ^ values[0]));
    }
  }

  /** The fields of words of up to 32 bits, lowest first; none unless two or more vary. */
  static List<Field> find(long[] words, int width) {
    int[] flips = new int[width];
    for (int i = 1; i < words.length; i++) {
      for (long changed = words[i] ^ words[i - 1]; changed != 0; changed &= changed - 1) {
        flips[Long.numberOfTrailingZeros(changed)]++;
      }
    }
    var fields = new ArrayList<Field>();
    int low = 0;
    for (int bit = 1; bit <= width; bit++) {
      if (bit == width || jumps(flips[bit - 1], flips[bit])) {
        fields.add(new Field(low, bit - low));
        low = bit;
      }
    }
    boolean packed = fields.stream().filter(field -> flips[field.low] > 0).count() >= 2
        && IntStream.range(1, width / 8)
            .map(index -> index * 8)
            .allMatch(bit -> flips[bit] > 0 && !jumps(flips[bit - 1], flips[bit]));
    return packed ? fields : List.of();
  }

  private static boolean jumps(int below, int above) {
    return above > 1.5 * below && above - below > SIGNIFICANT * Math.sqrt(above + below);
  }

  /** The parts in wire order. A lone bit that varies is a flag, and those above it are spare. */
  static List<Part> parts(List<Field> fields, long[] words, boolean bigEndian, String name) {
    var parts = new ArrayList<Part>();
    for (Field field : fields) {
      List<Field> pieces = field.varying(words) == 1 && field.width > 1
          ? List.of(new Field(field.low, 1), new Field(field.low + 1, field.width - 1))
          : List.of(field);
      for (Field piece : pieces) {
        parts.add(
            bigEndian ? 0 : parts.size(),
            Part.of(
                name + "Bit" + piece.low,
                "bits(" + piece.width + (bigEndian ? ", msb)" : ", lsb)"),
                Evidence.ofNumbers(piece.values(words)),
                Part.grade(words.length, piece.varying(words) == 0 ? 0.5 : 0.75)));
      }
    }
    return parts;
  }
}
