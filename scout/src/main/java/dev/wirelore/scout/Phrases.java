package dev.wirelore.scout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Learns the runs of tokens that recur, within one packet or across many. A record that is clear in
 * one place then settles the same record where its bytes could be read in two ways.
 */
final class Phrases {
  private static final int MOST_PHRASES = 4;
  private static final int LONGEST = 24;
  /** Candidates are taken from, and tried on, only so many tokens. */
  private static final int TOKENS_FOR_CANDIDATES = 400;

  private static final int TOKENS_PER_SAMPLE = 160;
  private static final int FINALISTS = 6;

  private Phrases() {}

  static List<List<Token>> learn(List<Lattice> samples, Dialect dialect) {
    var phrases = new ArrayList<List<Token>>();
    List<Splitter> splitters = split(samples, dialect, phrases);
    while (phrases.size() < MOST_PHRASES) {
      List<int[]> starts =
          splitters.stream().map(splitter -> splitter.starts(splitter.best())).toList();
      var gains = new LinkedHashMap<List<Token>, Double>();
      for (List<Token> candidate : candidates(splitters)) {
        double gain = -price(candidate, dialect);
        for (int i = 0; i < splitters.size(); i++) {
          gain += roughGain(splitters.get(i), starts.get(i), candidate, phrases.size());
        }
        if (gain > -4) {
          gains.put(candidate, gain);
        }
      }
      List<Token> best = null;
      double least = total(splitters);
      for (List<Token> finalist : gains.keySet().stream()
          .sorted(Comparator.comparingDouble(each -> -gains.getOrDefault(each, 0.0)))
          .limit(FINALISTS)
          .toList()) {
        List<Splitter> tried = split(
            samples,
            dialect,
            Stream.concat(phrases.stream(), Stream.of(finalist)).toList());
        if (total(tried) + price(finalist, dialect) < least) {
          least = total(tried) + price(finalist, dialect);
          best = finalist;
          splitters = tried;
        }
      }
      if (best == null) {
        break;
      }
      phrases.add(best);
    }
    return phrases;
  }

  private static List<Splitter> split(
      List<Lattice> samples, Dialect dialect, List<List<Token>> phrases) {
    return samples.stream()
        .map(sample -> new Splitter(sample, dialect, List.copyOf(phrases)))
        .toList();
  }

  private static double total(List<Splitter> splitters) {
    return splitters.stream().mapToDouble(splitter -> splitter.bitsFrom(0)).sum();
  }

  /** What it costs to write a phrase down once. It is dear enough that one use never pays for it. */
  private static double price(List<Token> phrase, Dialect dialect) {
    return 6 + phrase.stream().mapToDouble(dialect::bits).sum();
  }

  private static Set<List<Token>> candidates(List<Splitter> splitters) {
    var candidates = new LinkedHashSet<List<Token>>();
    int budget = TOKENS_FOR_CANDIDATES;
    for (Splitter splitter : splitters) {
      List<Token> best = splitter.best();
      if (splitters.size() > 1) {
        Stream.of(best, best.size() > LONGEST ? best : splitter.runnerUp(12))
            .filter(whole -> !whole.isEmpty() && whole.size() <= 2 * LONGEST)
            .forEach(candidates::add);
      }
      int longest = Math.min(LONGEST, splitters.size() > 1 ? best.size() : best.size() / 2 + 1);
      for (int from = 0; from < Math.min(best.size(), TOKENS_PER_SAMPLE) && budget-- > 0; from++) {
        for (int to = from + 3; to <= Math.min(best.size(), from + longest); to++) {
          candidates.add(best.subList(from, to));
        }
      }
    }
    // A run of one kind of token says nothing about where a record ends.
    candidates.removeIf(phrase -> phrase.size() > 8 && new HashSet<>(phrase).size() == 1);
    return candidates;
  }

  /** What a phrase would save if it were laid over the present split from left to right. */
  private static double roughGain(Splitter splitter, int[] starts, List<Token> phrase, int rank) {
    double gain = 0;
    int free = 0;
    for (int i = 0; i < Math.min(starts.length, TOKENS_PER_SAMPLE); i++) {
      double saved = starts[i] < free
          ? 0
          : splitter.bitsFrom(starts[i]) - splitter.through(phrase, rank, starts[i]);
      if (saved > 0) {
        gain += saved;
        free = splitter.end(phrase, starts[i]);
      }
    }
    return gain;
  }
}
