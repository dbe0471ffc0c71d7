package dev.wirelore.scout;

import java.util.HashMap;
import java.util.Map;

/** Counts which token follows each run of tokens, and predicts from the longest runs that it has seen. */
final class Runs {
  /** Stands in a token's place where the body ends. */
  static final int END = Token.values().length;

  private final int[] lengths;
  private final Map<Long, int[]> counts = new HashMap<>();

  /** The tokens so far: the latest 16 exactly, and a hash of them all. */
  record Past(long latest, long whole) {
    static final Past NONE = new Past(0, 1);
    /** The length of a run that reaches back to the start of the body. */
    static final int ALL = 16;

    Past then(Token token) {
      return new Past(latest << 4 | (token.ordinal() + 1), mix(whole + token.ordinal()));
    }

    long key(int length) {
      return length == ALL ? whole : mix(latest & ((1L << (4 * length)) - 1)) + length;
    }

    /** How many of the latest tokens are the same in both. */
    int shared(Past other) {
      return Long.numberOfTrailingZeros(latest ^ other.latest) / 4;
    }
  }

  /** The lengths of run to count, shortest first. */
  Runs(int... lengths) {
    this.lengths = lengths.clone();
  }

  static long mix(long value) {
    long spread = value * 0x9E3779B97F4A7C15L;
    return spread ^ (spread >>> 29);
  }

  /** Counts the tokens of one body, or with a step of -1 takes them back. */
  void count(Iterable<Token> tokens, int step) {
    Past past = Past.NONE;
    for (Token token : tokens) {
      count(past, token.ordinal(), step);
      past = past.then(token);
    }
    count(past, END, step);
  }

  private void count(Past past, int next, int step) {
    for (int length : lengths) {
      counts.computeIfAbsent(past.key(length), fresh -> new int[END + 1])[next] += step;
    }
  }

  /**
   * Blends the counts into the odds of each next token, after Witten and Bell.
   *
   * @param without counts to leave out, of the same lengths
   * @param caution how many sightings each kind of follower takes to be half believed
   */
  void refine(double[] odds, Past past, Runs without, double caution) {
    for (int length : lengths) {
      int[] seen = counts.get(past.key(length));
      if (seen == null) {
        return;
      }
      int[] own = without.counts.get(past.key(length));
      int total = 0;
      double doubt = 0;
      for (int next = 0; next <= END; next++) {
        int count = seen[next] - (own == null ? 0 : own[next]);
        total += count;
        doubt += count > 0 ? caution : 0;
      }
      for (int next = 0; next <= END && total > 0; next++) {
        int count = seen[next] - (own == null ? 0 : own[next]);
        odds[next] = (count + doubt * odds[next]) / (total + doubt);
      }
    }
  }
}
