package dev.wirelore.scout;

import dev.wirelore.scout.Segmenter.Cut;
import dev.wirelore.scout.Segmenter.Kind;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Holds likely cuts against the bytes, so that no field claims what its samples do not show. */
final class Checks {
  /** A model saves this many bits on random bytes once in a thousand times at most. */
  private static final double LUCKY_BITS = 10;

  private static final Pattern WORDS = Pattern.compile("[A-Za-z]{3}[ -~]+\0*");

  private final Columns columns;

  Checks(Columns columns) {
    this.columns = columns;
  }

  List<Cut> applyTo(List<Cut> likely, Predicate<Cut> settled) {
    var cuts = new ArrayList<Cut>();
    for (Cut cut : likely) {
      Kind kind = settled.test(cut) ? cut.kind() : shown(cut);
      Cut last = cuts.isEmpty() ? null : cuts.get(cuts.size() - 1);
      // Nothing can show a border within noise, or between constants.
      if (last != null && last.kind() == kind && (kind == Kind.NOISE || kind == Kind.CONSTANT)) {
        cuts.set(cuts.size() - 1, new Cut(kind, last.at(), last.size() + cut.size()));
      } else {
        cuts.add(new Cut(kind, cut.at(), cut.size()));
      }
    }
    return cuts.stream().flatMap(cut -> withWords(cut).stream()).toList();
  }

  private Kind shown(Cut cut) {
    if (cut.kind() != Kind.REAL && isNoise(cut)) {
      return Kind.NOISE;
    }
    return switch (cut.kind()) {
      case PACKED -> columns.bitFields(cut.at(), cut.size()).isEmpty() ? Kind.INTEGER : Kind.PACKED;
      case TEXT -> columns.rows.stream().allMatch(row -> isText(row, cut)) ? Kind.TEXT : Kind.BYTES;
      default -> cut.kind();
    };
  }

  private static boolean isText(byte[] row, Cut cut) {
    return IntStream.range(cut.at(), cut.end())
        .map(at -> row[at])
        .dropWhile(character -> character >= ' ' && character < 0x7F)
        .allMatch(character -> character == 0);
  }

  /** Text that is the same in all samples still stands out from the constants around it. */
  private List<Cut> withWords(Cut cut) {
    if (cut.kind() != Kind.CONSTANT) {
      return List.of(cut);
    }
    var cuts = new ArrayList<Cut>();
    Matcher words = WORDS
        .matcher(new String(columns.rows.get(0), 0, cut.end(), StandardCharsets.ISO_8859_1))
        .region(cut.at(), cut.end());
    int at = cut.at();
    for (; words.find(); at = words.end()) {
      cuts.add(new Cut(Kind.CONSTANT, at, words.start() - at));
      cuts.add(new Cut(Kind.TEXT, words.start(), words.end() - words.start()));
    }
    cuts.add(new Cut(Kind.CONSTANT, at, cut.end() - at));
    cuts.removeIf(each -> each.size() == 0);
    return cuts;
  }

  private boolean isNoise(Cut cut) {
    List<byte[]> rows = columns.rows;
    return rows.size() >= Proposal.ENOUGH_SAMPLES
        && IntStream.range(cut.at(), cut.end())
            .allMatch(at -> Math.max(
                    saving(row -> rows.get(row)[at]),
                    saving(row -> rows.get(row)[at] - rows.get(Math.max(0, row - 1))[at]))
                < LUCKY_BITS + Tally.log2(cut.size()));
  }

  /** The most bits saved by learning, as they come, which values the highest bits of bytes take. */
  private double saving(IntUnaryOperator value) {
    return Arrays.stream(new int[] {4, 16, 256})
        .mapToDouble(kinds -> {
          int[] seen = new int[kinds];
          double bits = 0;
          for (int row = 0; row < columns.rows.size(); row++) {
            int earlier = seen[(value.applyAsInt(row) & 0xFF) * kinds / 256]++;
            bits += Tally.log2((earlier * kinds + 4.0) / (row + 4));
          }
          return bits;
        })
        .max()
        .orElse(0);
  }
}
