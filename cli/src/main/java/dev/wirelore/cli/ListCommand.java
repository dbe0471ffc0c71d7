package dev.wirelore.cli;

import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.Packet;
import dev.wirelore.core.internal.catalogue.Catalogue;
import dev.wirelore.core.internal.catalogue.OffsetTable;
import dev.wirelore.core.internal.catalogue.PatchRanges;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "list",
    description = "Lists the known messages.",
    footer = {"%nExample:", "  wirelore list --game ffxi linkshell"})
final class ListCommand implements Action {
  @Parameters(
      paramLabel = "WORD",
      description = "An id, or part of a name or of a field's name. Every word must match.")
  List<String> words = new ArrayList<>();

  @Mixin
  LayoutArguments layouts = new LayoutArguments();

  @Option(names = "--format", description = "text (the default) or jsonl.")
  ReportFormat format = ReportFormat.TEXT;

  @Override
  public void run(Terminal terminal) {
    var table = new Table(
        "llrlllll",
        "game",
        "from",
        "id",
        "name",
        "patches",
        "layout",
        "also known as",
        "confirmed for");
    List<Catalogue.Entry> found = layouts.catalogue(terminal, layout -> true).stream()
        .filter(entry -> words.stream().allMatch(word -> matches(entry, word)))
        .toList();
    for (Catalogue.Entry entry : found) {
      Layout layout = entry.layout();
      table.add(
          entry.protocol().name(),
          entry.from(),
          entry.id(),
          layout.title(),
          entry.versions(),
          !layout.known() ? "none" : layout.checked() ? "checked" : "read",
          String.join(", ", layout.aliases()),
          PatchRanges.of(entry.protocol(), entry.confirmed()));
      if (format == ReportFormat.JSONL) {
        terminal.println(Json.write(Json.object(
            "game",
            entry.protocol().name(),
            "from",
            entry.from(),
            "id",
            layout.id() == Packet.NO_ID ? null : layout.id(),
            "name",
            layout.name(),
            "variant",
            layout.variant(),
            "aliases",
            layout.aliases(),
            "patches",
            entry.patches(),
            "layout",
            layout.known(),
            "checked",
            layout.checked(),
            "confirmed",
            entry.confirmed(),
            "fields",
            layout.body().fields().stream().map(Field::name).distinct().toList())));
      }
    }
    if (found.isEmpty()) {
      terminal.note("no message matches");
    } else if (format == ReportFormat.TEXT) {
      table.print(terminal);
    }
  }

  private static String plain(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[ _.-]", "");
  }

  private static boolean matches(Catalogue.Entry entry, String word) {
    if (LayoutArguments.id(word) != Packet.NO_ID) {
      return entry.layout().id() == LayoutArguments.id(word);
    }
    return Stream.of(
            Stream.of(entry.layout().title()),
            entry.layout().aliases().stream(),
            entry.rows().stream().map(OffsetTable.Row::name).filter(name -> !name.startsWith("(")))
        .flatMap(names -> names)
        .anyMatch(name -> plain(name).contains(plain(word)));
  }
}
