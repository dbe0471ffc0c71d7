package dev.wirelore.bench;

import dev.wirelore.analysis.MessageKind;
import dev.wirelore.capture.PacketReader;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Games;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.text.Paths;
import dev.wirelore.scout.Proposal;
import dev.wirelore.scout.Scout;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints scout's precision, recall and F1 on field boundaries, always beside the trivial guess. */
public final class ScoutBenchmark {
  private final boolean listMisses;
  private final List<double[]> means = new ArrayList<>();

  private ScoutBenchmark(boolean listMisses) {
    this.listMisses = listMisses;
  }

  /**
   * Takes the shared folder. A second argument lists the misses among the tuning kinds, but {@code
   * --dissected FILE} scores only what {@code bench/dissected} printed.
   */
  public static void main(String[] args) throws IOException {
    if (args.length == 3 && args[1].equals("--dissected")) {
      new ScoutBenchmark(false).dissected(Path.of(args[2]));
      return;
    }
    Path shared = Path.of(args[0]);
    var benchmark = new ScoutBenchmark(args.length > 1);
    TokenBenchmark.runAll(shared, benchmark.listMisses);
    for (int seed = 0; seed < 200; seed++) {
      MadeRecords made = MadeRecords.of(seed);
      benchmark.score(raw(made.rows()), made.order(), row -> made.starts(), "", seed < 100);
      if (seed % 100 == 99) {
        benchmark.printMean(
            seed < 100 ? "made records, tuning seeds" : "made records, held-out seeds");
      }
    }
    benchmark.ffxi(shared.resolve("games/ffxi/data"));
    benchmark.protocols(shared.resolve("scout"));
  }

  private static List<Reading> raw(List<byte[]> rows) {
    Protocol protocol = Definitions.builtIn().protocol("raw");
    return rows.stream()
        .map(row -> protocol
            .codec(protocol.defaultPatch())
            .read(Games.named("raw").framing(null).frame(0, null, Map.of(), row)))
        .toList();
  }

  private void ffxi(Path data) throws IOException {
    var kinds = new TreeMap<MessageKind, Map<ByteBuffer, Reading>>();
    var options = new ReadOptions();
    var reader = new PacketReader(
        options,
        new Interpreter(
            options,
            reading -> kinds
                .computeIfAbsent(MessageKind.of(reading), kind -> new LinkedHashMap<>())
                .putIfAbsent(ByteBuffer.wrap(reading.packet().body()), reading)));
    try (Stream<Path> files = Files.walk(data)) {
      files
          .filter(file -> file.toString().matches(".*\\.(log|ndjson)"))
          .sorted()
          .forEach(reader::read);
    }
    kinds.forEach((kind, distinct) -> {
      if (distinct.size() >= 10) {
        score(
            List.copyOf(distinct.values()),
            null,
            ScoutBenchmark::layoutStarts,
            "%s 0x%03X".formatted(kind.from(), kind.id()),
            true);
      }
    });
    printMean("real FFXI messages");
  }

  /** The starts of the built-in layout's fields and padding that fall on whole bytes. */
  private static Set<Integer> layoutStarts(Reading reading) {
    Tree tree = reading.tree();
    var bits = new ArrayList<>(List.of(tree.outcome().restStart() * 8));
    Paths.leaves(tree.root(), (path, node) -> bits.add(node.start()));
    tree.spans(tree.root()).values().forEach(span -> bits.add(span.start()));
    return bits.stream()
        .filter(bit -> bit % 8 == 0)
        .map(bit -> bit / 8 - reading.packet().bodyStart())
        .collect(Collectors.toSet());
  }

  /** The truth is each protocol's fixed header by its specification; the payload counts as one field. */
  private void protocols(Path folder) throws IOException {
    var truths = new TreeMap<String, Function<Reading, Set<Integer>>>(Map.of(
        "bgp",
        row -> Set.of(16, 18, 19),
        "dnp3",
        row -> new HashSet<>(List.of(2, 3, 4, 6, 8, 10, 11, 12, 13, row.packet().bodyEnd() - 2)),
        "modbus",
        row -> Set.of(2, 4, 6, 7, 8),
        "ntp48",
        row -> Set.of(1, 2, 3, 4, 8, 12, 16, 24, 32, 40),
        "tutorial",
        ScoutBenchmark::tutorialStarts));

    for (var truth : truths.entrySet()) {
      score(
          read(folder, truth.getKey()),
          truth.getKey().equals("dnp3") ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN,
          truth.getValue(),
          truth.getKey(),
          true);
    }
    printMean("public protocols");
    for (String name : List.of("random", "randomfixed")) {
      Proposal proposal = Scout.propose(read(folder, name), null);
      System.out.println(name + ": " + (proposal.parts().size() - 1) + " invented boundaries");
    }
  }

  /** Nothing is tuned on these, so their misses are never listed. */
  private void dissected(Path file) throws IOException {
    var kinds = new TreeMap<String, Map<String, Set<Integer>>>();
    for (String line : Files.readAllLines(file)) {
      String[] words = line.split(" ", -1);
      kinds
          .computeIfAbsent(words[0], kind -> new LinkedHashMap<>())
          .put(
              words[1],
              Stream.of(words[2].split(",", -1)).map(Integer::valueOf).collect(Collectors.toSet()));
    }
    kinds.values().removeIf(truth -> truth.size() < 10);
    for (boolean given : List.of(true, false)) {
      kinds.forEach((kind, truth) -> score(
          raw(truth.keySet().stream().map(HexFormat.of()::parseHex).toList()),
          given ? ByteOrder.BIG_ENDIAN : null,
          row -> truth.getOrDefault(HexFormat.of().formatHex(row.packet().body()), Set.of()),
          kind,
          false));
      printMean("programs on loopback, byte order " + (given ? "given" : "inferred"));
    }
  }

  private static List<Reading> read(Path folder, String name) throws IOException {
    return raw(Files.readAllLines(folder.resolve(name + ".txt")).stream()
        .map(HexFormat.of()::parseHex)
        .toList());
  }

  private static Set<Integer> tutorialStarts(Reading reading) {
    byte[] row = reading.packet().body();
    var starts = new HashSet<>(Set.of(4, 8));
    for (int at = 9; at < row.length; at += 1 + row[at]) {
      starts.add(at);
    }
    return starts;
  }

  private void score(
      List<Reading> samples,
      @Nullable ByteOrder order,
      Function<Reading, Set<Integer>> truth,
      String name,
      boolean tuning) {
    Proposal proposal = Scout.propose(samples, order);
    List<byte[]> rows = samples.stream().map(sample -> sample.packet().body()).toList();
    int shortest = rows.stream().mapToInt(row -> row.length).min().orElse(0);
    var constant = new BitSet();
    IntStream.range(0, shortest)
        .filter(at -> rows.stream().allMatch(row -> row[at] == rows.get(0)[at]))
        .forEach(constant::set);
    var ours = new Score();
    var trivial = new Score();
    for (int i = 0; i < samples.size(); i++) {
      int length = rows.get(i).length;
      Set<Integer> wanted = merged(truth.apply(samples.get(i)), length, constant);
      Set<Integer> guess = merged(TokenBenchmark.starts(proposal.split(i)), length, constant);
      Set<Integer> fourths = merged(
          IntStream.iterate(0, at -> at < length, at -> at + 4).boxed().collect(Collectors.toSet()),
          length,
          constant);
      ours.add(wanted, guess, wanted.equals(guess));
      trivial.add(wanted, fourths, wanted.equals(fourths));
      if (listMisses && tuning && i == 0 && !wanted.equals(guess)) {
        System.err.println("miss " + name + " "
            + (order == null ? "" : order.toString().charAt(0)) + wanted + " " + guess + " "
            + HexFormat.of().formatHex(rows.get(1)) + " " + HexFormat.of().formatHex(rows.get(2)));
      }
    }
    if (!name.isEmpty()) {
      System.out.printf("  %-13s scout %s | every 4th byte %s%n", name, ours, trivial);
    }
    means.add(new double[] {ours.f1(), trivial.f1()});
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

  private void printMean(String name) {
    System.out.printf(
        Locale.ROOT,
        "%s: mean F1 %.3f over %d; every 4th byte %.3f%n",
        name,
        means.stream().mapToDouble(pair -> pair[0]).average().orElse(0),
        means.size(),
        means.stream().mapToDouble(pair -> pair[1]).average().orElse(0));
    means.clear();
  }
}
