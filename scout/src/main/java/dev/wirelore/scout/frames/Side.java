package dev.wirelore.scout.frames;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What one side sent, and how well a way of cutting explains it. */
final class Side {
  /** The bytes at the start of a frame that are expected to be more alike than others. */
  private static final int HEADER = 8;

  /** In segments. */
  private static final int LONGEST_GREETING = 3;

  private static final double LEAST_COVERED = 0.8;

  final List<Stretch> stretches;
  private final int[] counts = new int[256];
  private final int[] pairs = new int[1 << 16];
  private long total;
  private int boundaries;
  private int turns;

  /** {@code bits} is how much likelier the bytes and their segments are if cut this way than by chance. */
  record Fit(double bits, boolean endsWithSegments) {
    static final Fit NONE = new Fit(Double.NEGATIVE_INFINITY, false);
  }

  private enum Ending {
    INSIDE_SEGMENT,
    SEGMENT,
    TURN
  }

  @FunctionalInterface
  private interface FrameSink {
    void frame(byte[] bytes, int at, int size, Ending ending);
  }

  Side(List<Stretch> stretches) {
    this.stretches = stretches;
    for (Stretch stretch : stretches) {
      byte[] bytes = stretch.bytes();
      for (int i = 0; i < bytes.length; i++) {
        counts[bytes[i] & 0xFF]++;
        pairs[pair(bytes, i)]++;
      }
      total += bytes.length;
      boundaries += stretch.ends().length;
      turns += stretch.turns().length;
    }
  }

  private static int pair(byte[] bytes, int at) {
    return (at == 0 ? 0 : bytes[at - 1] & 0xFF) << 8 | bytes[at] & 0xFF;
  }

  static double log2(double value) {
    return Math.log(value) / Math.log(2);
  }

  /** Whether the bytes are spread as evenly as noise, by a chi-squared test. Too few cannot tell. */
  boolean looksRandom() {
    double expected = total / 256.0;
    double spread = Arrays.stream(counts)
        .mapToDouble(count -> (count - expected) * (count - expected) / expected)
        .sum();
    return total >= 256 && spread < 400 + total / 10.0;
  }

  /** After bytes that are no frame, it goes on at the next segment. */
  private void walk(Cutting cutting, FrameSink sink) {
    for (Stretch stretch : stretches) {
      byte[] bytes = stretch.bytes();
      int[] ends = stretch.ends();
      int segment = 0;
      for (int at = 0; at < bytes.length; ) {
        int size = cutting.size(bytes, at);
        boolean whole = size > 0 && size <= bytes.length - at;
        while (ends[segment] < at + (whole ? size : 1)) {
          segment++;
        }
        if (whole) {
          sink.frame(
              bytes,
              at,
              size,
              ends[segment] != at + size
                  ? Ending.INSIDE_SEGMENT
                  : Arrays.binarySearch(stretch.turns(), at + size) < 0
                      ? Ending.SEGMENT
                      : Ending.TURN);
        }
        at = whole
            ? at + size
            : cutting instanceof Cutting.ByTerminator ? bytes.length : ends[segment];
      }
    }
  }

  /** The different numbers of bytes that its stretches open with before their frames begin, as a greeting does. */
  List<Integer> leads(Cutting cutting) {
    return stretches.stream().map(stretch -> lead(stretch, cutting)).distinct().toList();
  }

  private static int lead(Stretch stretch, Cutting cutting) {
    for (int skipped = 0;
        skipped < Math.min(LONGEST_GREETING + 1, stretch.ends().length);
        skipped++) {
      int start = skipped == 0 ? 0 : stretch.ends()[skipped - 1];
      for (int at = start, size; at < stretch.bytes().length; at += size) {
        size = cutting.size(stretch.bytes(), at);
        if (size <= 0) {
          break;
        }
        if (Arrays.binarySearch(stretch.turns(), at + size) >= 0) {
          return start;
        }
      }
    }
    return 0;
  }

  List<byte[]> frames(Cutting cutting) {
    var frames = new ArrayList<byte[]>();
    walk(
        cutting, (bytes, at, size, ending) -> frames.add(Arrays.copyOfRange(bytes, at, at + size)));
    return frames;
  }

  Fit fit(Cutting cutting) {
    long[] covered = {0};
    int[] frames = {0};
    int[] hits = {0};
    int[] turnHits = {0};
    walk(cutting, (bytes, at, size, ending) -> {
      covered[0] += size;
      frames[0]++;
      hits[0] += ending == Ending.INSIDE_SEGMENT ? 0 : 1;
      turnHits[0] += ending == Ending.TURN ? 1 : 0;
    });
    if (covered[0] < LEAST_COVERED * total) {
      return Fit.NONE;
    }
    double chance = Math.min(0.99, (double) frames[0] / Math.max(1, covered[0]));
    double rate = (hits[0] + 0.5) / (boundaries + 1);
    double bySegments = rate <= chance
        ? 0
        : hits[0] * log2(rate / chance) + (boundaries - hits[0]) * log2((1 - rate) / (1 - chance));
    // A side nearly always ends its frame before the other answers, however its segments are cut.
    double byHeaders = headerGain(cutting) * Math.pow((turnHits[0] + 1.0) / (turns + 1), 2);
    // A wrong cut of bytes with much structure gains a little on each of very many frames.
    boolean convincing = rate >= 0.6 && rate > 1.5 * chance || byHeaders >= 1.5 * frames[0];
    return convincing || total == 0
        ? new Fit(bySegments + byHeaders, hits[0] >= 0.95 * boundaries)
        : Fit.NONE;
  }

  /** The bits saved by predicting a frame's first bytes from their place, and not from the byte before. */
  private double headerGain(Cutting cutting) {
    int[][] seen = new int[HEADER][256];
    int[] samples = new int[HEADER];
    double[] gain = new double[HEADER];
    walk(cutting, (bytes, at, size, ending) -> {
      for (int place = 0; place < Math.min(size, HEADER); place++) {
        int value = bytes[at + place] & 0xFF;
        int pair = pair(bytes, at + place);
        double anywhere = (counts[value] - 0.5) / (total + 127);
        double afterPrevious =
            (pairs[pair] - 1 + 64 * anywhere) / (Math.max(counts[pair >> 8], pairs[pair]) + 63);
        double here = (seen[place][value]++ + 2 * anywhere) / (samples[place]++ + 2);
        gain[place] += log2(here / afterPrevious);
      }
    });
    return Arrays.stream(gain).map(bits -> Math.max(0, bits)).sum();
  }
}
