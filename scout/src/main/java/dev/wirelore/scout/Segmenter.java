package dev.wirelore.scout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts fixed columns into fields: the cut that the {@link Tagger} finds likeliest. */
final class Segmenter {
  private static final double CERTAIN = 1e5;
  private static final double LIKELY = 24;
  /** How much a border's own chance counts beside those of the shapes around it. */
  private static final double BORDER_WEIGHT = 8;
  /** F1 gains from any border that is likelier than about half of that F1. */
  private static final double WORTH_CUTTING = 0.45;

  private final Columns columns;
  private final Tagger tagger;
  private final @Nullable Cut counter;

  enum Kind {
    INTEGER,
    PACKED,
    REAL,
    TEXT,
    CONSTANT,
    BYTES,
    NOISE
  }

  record Cut(Kind kind, int at, int size) {
    int end() {
      return at + size;
    }
  }

  /** {@code counter} is a length or count that other evidence has settled, at its widest. */
  Segmenter(Columns columns, int origin, @Nullable Cut counter) {
    this.columns = columns;
    this.counter = counter;
    tagger = new Tagger(columns, origin);
  }

  /** Higher for the byte order that is right. */
  double orderScore() {
    return tagger.orderScore();
  }

  /** Whether a cut is the counter, with or without its high bytes of zero. */
  boolean isCounter(Cut cut) {
    return counter != null
        && cut.kind == Kind.INTEGER
        && cut.size <= counter.size
        && (columns.bigEndian ? cut.end() == counter.end() : cut.at == counter.at)
        && IntStream.range(cut.size, counter.size)
            .allMatch(high -> columns.zero(columns.place(counter.at, counter.size, high)));
  }

  /** Large numbers that lie close together, or else zero: all bytes change at once, as those of one field do. */
  private boolean isIdOrZero(Cut cut) {
    if (cut.kind != Kind.INTEGER || cut.size != 4) {
      return false;
    }
    long[] values = columns.unsigned(cut.at, cut.size);
    long[] ids = Arrays.stream(values).filter(value -> value != 0).distinct().toArray();
    return ids.length > 1
        && Arrays.stream(values).anyMatch(value -> value == 0)
        && Arrays.stream(ids)
            .allMatch(id -> id >> 8 == ids[0] >> 8 && (id & 0xFF00) != 0 && (id & 0xFF0000) != 0);
  }

  /** The least of the chances that a cut has a border at each end, and none inside. */
  double sureness(Cut cut) {
    int low = low(cut.at, cut.size);
    return IntStream.rangeClosed(low, low + cut.size)
        .mapToDouble(at -> at == low || at == low + cut.size ? border(at) : 1 - border(at))
        .min()
        .orElse(1);
  }

  /** Turns a place into one in the order of the traits, and back. */
  private int low(int at, int size) {
    return columns.bigEndian ? columns.width - at - size : at;
  }

  private double border(int low) {
    return low == 0 || low == columns.width
        ? 1
        : Arrays.stream(Shape.values())
            .mapToDouble(shape -> Math.exp(tagger.logChance(low, shape.tag(0))))
            .sum();
  }

  List<Cut> cuts() {
    int width = columns.width;
    double[] best = new double[width + 1];
    Cut[] first = new Cut[width];
    for (int low = width - 1; low >= 0; low--) {
      best[low] = Double.NEGATIVE_INFINITY;
      for (Shape shape : Shape.values()) {
        double score = BORDER_WEIGHT * (border(low) - WORTH_CUTTING);
        boolean varies = false;
        for (int size = 1; low + size <= width && (shape.size == 0 || size <= shape.size); size++) {
          score += tagger.logChance(low + size - 1, shape.tag(size - 1));
          varies |= columns.distinct(low(low + size - 1, 1)) > 1;
          var cut = new Cut(shape.kind, low(low, size), size);
          double total =
              score + best[low + size] + (isCounter(cut) ? CERTAIN : isIdOrZero(cut) ? LIKELY : 0);
          if (size >= shape.size && varies != (shape == Shape.CONSTANT) && total > best[low]) {
            best[low] = total;
            first[low] = cut;
          }
        }
      }
    }
    var path = new ArrayList<Cut>();
    for (int low = 0; low < width; low += first[low].size) {
      path.add(columns.bigEndian ? 0 : path.size(), first[low]);
    }
    return new Checks(columns).applyTo(path, this::isCounter);
  }
}
