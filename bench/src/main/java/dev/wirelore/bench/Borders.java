package dev.wirelore.bench;

import dev.wirelore.core.Definitions;
import dev.wirelore.core.Games;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Reading;
import dev.wirelore.scout.Proposal;
import dev.wirelore.scout.Scout;
import java.nio.ByteOrder;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How well scout's binary borders match the true ones, beside a cut at every fourth byte. */
record Borders(Score scout, Score fourths) {
  static List<Reading> raw(List<byte[]> rows) {
    Protocol protocol = Definitions.builtIn().protocol("raw");
    return rows.stream()
        .map(row -> protocol
            .codec(protocol.defaultPatch())
            .read(Games.named("raw").framing(null).frame(0, null, Map.of(), row)))
        .toList();
  }

  static Borders of(
      List<Reading> samples, @Nullable ByteOrder order, Function<Reading, Set<Integer>> truth) {
    Proposal proposal = Scout.propose(samples, order);
    List<byte[]> rows = samples.stream().map(sample -> sample.packet().body()).toList();
    int shortest = rows.stream().mapToInt(row -> row.length).min().orElse(0);
    var constant = new BitSet();
    IntStream.range(0, shortest)
        .filter(at -> rows.stream().allMatch(row -> row[at] == rows.get(0)[at]))
        .forEach(constant::set);
    var borders = new Borders(new Score(), new Score());
    for (int i = 0; i < samples.size(); i++) {
      int length = rows.get(i).length;
      Set<Integer> wanted = merged(truth.apply(samples.get(i)), length, constant);
      Set<Integer> guess = merged(TokenBenchmark.starts(proposal.split(i)), length, constant);
      Set<Integer> fourths = merged(
          IntStream.iterate(0, at -> at < length, at -> at + 4).boxed().collect(Collectors.toSet()),
          length,
          constant);
      borders.scout.add(wanted, guess, wanted.equals(guess));
      borders.fourths.add(wanted, fourths, wanted.equals(fourths));
    }
    return borders;
  }

  /** Neighbouring fields that are constant in all samples count as one. */
  private static Set<Integer> merged(Set<Integer> starts, int length, BitSet constant) {
    var borders = new TreeSet<>(starts);
    borders.addAll(List.of(0, length));
    return borders.stream()
        .filter(at -> at > 0
            && at < length
            && constant.nextClearBit(Objects.requireNonNull(borders.lower(at)))
                < Objects.requireNonNull(borders.higher(at)))
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
