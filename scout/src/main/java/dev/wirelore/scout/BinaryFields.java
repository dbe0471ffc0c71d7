package dev.wirelore.scout;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wirelore.core.Reading;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Gives the cuts of fixed columns their types, and says what speaks for each. */
final class BinaryFields {
  /** A field that is less sure than this says so. */
  private static final double SURE = 0.7;

  private final Columns columns;
  private final Reading sample;
  private final SharedValues shared;

  BinaryFields(Columns columns, Reading sample, SharedValues shared) {
    this.columns = columns;
    this.sample = sample;
    this.shared = shared;
  }

  /** The evidence is put into words later, once the other messages' values are known too. */
  List<Supplier<Part>> of(Segmenter.Cut cut, String name, double sureness) {
    if (cut.kind() == Segmenter.Kind.PACKED) {
      return BitFields.parts(
              columns.thinned().bitFields(cut.at(), cut.size()),
              columns.unsigned(cut.at(), cut.size()),
              columns.bigEndian,
              name)
          .stream()
          .<Supplier<Part>>map(part -> () -> part)
          .toList();
    }
    if (isNumber(cut) && cut.kind() != Segmenter.Kind.REAL) {
      shared.add(sample, columns.unsigned(cut.at(), cut.size()));
    }
    boolean bordered = List.of(Segmenter.Kind.INTEGER, Segmenter.Kind.REAL).contains(cut.kind());
    String doubt = bordered && sureness < SURE ? "; its borders are unsure" : "";
    return List.of(() -> {
      Part part = field(cut, name, Part.grade(columns.rows.size(), sureness));
      return Part.of(name, part.type(), part.evidence() + doubt, part.confidence());
    });
  }

  private static boolean isNumber(Segmenter.Cut cut) {
    return cut.size() <= 8 && Integer.bitCount(cut.size()) == 1;
  }

  private Part field(Segmenter.Cut cut, String name, double grade) {
    int at = cut.at();
    int size = cut.size();
    String bytes = "bytes(" + size + ")";
    return switch (cut.kind()) {
      case NOISE -> Part.of(name, bytes, "no pattern: random, hashed or enciphered", 0);
      case BYTES -> Part.of(name, bytes, "varies, but not as one number does", 0);
      case CONSTANT ->
        Part.of(
            name,
            isNumber(cut) ? "u" + size * 8 + columns.suffix(size) : bytes,
            constant(cut),
            Part.grade(columns.rows.size(), 0.5));
      case TEXT ->
        Part.of(
            name,
            "text(" + size + ")",
            Evidence.ofValues(columns.rows.stream()
                .map(row -> new String(row, at, size, US_ASCII).replace("\0", ""))
                .toList()),
            grade);
      case REAL -> Part.of(name, "f" + size * 8 + columns.suffix(size), real(cut), grade);
      case INTEGER, PACKED -> integer(cut, name, grade);
    };
  }

  private String constant(Segmenter.Cut cut) {
    if (IntStream.range(cut.at(), cut.end()).allMatch(columns::zero)) {
      return "always zero: padding, or fields not in use";
    }
    if (isNumber(cut)) {
      long[] values = columns.unsigned(cut.at(), cut.size());
      return Evidence.ofNumbers(values) + shared.remark(sample, values);
    }
    return "always "
        + HexFormat.of()
            .formatHex(columns.rows.get(0), cut.at(), Math.min(cut.end(), cut.at() + 16))
        + (cut.size() > 16 ? "…" : "");
  }

  private String real(Segmenter.Cut cut) {
    double[] values = columns.reals(cut.at(), cut.size());
    var range = Arrays.stream(values).filter(value -> !Double.isNaN(value)).summaryStatistics();
    return "sensible as a float, from " + Evidence.rounded(range.getMin()) + " to "
        + Evidence.rounded(range.getMax()) + (range.getCount() < values.length ? ", or NaN" : "");
  }

  private Part integer(Segmenter.Cut cut, String name, double grade) {
    long[] unsigned = columns.unsigned(cut.at(), cut.size());
    Optional<String> dates = Clock.asDates(unsigned);
    if (dates.isPresent()) {
      return Part.of(name, "u64" + columns.suffix(8), dates.get(), grade);
    }
    long[] signed = columns.signed(cut.at(), cut.size());
    LongSummaryStatistics range = Arrays.stream(signed).summaryStatistics();
    double reach = Math.max(-(double) range.getMin(), (double) range.getMax());
    // Values that are all far below zero are more likely a clock or an id with its top bit set.
    boolean negative = range.getMin() < 0
        && reach < Math.pow(2, range.getMax() < 0 ? cut.size() * 6 : cut.size() * 8 - 2);
    long[] values = negative ? signed : unsigned;
    return Part.of(
        name,
        (negative ? "i" : "u") + cut.size() * 8 + columns.suffix(cut.size()),
        Evidence.ofNumbers(values) + shared.remark(sample, values),
        grade);
  }
}
