package dev.wirelore.scout;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What the other packets of one id teach: which tokens follow which, and which values stand there.
 * A value that recurs costs little however it is read, so it is evidence once, not once a packet.
 */
final class Siblings {
  private static final Runs NOTHING = new Runs();
  /** The share of belief that is kept for a packet that breaks with the others. */
  private static final double UNLIKE = 0.002;
  /** A field is known by so many tokens, its own included. */
  private static final int FIELD_RUN = 10;
  /** The discount of a Pitman-Yor process: the higher, the less a new value surprises. */
  private static final double DISCOUNT = 0.75;

  private static final int TRIAL_PACKETS = 16;
  private static final int TRIAL_BYTES = 8000;
  private static final int MOST_TRIALS = 8;
  private static final double TRIAL_MARGIN = 16;

  private final Runs runs = new Runs(2, 4, 8, 15, Runs.Past.ALL);
  private final Map<Long, Values> fields = new HashMap<>();

  private static final class Values {
    final Map<Long, Integer> counts = new HashMap<>();
    final Map<Integer, Integer> magnitudes = new HashMap<>();
    int total;
  }

  /** Splits distinct bodies of one id, each in the light of all the others, and keeps what they teach. */
  List<Splitter> learn(List<Lattice> bodies, Dialect dialect) {
    if (bodies.size() == 1) {
      return List.of(new Splitter(bodies.get(0), dialect, this));
    }
    var splits = new ArrayList<Split>(bestStart(bodies, dialect));
    splits.forEach(split -> count(split, 1));
    for (Lattice body : bodies.subList(splits.size(), bodies.size())) {
      splits.add(new Splitter(body, dialect, this).best());
      count(splits.get(splits.size() - 1), 1);
    }
    var splitters = new ArrayList<Splitter>();
    for (Split split : splits) {
      count(split, -1);
      var again = new Splitter(split.lattice(), dialect, this);
      count(again.best(), 1);
      splitters.add(again);
    }
    return splitters;
  }

  /** The first split sways all later ones, so several are tried, and the one that makes the first bodies cheapest is kept. */
  private static List<Split> bestStart(List<Lattice> bodies, Dialect dialect) {
    int size = 0;
    for (int bytes = 0;
        size < Math.min(bodies.size(), TRIAL_PACKETS) && bytes < TRIAL_BYTES;
        size++) {
      bytes += bodies.get(size).body.length;
    }
    List<Splitter> alone = bodies.subList(0, size).stream()
        .map(body -> new Splitter(body, dialect, new Siblings()))
        .toList();
    var seeds = new LinkedHashMap<List<Token>, Split>();
    alone.forEach(each -> seeds.putIfAbsent(each.best().tokens(), each.best()));
    alone.forEach(each ->
        each.rivals(TRIAL_MARGIN).forEach(rival -> seeds.putIfAbsent(rival.tokens(), rival)));
    List<Split> best = List.of();
    double least = Double.POSITIVE_INFINITY;
    for (Split seed : seeds.values().stream().limit(MOST_TRIALS).toList()) {
      var trial = new Siblings();
      var splits = new ArrayList<Split>();
      trial.count(seed, 1);
      double bits = seed.bits();
      for (Lattice body : bodies.subList(0, size)) {
        Split split = seed;
        if (!body.equals(seed.lattice())) {
          split = new Splitter(body, dialect, trial).best();
          trial.count(split, 1);
          bits += split.bits();
        }
        splits.add(split);
      }
      if (bits < least) {
        least = bits;
        best = splits;
      }
    }
    return best;
  }

  private void count(Split split, int step) {
    runs.count(split.tokens(), step);
    Runs.Past past = Runs.Past.NONE;
    int at = 0;
    for (Token token : split.tokens()) {
      int end = split.lattice().end(token, at);
      past = past.then(token);
      Values values = fields.computeIfAbsent(past.key(FIELD_RUN), fresh -> new Values());
      long value = split.lattice().hash(at, end);
      values.counts.merge(value, step, Integer::sum);
      values.counts.remove(value, 0);
      values.magnitudes.merge(split.lattice().magnitude(token, at), step, Integer::sum);
      values.total += step;
      at = end;
    }
  }

  void refine(double[] odds, Runs.Past past) {
    double[] learned = odds.clone();
    runs.refine(learned, past, NOTHING, 1);
    for (int next = 0; next < odds.length; next++) {
      odds[next] = learned[next] + UNLIKE * (odds[next] - learned[next]);
    }
  }

  /** The bits of a value in the field that ends {@code past}, given its bits as a new one. */
  double valueBits(Runs.Past past, long value, int magnitude, double unseen) {
    Values values = fields.get(past.key(FIELD_RUN));
    if (values == null) {
      return unseen;
    }
    double bits = unseen;
    if (magnitude != 0) {
      // Without this, the high bytes that ids share would be cheaper as fields of their own.
      double alike =
          values.magnitudes.getOrDefault(magnitude, 0) * Math.pow(2, 1 - Math.abs(magnitude));
      bits = TextModel.bits(
          (alike + (1 + values.total / 4.0) * Math.pow(2, -unseen)) / (1 + values.total * 1.25));
    }
    double fresh = (1 + DISCOUNT * values.counts.size()) / (1 + values.total);
    int count = values.counts.getOrDefault(value, 0);
    return count == 0
        ? bits + TextModel.bits(fresh)
        : TextModel.bits((count - DISCOUNT) / (1 + values.total) + fresh * Math.pow(2, -bits));
  }
}
