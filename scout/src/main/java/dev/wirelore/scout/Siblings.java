package dev.wirelore.scout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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

  /** By the value before and the token. An entry that moves within a list is still known by these. */
  private final Map<Long, Values> sequels = new HashMap<>();

  private boolean alike;

  private static final class Values {
    final Map<Long, Integer> counts = new HashMap<>();
    /** Of the distinct values. */
    final Map<Integer, Integer> shapes = new HashMap<>();

    int total;

    void count(Value value, int step) {
      if (counts.merge(value.hash(), step, Integer::sum) == Math.max(0, step)) {
        shapes.merge(value.shape(), step, Integer::sum);
      }
      counts.remove(value.hash(), 0);
      total += step;
    }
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
    if (dialect.hasZeroRuns() && splits.stream().map(Split::tokens).distinct().count() > 1) {
      adopt(Lockstep.common(splits, dialect), splits);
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

  private void adopt(List<Token> common, List<Split> splits) {
    alike = !common.isEmpty();
    if (alike) {
      splits.forEach(split -> count(split, -1));
      splits.replaceAll(split -> new Split(split.lattice(), common, split.bits()));
      splits.forEach(split -> count(split, 1));
    }
  }

  /** The first split sways all later ones, so several are tried, and the one that makes the first bodies cheapest is kept. */
  private static List<Split> bestStart(List<Lattice> bodies, Dialect dialect) {
    int size = 0;
    for (int bytes = 0;
        size < Math.min(bodies.size(), TRIAL_PACKETS) && bytes < TRIAL_BYTES;
        size++) {
      bytes += bodies.get(size).body.length;
    }
    List<Lattice> first = bodies.subList(0, size);
    List<Splitter> alone =
        first.stream().map(body -> new Splitter(body, dialect, new Siblings())).toList();
    var seeds = new LinkedHashMap<List<Token>, Split>();
    alone.forEach(each -> seeds.putIfAbsent(each.best().tokens(), each.best()));
    alone.forEach(each ->
        each.rivals(TRIAL_MARGIN).forEach(rival -> seeds.putIfAbsent(rival.tokens(), rival)));
    return seeds.values().stream()
        .limit(MOST_TRIALS)
        .map(seed -> Trial.of(seed, first, dialect))
        .min(Comparator.comparingDouble(Trial::bits))
        .orElseThrow()
        .splits;
  }

  /** Bodies split one after another, with one split as the first example. */
  private record Trial(List<Split> splits, double bits) {
    static Trial of(Split seed, List<Lattice> bodies, Dialect dialect) {
      var siblings = new Siblings();
      var splits = new ArrayList<Split>();
      siblings.count(seed, 1);
      double bits = seed.bits();
      for (Lattice body : bodies) {
        Split split = seed;
        if (!body.equals(seed.lattice())) {
          split = new Splitter(body, dialect, siblings).best();
          siblings.count(split, 1);
          bits += split.bits();
        }
        splits.add(split);
      }
      return new Trial(splits, bits);
    }
  }

  private void count(Split split, int step) {
    runs.count(split.tokens(), step);
    Runs.Past past = Runs.Past.NONE;
    int at = 0;
    long previous = 0;
    for (Token token : split.tokens()) {
      int end = split.lattice().end(token, at);
      past = past.then(token);
      Value value = split.lattice().value(token, at);
      fields.computeIfAbsent(past.key(FIELD_RUN), fresh -> new Values()).count(value, step);
      sequels.computeIfAbsent(previous + token.ordinal(), fresh -> new Values()).count(value, step);
      previous = Runs.mix(value.hash());
      at = end;
    }
  }

  /** Whether one run of tokens reads all the bodies, so that only one that it cannot read may differ. */
  boolean alike() {
    return alike;
  }

  void refine(double[] odds, Runs.Past past) {
    double[] learned = odds.clone();
    runs.refine(learned, past, NOTHING, 1);
    for (int next = 0; next < odds.length; next++) {
      odds[next] = learned[next] + UNLIKE * (odds[next] - learned[next]);
    }
  }

  /** The bits of the next token's value, given its bits as a new one. */
  double valueBits(Step last, Token token, Value value, double unseen) {
    double inField = bits(fields.get(last.past.then(token).key(FIELD_RUN)), value, unseen);
    double asSequel =
        bits(sequels.get(Runs.mix(last.value.hash()) + token.ordinal()), value, unseen);
    return 1 + TextModel.either(inField, asSequel);
  }

  private static double bits(@Nullable Values values, Value value, double unseen) {
    if (values == null) {
      return unseen;
    }
    // Without this, the high bytes that ids share would be cheaper as fields of their own.
    double open = 2 + values.counts.size() / 4.0;
    // Where the body's own entries predict the value, its shape tells that much less.
    double sameShape = values.shapes.getOrDefault(value.shape(), 0)
        / value.shapeOdds()
        * Math.min(1, Math.pow(2, unseen - value.bits()));
    double bits = unseen + TextModel.bits((open + sameShape) / (open + values.counts.size()));
    double fresh = (1 + DISCOUNT * values.counts.size()) / (1 + values.total);
    int count = values.counts.getOrDefault(value.hash(), 0);
    return count == 0
        ? bits + TextModel.bits(fresh)
        : TextModel.bits((count - DISCOUNT) / (1 + values.total) + fresh * Math.pow(2, -bits));
  }
}
