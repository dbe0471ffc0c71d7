package dev.wirelore.scout;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The cheapest of all valid splits of one body, where a run of tokens that is a known phrase costs less. */
final class Splitter {
  /** Packets of one id share a layout, so a phrase that is a whole packet earns this on top. */
  private static final double WHOLE_PACKET_BONUS = 7;
  /** A phrase makes its tokens free up to this many bits, so that a rare kind of token stays rare. */
  private static final double COMMON_TOKEN = 5;

  final Lattice lattice;
  private final Dialect dialect;
  private final List<List<Token>> phrases;
  /** The bits of the best split of everything from each place on. */
  private final double[] rest;

  private final List<List<Token>> steps;

  Splitter(Lattice lattice, Dialect dialect, List<List<Token>> phrases) {
    this.lattice = lattice;
    this.dialect = dialect;
    this.phrases = phrases;
    int length = lattice.body.length;
    boolean[] reachable = new boolean[length + 1];
    reachable[0] = true;
    for (int at = 0; at < length; at++) {
      for (Token token : reachable[at] ? dialect.tokens() : List.<Token>of()) {
        reachable[Math.max(0, lattice.end(token, at))] = true;
      }
    }
    rest = new double[length + 1];
    steps = new ArrayList<>(Collections.nCopies(length, List.of()));
    for (int at = length - 1; at >= 0; at--) {
      rest[at] = Lattice.IMPOSSIBLE;
      if (reachable[at]) {
        choose(at);
      }
    }
  }

  private void choose(int at) {
    for (Token token : dialect.tokens()) {
      int end = lattice.end(token, at);
      if (end >= 0) {
        offer(at, List.of(token), dialect.bits(token) + lattice.bits(token, at) + rest[end]);
      }
    }
    for (int rank = 0; rank < phrases.size(); rank++) {
      offer(at, phrases.get(rank), through(phrases.get(rank), rank, at));
    }
  }

  private void offer(int at, List<Token> step, double bits) {
    if (bits < rest[at]) {
      rest[at] = bits;
      steps.set(at, step);
    }
  }

  /** Where a phrase that starts here ends, or -1. */
  int end(List<Token> phrase, int from) {
    int at = from;
    for (int i = 0; i < phrase.size() && at >= 0; i++) {
      at = lattice.end(phrase.get(i), at);
    }
    return at;
  }

  /** The bits of everything from a place on, if it starts with this phrase. Later phrases cost more, so they only take what earlier ones leave. */
  double through(List<Token> phrase, int rank, int from) {
    int end = end(phrase, from);
    if (end < 0) {
      return Lattice.IMPOSSIBLE;
    }
    double bits = 1.5
        + 3 * Math.min(rank, 2)
        + rest[end]
        - (from == 0 && end == lattice.body.length && rank == 0 ? WHOLE_PACKET_BONUS : 0);
    for (int i = 0, at = from; i < phrase.size(); at = lattice.end(phrase.get(i++), at)) {
      bits +=
          lattice.bits(phrase.get(i), at) + Math.max(0, dialect.bits(phrase.get(i)) - COMMON_TOKEN);
    }
    return bits;
  }

  double bitsFrom(int at) {
    return rest[at];
  }

  List<Token> best() {
    return bestFrom(0);
  }

  private List<Token> bestFrom(int from) {
    var tokens = new ArrayList<Token>();
    for (int at = from; at < lattice.body.length; at = end(steps.get(at), at)) {
      tokens.addAll(steps.get(at));
    }
    return tokens;
  }

  /** The next best split, if it is within a margin of the best; otherwise none. */
  List<Token> runnerUp(double margin) {
    List<Token> best = best();
    List<Token> found = List.of();
    double least = margin;
    for (int at = 0, index = 0;
        at < lattice.body.length;
        index += steps.get(at).size(), at = end(steps.get(at), at)) {
      for (Token token : dialect.tokens()) {
        int end = token == best.get(index) ? -1 : lattice.end(token, at);
        double extra =
            end < 0 ? margin : dialect.bits(token) + lattice.bits(token, at) + rest[end] - rest[at];
        if (extra < least) {
          least = extra;
          found = Stream.of(best.subList(0, index), List.of(token), bestFrom(end))
              .flatMap(List::stream)
              .toList();
        }
      }
    }
    return found;
  }

  /** Where each token of a split starts. */
  int[] starts(List<Token> split) {
    int[] starts = new int[split.size()];
    for (int i = 1; i < starts.length; i++) {
      starts[i] = lattice.end(split.get(i - 1), starts[i - 1]);
    }
    return starts;
  }
}
