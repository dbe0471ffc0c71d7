package dev.wirelore.scout;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;

/**
 * The cheapest splits of one body, by a beam search. Each token is predicted from those before it:
 * by the protocol's other layouts, by the body's own counts and earlier entries, and by its siblings.
 */
final class Splitter {
  private static final int BEAM = 12;
  /** The beam narrows beyond this length. Such a body is a list whose entries soon settle each other. */
  private static final int LONG_BODY = 16_384;

  private static final int NARROW_BEAM = 2;
  private static final double BEAM_BITS = 20;
  /** Repetition takes at most these bits off a token, so that a rare kind of token stays rare. */
  private static final double COMMON_TOKEN = 5;

  /** The share of a token's bits that siblings cannot take away. */
  private static final double OWN_SAY = 0.6;
  /** The weight of the bits that siblings add to a token which they did not expect. */
  private static final double DISSENT = 1.6;

  private static final double DISSENT_AMONG_ALIKE = 20;

  private final Lattice lattice;
  private final Dialect dialect;
  private final Siblings siblings;
  private final int beam;
  /** The splits of the body's start that are still open, by where they end. */
  private final TreeMap<Integer, List<Step>> open = new TreeMap<>();

  private final List<Step> finished = new ArrayList<>();

  Splitter(Lattice lattice, Dialect dialect, Siblings siblings) {
    this.lattice = lattice;
    this.dialect = dialect;
    this.siblings = siblings;
    beam = Math.max(NARROW_BEAM, BEAM * LONG_BODY / Math.max(LONG_BODY, lattice.body.length));
    offer(0, new Step(null, Token.TEXT, Runs.Past.NONE, Value.plain(0, 0), List.of(), 0));
    while (!open.isEmpty()) {
      var place = open.pollFirstEntry();
      List<Step> steps = place.getValue();
      double limit = steps.get(0).bits + BEAM_BITS;
      for (Step step : steps) {
        if (step.bits <= limit) {
          extend(step, place.getKey());
        }
        step.lists = List.of();
      }
    }
    finished.sort(Comparator.comparingDouble(step -> step.bits));
  }

  private void extend(Step step, int at) {
    double[] odds = dialect.odds(step.past);
    double[] declared = odds.clone();
    var echo = new Echo(step);
    echo.refine(odds);
    var lists = new Lists(step, lattice.body.length - at);
    lists.refine(odds);
    double[] alone = odds.clone();
    siblings.refine(odds, step.past);
    if (at == lattice.body.length) {
      step.bits += tokenBits(alone[Runs.END], odds[Runs.END]);
      finished.add(step);
      return;
    }
    for (Token token : dialect.tokens()) {
      if (lattice.plausible(token, at)) {
        int next = token.ordinal();
        Value value = lattice.value(token, at);
        Runs.Past past = step.past.then(token);
        double valueAlone = echo.valueBits(token, value);
        double leastBits =
            Math.min(TextModel.bits(declared[next]), dialect.bits(token) - COMMON_TOKEN);
        double bits = Math.max(leastBits, tokenBits(alone[next], odds[next]))
            + OWN_SAY * valueAlone
            + (1 - OWN_SAY) * siblings.valueBits(step, token, value, valueAlone)
            + lattice.suspicion(token, at);
        offer(
            lattice.end(token, at),
            new Step(step, token, past, value, lists.after(token, alone[next]), step.bits + bits));
      }
    }
  }

  /** Siblings make any shared reading nearly free, so a body's own evidence keeps a say in which one they share. */
  private double tokenBits(double oddsAlone, double oddsWithSiblings) {
    double added = TextModel.bits(oddsWithSiblings / oddsAlone);
    double weight = added < 0 ? 1 - OWN_SAY : siblings.alike() ? DISSENT_AMONG_ALIKE : DISSENT;
    return TextModel.bits(oddsAlone) + weight * added;
  }

  /** Keeps each place's steps in order of cost, and only the best of those with the same latest tokens. */
  private void offer(int end, Step step) {
    List<Step> steps = open.computeIfAbsent(end, fresh -> new ArrayList<>());
    for (int i = 0; i < steps.size(); i++) {
      Step twin = steps.get(i);
      if (twin.past.latest() == step.past.latest()) {
        if (twin.bits <= step.bits) {
          twin.beat(step);
          return;
        }
        step.beat(steps.remove(i));
        break;
      }
    }
    int rank = 0;
    while (rank < steps.size() && steps.get(rank).bits <= step.bits) {
      rank++;
    }
    steps.add(rank, step);
    if (steps.size() > beam) {
      steps.remove(steps.size() - 1);
    }
  }

  Split best() {
    return new Split(lattice, tokens(finished.get(0)), finished.get(0).bits);
  }

  /** Other splits within a margin of the best, the closest first. */
  List<Split> rivals(double margin) {
    Split best = best();
    var rivals = new ArrayList<Split>();
    for (Step other : finished.subList(1, finished.size())) {
      rivals.add(new Split(lattice, tokens(other), other.bits));
    }
    Step closest = finished.get(0);
    for (Step step = closest; step != null; step = step.before) {
      closest = step.lead < closest.lead ? step : closest;
    }
    if (closest.rival != null) {
      List<Token> tokens = tokens(closest.rival);
      tokens.addAll(best.tokens().subList(tokens(closest).size(), best.tokens().size()));
      rivals.add(new Split(lattice, tokens, best.bits() + closest.lead));
    }
    return rivals.stream()
        .filter(rival -> rival.bits() < best.bits() + margin)
        .sorted(Comparator.comparingDouble(Split::bits))
        .toList();
  }

  private static List<Token> tokens(Step last) {
    var tokens = new ArrayList<Token>();
    for (Step step = last; step.before != null; step = step.before) {
      tokens.add(step.token);
    }
    Collections.reverse(tokens);
    return tokens;
  }
}
