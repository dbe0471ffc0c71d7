package dev.wirelore.bench;

import dev.wirelore.analysis.MessageKind;
import dev.wirelore.capture.PacketReader;
import dev.wirelore.core.Interpreter;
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
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints scout's precision, recall and F1 on field boundaries, always beside the trivial guess. */
public final class ScoutBenchmark {
  private final List<Borders> scored = new ArrayList<>();

  private ScoutBenchmark() {}

  /** Takes the shared folder. A second argument lists the misses in the Habbo tuning sets. */
  public static void main(String[] args) throws IOException {
    Path shared = Path.of(args[0]);
    var benchmark = new ScoutBenchmark();
    TokenBenchmark.runAll(shared, args.length > 1);
    for (int seed = 0; seed < 200; seed++) {
      MadeRecords made = MadeRecords.of(seed);
      benchmark.scored.add(
          Borders.of(Borders.raw(made.rows()), made.order(), row -> made.starts()));
    }
    benchmark.printMean("made records");
    benchmark.ffxi(shared.resolve("games/ffxi/data"));
    benchmark.protocols(shared.resolve("scout"));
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
            "%s 0x%03X".formatted(kind.from(), kind.id()));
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
          truth.getKey());
    }
    printMean("public protocols");
    for (String name : List.of("random", "randomfixed")) {
      Proposal proposal = Scout.propose(read(folder, name), null);
      System.out.println(name + ": " + (proposal.parts().size() - 1) + " invented boundaries");
    }
  }

  private static List<Reading> read(Path folder, String name) throws IOException {
    return Borders.raw(Files.readAllLines(folder.resolve(name + ".txt")).stream()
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
      String name) {
    Borders borders = Borders.of(samples, order, truth);
    System.out.printf(
        "  %-13s scout %s | every 4th byte %s%n", name, borders.scout(), borders.fourths());
    scored.add(borders);
  }

  private void printMean(String name) {
    System.out.printf(
        Locale.ROOT,
        "%s: mean F1 %.3f over %d; every 4th byte %.3f%n",
        name,
        scored.stream().mapToDouble(each -> each.scout().f1()).average().orElse(0),
        scored.size(),
        scored.stream().mapToDouble(each -> each.fourths().f1()).average().orElse(0));
    scored.clear();
  }
}
