package dev.wirelore.scout.frames;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What one side sent, and how well a way of cutting explains it. */
final class Side {
  /** The bytes at the start of a frame that are expected to be more alike than others. */
  private static final int HEADER = 8;

  private static final int HEADERS_COMPARED = 200;

  /** Headers repeat one another, so their likeness counts as that of only so many frames. */
  private static final int HEADERS_BELIEVED = 2;

  /** Most ways of cutting show no promise within so many frames. */
  private static final int TRIAL_STEPS = 400;

  /** Where segments show nothing, so many frames must each save so many bits in their headers. */
  private static final int MANY_FRAMES = 16;

  private static final double ALIKE_HEADERS = 1.5;

  private static final double BITS_PER_FAULT = 8;
  private static final double BITS_PER_LEADING_SEGMENT = 5;

  /** Of 256 random bytes, 162 differ, give or take 5. Frames' clear headers take away a few. */
  private static final int DIFFERENT_IN_NOISE = 140;

  final List<Stretch> stretches;
  private final int[] counts = new int[256];
  private final int[] pairs = new int[1 << 16];
  private int total;
  private int noisy;

  /** How much likelier the capture is if cut this way than by chance. */
  final class Fit {
    final Walk walk;

    /** In bits, from frames that end where segments do. */
    final double bySegments;

    private double byHeader = Double.NaN;

    private Fit(Walk walk) {
      this.walk = walk;
      bySegments = bySegments(walk);
    }

    /** In bits for each frame, from the likeness of their first bytes. */
    double byHeader() {
      byHeader = Double.isNaN(byHeader) ? Side.this.byHeader(walk, false) : byHeader;
      return byHeader;
    }

    /** Whether the headers alone speak for it. */
    boolean hasAlikeHeaders() {
      return walk.cutting.mayGoByHeaders()
          && walk.frames >= MANY_FRAMES
          && walk.faulted == 0
          && (walk.cutting instanceof Cutting.ByTerminator
                  ? Side.this.byHeader(walk, true)
                  : byHeader())
              >= ALIKE_HEADERS;
    }

    /** Repeats prove little, but they do tell the better of two ways. */
    double bits() {
      double repeats = 1 + log2((walk.landed + 1.0) / (walk.landings.size() + 1));
      return repeats * (bySegments - BITS_PER_FAULT * walk.faults.size())
          + byHeader() * Math.min(walk.frames, HEADERS_BELIEVED)
          - BITS_PER_LEADING_SEGMENT * walk.leading.size();
    }
  }

  /** A side nearly always ends its frame before the other answers, unless the segment was simply full. */
  static Side of(List<Stretch> stretches) {
    var sizes = new HashMap<Integer, Integer>();
    stretches.forEach(stretch -> IntStream.range(0, stretch.ends().length)
        .forEach(i -> sizes.merge(stretch.size(i), 1, Integer::sum)));
    IntPredicate firm = size -> size < Stretch.FULL_SEGMENT || sizes.getOrDefault(size, 0) == 1;
    return new Side(stretches.stream().map(each -> each.withTurnsAfter(firm)).toList());
  }

  Side withoutTurns() {
    return new Side(stretches.stream().map(Stretch::withLastTurnOnly).toList());
  }

  private Side(List<Stretch> stretches) {
    this.stretches = stretches;
    var seen = new BitSet(256);
    for (Stretch stretch : stretches) {
      byte[] bytes = stretch.bytes();
      for (int i = 0; i < bytes.length; i++) {
        counts[bytes[i] & 0xFF]++;
        pairs[pair(bytes, i)]++;
        seen.set(bytes[i] & 0xFF);
        if (++total % 256 == 0) {
          noisy += seen.cardinality() >= DIFFERENT_IN_NOISE ? 256 : 0;
          seen.clear();
        }
      }
    }
  }

  private static int pair(byte[] bytes, int at) {
    return (at == 0 ? 0 : bytes[at - 1] & 0xFF) << 8 | bytes[at] & 0xFF;
  }

  static double log2(double value) {
    return Math.log(value) / Math.log(2);
  }

  /** Whether most of the bytes are as varied as noise. Too few cannot tell. */
  boolean looksRandom() {
    return noisy > 0 && 2 * noisy >= total - total % 256;
  }

  /** Null if the capture contradicts it. */
  @Nullable
  Fit fit(Cutting cutting) {
    Fit trial = fit(new Walk(stretches, cutting, TRIAL_STEPS));
    if (trial == null || !trial.walk.isPartial()) {
      return trial;
    }
    return trial.bySegments > cutting.cost() / 2
            || trial.hasAlikeHeaders()
            || !(cutting instanceof Cutting.ByLength)
        ? fit(new Walk(stretches, cutting, Integer.MAX_VALUE))
        : null;
  }

  private @Nullable Fit fit(Walk walk) {
    if (walk.isGivenUp()
        || walk.frames == 0
        || walk.cutting instanceof Cutting.Fixed && walk.faulted > 0
        || 3 * walk.covered < walk.passed
        || 3 * walk.faults.size() > walk.landings.size()) {
      return null;
    }
    return new Fit(walk);
  }

  private static double bySegments(Walk walk) {
    // Where all sizes are multiples of a word, there are fewer places to miss.
    int word = Integer.lowestOneBit(walk.landings.stream().reduce(8, (a, b) -> a | b));
    double chance = Math.min(0.99, (double) word * walk.frames / walk.covered);
    double rate = (walk.landed + 0.5) / (walk.segments + 1);
    return rate <= chance || walk.landed == 0
        ? 0
        : Math.max(
            0,
            (walk.landed * log2(rate / chance)
                    + (walk.segments - walk.landed) * log2((1 - rate) / (1 - chance)))
                * walk.landings.size()
                / walk.landed);
  }

  private double byHeader(Walk walk, boolean terminated) {
    var headers = new Headers();
    for (int i = 0; i < walk.runs.size() && headers.samples[0] < HEADERS_COMPARED; i++) {
      Walk.Run run = walk.runs.get(i);
      byte[] bytes = run.stretch().bytes();
      for (int at = run.from(), size;
          at < run.to() && headers.samples[0] < HEADERS_COMPARED;
          at += size) {
        size = walk.cutting.size(bytes, at);
        headers.add(bytes, at, size, terminated);
      }
    }
    return Arrays.stream(headers.gain).map(bits -> Math.max(0, bits)).sum() / headers.samples[0];
  }

  /** The bits saved by predicting a frame's first bytes from their place, and not from the byte before. */
  private final class Headers {
    final short[] seen = new short[HEADER << 8];
    final int[] samples = new int[HEADER];
    final double[] gain = new double[HEADER];

    /** A terminator would itself predict the byte after it. */
    void add(byte[] bytes, int at, int size, boolean terminated) {
      for (int place = 0; place < Math.min(size, HEADER); place++) {
        int value = bytes[at + place] & 0xFF;
        int pair = pair(bytes, at + place);
        double anywhere = (counts[value] - 0.5) / (total + 127);
        double afterPrevious =
            (pairs[pair] - 1 + 64 * anywhere) / (Math.max(counts[pair >> 8], pairs[pair]) + 63);
        double here = (seen[place << 8 | value]++ + 2 * anywhere) / (samples[place]++ + 2);
        gain[place] += log2(here / (terminated && place == 0 ? anywhere : afterPrevious));
      }
    }
  }
}
