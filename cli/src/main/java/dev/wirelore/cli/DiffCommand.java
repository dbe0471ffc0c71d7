package dev.wirelore.cli;

import dev.wirelore.analysis.MessageKind;
import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.text.Paths;
import dev.wirelore.core.internal.text.Printable;
import dev.wirelore.core.layout.Member;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "diff",
    description =
        "Compares two packets or two logs: which messages are new, and which fields or bytes changed.",
    footer = {"%nExample:", "  wirelore diff --text '@XHhi[2]' --text '@XIhi[2]'"})
final class DiffCommand implements Action {
  /** A field with more values than this on both sides is noise, such as a clock. */
  private static final int MOST_VALUES = 8;

  @Mixin
  ReadArguments input = new ReadArguments();

  @Option(names = "--format", description = "text (the default) or jsonl.")
  ReportFormat format = ReportFormat.TEXT;

  /** The values that one message's fields take in one input. */
  private static final class Seen {
    final MessageRow row;
    final Map<String, Set<String>> values = new LinkedHashMap<>();
    long packets;

    Seen(MessageRow row) {
      this.row = row;
    }

    void add(String field, String value) {
      Set<String> known = values.computeIfAbsent(field, fresh -> new LinkedHashSet<>());
      if (known.size() <= MOST_VALUES) {
        known.add(value);
      }
    }

    Set<String> of(String field) {
      return values.getOrDefault(field, Set.of());
    }
  }

  @Override
  public void run(Terminal terminal) {
    List<String> files = List.copyOf(input.files);
    List<String> hex = List.copyOf(input.hex);
    List<String> text = List.copyOf(input.text);
    if (files.size() + hex.size() + text.size() != 2) {
      throw new InputException("diff takes two inputs: files, --hex or --text");
    }
    var sides = new ArrayList<Map<MessageKind, Seen>>();
    files.forEach(file -> sides.add(read(
        terminal,
        file.equals("-")
                || new File(file).exists()
                || !file.matches("[\\p{XDigit}\\s]{8,}|@.*|.*\\[\\d+]")
            ? input.files
            : file.matches("[\\p{XDigit}\\s]+") ? input.hex : input.text,
        file)));
    hex.forEach(paste -> sides.add(read(terminal, input.hex, paste)));
    text.forEach(paste -> sides.add(read(terminal, input.text, paste)));
    var kinds = new TreeSet<>(sides.get(0).keySet());
    kinds.addAll(sides.get(1).keySet());
    long differing = terminal.status() == Terminal.UNUSABLE
        ? -1
        : kinds.stream()
            .filter(kind -> compare(sides.get(0).get(kind), sides.get(1).get(kind), terminal))
            .count();
    if (differing == 0 && format == ReportFormat.TEXT) {
      boolean repeats =
          sides.stream().flatMap(side -> side.values().stream()).anyMatch(seen -> seen.packets > 1);
      terminal.println("no differences"
          + (repeats ? " (counts, and fields with many values, are not compared)" : ""));
    }
  }

  private Map<MessageKind, Seen> read(Terminal terminal, List<String> kindOfInput, String source) {
    Stream.of(input.files, input.hex, input.text).forEach(List::clear);
    kindOfInput.add(source);
    var messages = new HashMap<MessageKind, Seen>();
    input.read(terminal, reading -> {
      Packet packet = reading.packet();
      Seen seen = messages.computeIfAbsent(
          MessageKind.of(packet), kind -> new Seen(MessageRow.of(reading)));
      Tree tree = reading.tree();
      terminal.outcome(reading, tree.outcome());
      seen.packets++;
      Paths.leaves(
          tree.root(),
          (path, node) -> seen.add(
              path, Printable.value(node, packet.origin().tags().contains(Origin.Tag.MASKED))));
      IntConsumer rawByte = at -> seen.add(
          "byte " + (reading.codec().origin() + at - packet.bodyStart()),
          HexFormat.of().toHexDigits(packet.bytes()[at]));
      IntStream.range(tree.outcome().restStart(), packet.bodyEnd()).forEach(rawByte);
      tree.spans(tree.root()).entrySet().stream()
          .filter(span -> span.getKey() instanceof Member.Padding)
          .map(Map.Entry::getValue)
          .flatMapToInt(span -> IntStream.range((span.start() + 7) / 8, span.end() / 8))
          .sorted()
          .forEach(rawByte);
    });
    return messages;
  }

  private boolean compare(@Nullable Seen before, @Nullable Seen after, Terminal terminal) {
    Seen either = Objects.requireNonNull(after == null ? before : after);
    Seen old = before == null ? new Seen(either.row) : before;
    Seen now = after == null ? new Seen(either.row) : after;
    List<String> changed = Stream.concat(old.values.keySet().stream(), now.values.keySet().stream())
        .distinct()
        .filter(field -> !old.of(field).equals(now.of(field))
            && Math.min(old.of(field).size(), now.of(field).size()) <= MOST_VALUES)
        .toList();
    if (before != null && after != null && changed.isEmpty()) {
      return false;
    }
    String change = before == null ? "new" : after == null ? "gone" : "changed";
    if (format == ReportFormat.JSONL) {
      terminal.println(either.row.json(
          "change",
          change,
          "before",
          old.packets,
          "after",
          now.packets,
          "fields",
          changed.stream()
              .map(field ->
                  Json.object("field", field, "before", old.of(field), "after", now.of(field)))
              .toList()));
      return true;
    }
    terminal.println(terminal.styled(
            "1",
            change + ": " + either.row.kind().from() + " " + either.row.id() + " "
                + either.row.shownName())
        + "  (packets: " + old.packets + " -> " + now.packets + ")");
    for (String field : after == null ? List.<String>of() : changed) {
      terminal.println("  " + field + ": " + (before == null ? "" : shown(old.of(field)) + " -> ")
          + shown(now.of(field)));
    }
    return true;
  }

  private static String shown(Set<String> values) {
    return values.isEmpty()
        ? "(absent)"
        : values.size() > MOST_VALUES ? "(many values)" : String.join(", ", values);
  }
}
