package dev.wirelore.scout;

import dev.wirelore.core.io.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Cuts fixed columns into fields: the cut under which all samples together take the fewest bits. */
final class Segmenter {
  /** The price of one more field, and of each thing that real layouts seldom do. */
  private static final double FIELD = 14;

  private static final double ODD = 18;
  private static final double UNALIGNED = 5;
  private static final double CERTAIN = -1e5;
  private static final double NEARLY = 0.98;
  private static final int MOST_CHOICES = 16;
  private static final int LONGEST_TEXT = 256;
  private final Columns columns;
  private final int origin;
  private final List<Cut> required;
  private final Map<Integer, Double> integerBits = new HashMap<>();
  private final List<Cut> cuts = new ArrayList<>();
  private final double bits;

  enum Kind {
    INTEGER,
    PACKED,
    REAL,
    TEXT,
    CONSTANT,
    NOISE
  }

  record Cut(Kind kind, int at, int size) {}

  private record Option(Cut cut, double bits) {}

  private record Path(List<Cut> cuts, double bits) {}

  /** {@code required} are fields that other evidence has settled, such as a length. */
  Segmenter(Columns columns, int origin, List<Cut> required) {
    this.columns = columns;
    this.origin = origin;
    this.required = required;
    List<List<Option>> options = IntStream.range(0, columns.width)
        .<List<Option>>mapToObj(at -> new ArrayList<>(options(candidates(at))))
        .toList();
    // Floats and text have bit patterns of their own, so bit fields are sought only between them.
    var taken = new BitSet();
    cheapest(options).cuts.stream()
        .filter(cut -> cut.kind == Kind.REAL || cut.kind == Kind.TEXT)
        .forEach(cut -> taken.set(cut.at, cut.at + cut.size));
    for (int at = 0; at < columns.width; at++) {
      for (int end = at + 1; end <= Math.min(at + 4, columns.width) && !taken.get(end - 1); end++) {
        if (!columns.bitFields(at, end - at).isEmpty()) {
          options.get(at).addAll(options(List.of(new Cut(Kind.PACKED, at, end - at))));
        }
      }
    }
    Path best = cheapest(options);
    bits = best.bits;
    best.cuts.forEach(this::add);
  }

  private List<Option> options(List<Cut> candidates) {
    return candidates.stream()
        .map(cut -> new Option(cut, FIELD + (required.contains(cut) ? CERTAIN : bits(cut))))
        .toList();
  }

  /** A layout aligns its numbers or it does not, so the clear fields vouch for the doubtful ones. */
  private Path cheapest(List<List<Option>> options) {
    Path aligned = cheapest(options, true);
    Path unaligned = cheapest(options, false);
    return aligned.bits <= unaligned.bits ? aligned : unaligned;
  }

  private Path cheapest(List<List<Option>> options, boolean aligned) {
    double[] least = new double[columns.width + 1];
    Cut[] first = new Cut[columns.width];
    for (int at = columns.width - 1; at >= 0; at--) {
      least[at] = Double.POSITIVE_INFINITY;
      for (Option option : options.get(at)) {
        double total = option.bits + placement(option.cut, aligned) + least[at + option.cut.size];
        if (total < least[at]) {
          least[at] = total;
          first[at] = option.cut;
        }
      }
    }
    var path = new ArrayList<Cut>();
    for (int at = 0; at < columns.width; at += first[at].size) {
      path.add(first[at]);
    }
    return new Path(path, least[0] + (aligned ? 0 : UNALIGNED));
  }

  private double placement(Cut cut, boolean aligned) {
    boolean number = cut.kind == Kind.INTEGER || cut.kind == Kind.REAL;
    return !number || (origin + cut.at) % Math.min(cut.size, 4) == 0
        ? 0
        : aligned ? ODD : UNALIGNED / 2;
  }

  double bits() {
    return bits;
  }

  List<Cut> cuts() {
    return cuts;
  }

  /** Bytes that no model predicts give no reason for a cut between them. */
  private void add(Cut cut) {
    boolean noise = cut.kind == Kind.INTEGER
        && columns.rows.size() >= Proposal.ENOUGH_SAMPLES
        && incompressible(cut.at, cut.size);
    Cut last = cuts.isEmpty() ? null : cuts.get(cuts.size() - 1);
    if (noise && last != null && last.kind == Kind.NOISE) {
      cuts.set(cuts.size() - 1, new Cut(Kind.NOISE, last.at, last.size + cut.size));
    } else {
      cuts.add(noise ? new Cut(Kind.NOISE, cut.at, cut.size) : cut);
    }
  }

  private boolean incompressible(int at, int size) {
    return integerBits(at, size) > columns.rows.size() * 8.0 * size - 12;
  }

  private List<Cut> candidates(int at) {
    var found = new ArrayList<Cut>();
    for (int size = 1; size <= 8 && at + size <= columns.width; size *= 2) {
      found.add(new Cut(Kind.INTEGER, at, size));
      if (size >= 4 && plausibleReals(at, size)) {
        found.add(new Cut(Kind.REAL, at, size));
      }
    }
    int constantEnd = at;
    while (constantEnd < columns.width && columns.distinct(constantEnd) == 1) {
      constantEnd++;
    }
    // A run of constants may give its last bytes to the high end of the next number.
    for (int end = constantEnd; end > at && end > constantEnd - 8; end--) {
      found.add(new Cut(Kind.CONSTANT, at, end - at));
    }
    textSizes(at).forEach(size -> found.add(new Cut(Kind.TEXT, at, size)));
    return found;
  }

  private double integerBits(int at, int size) {
    return integerBits.computeIfAbsent(
        at * 16 + size, key -> CodeLength.of(columns.signed(at, size), size * 8));
  }

  private double bits(Cut cut) {
    int at = cut.at;
    int size = cut.size;
    return switch (cut.kind) {
      case CONSTANT, NOISE ->
        IntStream.range(at, at + size).map(place -> columns.zero(place) ? 1 : 8).sum() - 1;
      case TEXT ->
        IntStream.range(at, at + size)
                .mapToDouble(place -> columns.zero(place) ? 1 : integerBits(place, 1) * 0.5)
                .sum()
            + (Integer.bitCount(size) == 1 ? -FIELD - 4 : 0);
      case REAL ->
        Math.min(
                integerBits(at, size),
                size == 4 || roundOrNoisy(at) ? cheapestParts(at, size) : Double.POSITIVE_INFINITY)
            - FIELD
            - size * 2;
      case PACKED -> packedBits(at, size);
      case INTEGER ->
        size == 8 && isDate(at)
            ? Math.min(numberBits(at, size), cheapestParts(at, size)) - FIELD
            : oddness(at, size)
                + (joinsSmallFields(at, size) && !isIdOrZero(at, size)
                    ? bytesApart(at, size)
                    : numberBits(at, size));
    };
  }

  /** Within one byte no border between bytes is at stake, so fields need only be independent. */
  private double packedBits(int at, int size) {
    long[] words = columns.unsigned(at, size);
    List<BitFields.Field> fields = columns.bitFields(at, size);
    return fields.stream()
            .mapToDouble(field -> CodeLength.of(field.values(words), field.width()))
            .sum()
        + (size == 1 ? -UNALIGNED * fields.size() : FIELD * (fields.size() - 1) + ODD);
  }

  /** Under the highest byte that varies, a date leaves no byte unused, as two numbers would. */
  private boolean isDate(int at) {
    return Clock.isDate(columns.unsigned(at, 8))
        && IntStream.range(1, 8)
            .allMatch(significance -> columns.distinct(columns.place(at, 8, significance))
                <= 2 * columns.distinct(columns.place(at, 8, significance - 1)));
  }

  /**
   * The models fit a number's high end better than the whole, by a little for each sample. So that
   * this does not cut off low bytes that look random, they cost only their bits.
   */
  private double numberBits(int at, int size) {
    double best = integerBits(at, size);
    if (looksRandom(columns.place(at, size, size - 1), 1)) {
      return best;
    }
    for (int low = 1; low <= size / 2; low++) {
      int high = columns.bigEndian ? at : at + low;
      int lowAt = columns.bigEndian ? at + size - low : at;
      if (looksRandom(lowAt, low)
              && isQuantity(high, size - low)
              && (low < 4 || columns.distinct(columns.place(at, size, size - 1)) == 1)
          || Clock.hasFineEnd(columns.unsigned(at, size), low * 8)) {
        best = Math.min(best, integerBits(high, size - low) + integerBits(lowAt, low) + FIELD / 2);
      }
    }
    return best;
  }

  private boolean looksRandom(int at, int size) {
    return integerBits(at, size) > columns.rows.size() * 8.0 * size * NEARLY;
  }

  /** Too many values for an enum, and no step as regular as a counter's. */
  private boolean isQuantity(int at, int size) {
    long[] values = columns.unsigned(at, size);
    return Arrays.stream(values).distinct().count() >= MOST_CHOICES && !Clock.isSteady(values);
  }

  /** The low bytes of a float with few decimals follow patterns of their own, which must not split it. */
  private double cheapestParts(int at, int size) {
    return size == 1
        ? integerBits(at, 1)
        : Math.min(
            integerBits(at, size),
            cheapestParts(at, size / 2) + cheapestParts(at + size / 2, size / 2));
  }

  /** Whether the low half of eight bytes belongs to the double, and is no field of its own. */
  private boolean roundOrNoisy(int at) {
    return incompressible(columns.bigEndian ? at + 4 : at, 4)
        || Arrays.stream(columns.reals(at, 8))
            .allMatch(value -> Double.toString(value).length() < 13
                    && !columns.constant(
                        columns.bigEndian ? at + 4 : at, columns.bigEndian ? at + 8 : at + 4)
                || (float) value == value);
  }

  /**
   * Small fields that change together are cheap to write as one number. But under a byte that varies,
   * a real number's lower bytes take values from all over their range, and these do not.
   */
  private boolean joinsSmallFields(int at, int size) {
    return IntStream.range(1, size).anyMatch(significance -> {
      int lower = columns.place(at, size, significance - 1);
      boolean carries = IntStream.range(significance, size)
          .map(above -> columns.place(at, size, above))
          .anyMatch(higher -> columns.distinct(higher) > 1
              && columns.rows.stream().anyMatch(row -> row[higher] != 0 && row[higher] != -1));
      return carries
          && columns.rows.stream()
                  .mapToLong(row ->
                      Bytes.unsigned(row, at, size, columns.bigEndian) >>> (significance - 1) * 8)
                  .distinct()
                  .map(value -> (byte) value)
                  .mapToDouble(value -> Math.abs(value) < 32 ? 2 : -2.5)
                  .sum()
              >= (columns.distinct(lower) == 1 ? 2 : 4)
          && (columns.distinct(lower) > 1
              || columns.zero(lower)
              || columns.rows.get(0)[lower] == -1);
    });
  }

  /** Large numbers that lie close together, or else zero: all bytes change at once, and yet they are one field. */
  private boolean isIdOrZero(int at, int size) {
    if (size < 4) {
      return false;
    }
    Columns used = columns.inUse(at, size);
    return used.rows.size() < columns.rows.size()
        && used.distinct(used.place(0, size, 0)) > 1
        && IntStream.range(size / 2, size)
            .allMatch(significance -> used.distinct(used.place(0, size, significance)) == 1)
        && !used.zero(used.place(0, size, size / 2))
        && !used.zero(used.place(0, size, 1));
  }

  private double bytesApart(int at, int size) {
    return IntStream.range(at, at + size)
        .mapToDouble(place -> integerBits(place, 1) + FIELD)
        .sum();
  }

  private double oddness(int at, int size) {
    int varying = (int) IntStream.range(at, at + size)
        .filter(place -> columns.distinct(place) > 1)
        .count();
    if (varying == 0) {
      return ODD * size;
    }
    int lowest = columns.place(at, size, 0);
    int highest = columns.place(at, size, size - 1);
    boolean constantTop = IntStream.range(at, at + size)
        .anyMatch(place -> columns.distinct(place) == 1 && !columns.zero(place));
    double odd = columns.distinct(lowest) == 1 ? 2 * ODD : 0;
    // A few small values under constant bytes are an enum beside a constant, not one large number.
    odd += varying == 1
            && constantTop
            && columns.rows.stream().allMatch(row -> row[lowest] >= 0 && row[lowest] < 32)
        ? ODD
        : 0;
    odd += IntStream.of(1, 2, 4).anyMatch(low -> standsAlone(at, size, low)) ? ODD : 0;
    for (int significance = 1; significance < size; significance++) {
      int lower = columns.place(at, size, significance - 1);
      int higher = columns.place(at, size, significance);
      // In a number, a byte varies no more than the one below it, and nothing stands above a zero.
      odd += columns.distinct(higher)
              > columns.distinct(lower) * 1.5 + (columns.distinct(lower) == 1 ? 0 : 1)
          ? 2 * ODD
          : 0;
      odd += columns.zero(lower) && !columns.zero(higher) ? ODD : 0;
    }
    return odd
        + (size < 8
            ? 0
            : columns.distinct(highest) > 2 ? ODD : varying <= 4 && constantTop ? ODD : 3);
  }

  /**
   * Whether the low bytes are a number by themselves, under a constant. Those of a large number lie
   * anywhere in their range: they seldom keep close to zero, or reach both ends with no carry.
   */
  private boolean standsAlone(int at, int size, int low) {
    int top = columns.bigEndian ? at : at + low;
    if (low >= size || !columns.constant(top, top + size - low)) {
      return false;
    }
    var range = Arrays.stream(columns.unsigned(columns.bigEndian ? at + size - low : at, low))
        .summaryStatistics();
    long margin = 1L << low * 8 - 4;
    return range.getMax() - range.getMin() >= 15 * margin
        || low > 1
            && range.getMax() < margin
            && range.getMin() <= range.getMax() / 4
            && !IntStream.range(top, top + size - low).allMatch(columns::zero);
  }

  private boolean plausibleReals(int at, int size) {
    double[] values = Arrays.stream(columns.reals(at, size))
        .filter(value -> value != 0)
        .map(Math::abs)
        .toArray();
    long plausible = Arrays.stream(values)
        .filter(value -> value > 1e-4 && value < (size == 4 ? 1e7 : 1e10))
        .count();
    boolean moves = columns.distinct(columns.place(at, size, size - 2)) > 1
        || columns.distinct(columns.place(at, size, size - 3)) > 2 && size == 4;
    return moves
        && plausible >= values.length * 0.98
        && !columns.rows.stream().allMatch(row -> textLength(row, at, at + size) == size);
  }

  private static int textLength(byte[] row, int from, int to) {
    int at = from;
    while (at < to && row[at] >= ' ' && row[at] < 127) {
      at++;
    }
    return at - from;
  }

  /** The sizes for which every sample holds letters and then nothing but zeros. */
  private List<Integer> textSizes(int at) {
    int limit = Math.min(columns.width, at + LONGEST_TEXT);
    int longest = 0;
    int letters = 0;
    int characters = 0;
    for (byte[] row : columns.rows) {
      int length = textLength(row, at, limit);
      int end = at + length;
      while (end < limit && row[end] == 0) {
        end++;
      }
      limit = end;
      longest = Math.max(longest, length);
      characters += length;
      letters += (int) IntStream.range(at, at + length)
          .filter(place -> Character.isLetter(row[place]))
          .count();
    }
    boolean wordy = characters >= 4 * columns.rows.size() && letters >= characters * 0.6;
    return wordy
        ? IntStream.rangeClosed(Math.max(4, Math.min(longest, limit - at)), limit - at)
            .boxed()
            .toList()
        : List.of();
  }
}
