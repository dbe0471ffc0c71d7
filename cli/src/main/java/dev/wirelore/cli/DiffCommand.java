package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.analysis.MessageLabel;
import dev.wirelore.analysis.ValueSurvey;
import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.InputException;
import java.io.File;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "diff",
    description =
        "Compares two packets or two logs: which messages are new, and which fields or bytes changed.",
    footer = {"%nExample:", "  wirelore diff --text '@XHhi[2]' --text '@XIhi[2]'"})
final class DiffCommand implements Action {
  @Mixin
  ReadArguments input = new ReadArguments();

  @Option(names = "--format", description = "text (the default) or jsonl.")
  ReportFormat format = ReportFormat.TEXT;

  @Override
  public void run(Terminal terminal) {
    List<String> files = List.copyOf(input.files);
    List<String> hex = List.copyOf(input.hex);
    List<String> text = List.copyOf(input.text);
    if (files.size() + hex.size() + text.size() != 2) {
      throw new InputException("diff takes two inputs: files, --hex or --text");
    }
    var sides = new ArrayList<ValueSurvey>();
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
    if (terminal.status() == Terminal.UNUSABLE) {
      return;
    }
    Iterator<ValueSurvey.Difference> differences =
        sides.get(0).differences(sides.get(1)).iterator();
    boolean same = !differences.hasNext();
    differences.forEachRemaining(difference -> print(difference, terminal));
    if (same && format == ReportFormat.TEXT) {
      terminal.println("no differences"
          + (sides.stream().anyMatch(ValueSurvey::hasRepeats)
              ? " (counts, and fields with many values, are not compared)"
              : ""));
    }
  }

  private ValueSurvey read(Terminal terminal, List<String> kindOfInput, String source) {
    Stream.of(input.files, input.hex, input.text).forEach(List::clear);
    kindOfInput.add(source);
    var survey = new ValueSurvey();
    input.readUnlabelled(terminal, reading -> terminal.outcome(reading, survey.add(reading)));
    return survey;
  }

  private void print(ValueSurvey.Difference difference, Terminal terminal) {
    MessageLabel label = difference.label();
    boolean isNew = difference.before() == 0;
    boolean isGone = difference.after() == 0;
    String change = isNew ? "new" : isGone ? "gone" : "changed";
    if (format == ReportFormat.JSONL) {
      printJson(difference, change, terminal);
      return;
    }
    terminal.println(terminal.styled(
            "1", change + ": " + label.kind().from() + " " + label.id() + " " + label.shownName())
        + "  (packets: " + difference.before() + " -> " + difference.after() + ")");
    if (!isGone) {
      for (ValueSurvey.Change each : difference.fields()) {
        terminal.println("  " + each.field() + ": " + (isNew ? "" : shown(each.before()) + " -> ")
            + shown(each.after()));
      }
    }
  }

  /** Writes one change at a time, since a record can hold a million. */
  private static void printJson(
      ValueSurvey.Difference difference, String change, Terminal terminal) {
    String head = MessageRow.json(
        difference.label(),
        "change",
        change,
        "before",
        difference.before(),
        "after",
        difference.after());
    terminal.write((head.substring(0, head.length() - 1) + ",\"fields\":[").getBytes(UTF_8));
    String comma = "";
    for (ValueSurvey.Change each : difference.fields()) {
      Object entry =
          Json.object("field", each.field(), "before", each.before(), "after", each.after());
      terminal.write((comma + Json.write(entry)).getBytes(UTF_8));
      comma = ",";
    }
    terminal.println("]}");
  }

  private static String shown(Set<String> values) {
    return values.isEmpty()
        ? "(absent)"
        : values.size() > ValueSurvey.MOST_VALUES ? "(many values)" : String.join(", ", values);
  }
}
