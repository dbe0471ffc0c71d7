package dev.wirelore.cli;

import dev.wirelore.core.InputException;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.catalogue.Catalogue;
import dev.wirelore.core.internal.catalogue.OffsetTable;
import dev.wirelore.core.internal.catalogue.Outline;
import dev.wirelore.core.internal.catalogue.PatchRanges;
import dev.wirelore.core.internal.source.Excerpt;
import dev.wirelore.core.internal.text.Printable;
import dev.wirelore.core.internal.text.Spelling;
import dev.wirelore.core.layout.Layout;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "show",
    description =
        "Shows a message's layout as an offset table or as .wire source, or a protocol's frames.",
    footer = {"%nExample:", "  wirelore show --game conquer --patch 5517 MsgWalk"})
final class ShowCommand implements Action {
  @Parameters(
      arity = "0..1",
      paramLabel = "NAME|ID",
      description =
          "Any of the message's names, or its id. Without one: ports, variables and frames.")
  String wanted = "";

  @Option(
      names = "--format",
      description = "text (the default), or wire: its source with what it uses, ready for --defs.")
  Format format = Format.TEXT;

  @Mixin
  LayoutArguments layouts = new LayoutArguments();

  enum Format {
    TEXT,
    WIRE
  }

  @Override
  public void run(Terminal terminal) {
    if (wanted.isEmpty() && format == Format.WIRE) {
      throw new InputException("--format wire needs a message's name or id");
    }
    if (wanted.isEmpty()) {
      printOutlines(terminal);
      return;
    }
    int id = LayoutArguments.id(wanted);
    List<Catalogue.Entry> found = layouts.catalogue(
        terminal, layout -> id == Packet.NO_ID ? layout.answersTo(wanted) : layout.id() == id);
    if (found.isEmpty()) {
      throw new InputException("no message is known as '" + wanted + "'"
          + (id != Packet.NO_ID
              ? ""
              : "; "
                  + Spelling.advice(
                      wanted,
                      layouts.catalogue(terminal, layout -> true).stream()
                          .map(entry -> entry.layout().name())
                          .distinct()
                          .toList())));
    }
    if (format == Format.WIRE) {
      printSource(found, terminal);
      return;
    }
    for (Catalogue.Entry entry : found) {
      Layout layout = entry.layout();
      terminal.println(terminal.styled("1", layout.title()) + " = " + entry.id() + " "
          + Printable.escape(entry.scope()) + "  " + entry.protocol().name() + " "
          + entry.versions() + "  (" + entry.evidence() + ")");
      Stream.of(
              layout.body().doc(),
              layout.aliases().isEmpty()
                  ? ""
                  : "Also known as " + String.join(", ", layout.aliases()) + ".")
          .filter(line -> !line.isEmpty())
          .forEach(line -> terminal.println(Printable.escape(line)));
      if (!entry.rows().isEmpty()) {
        print(entry.rows(), terminal);
      } else if (layout.known()) {
        terminal.println("The body is empty.");
      }
      terminal.println("");
    }
  }

  private static void printSource(List<Catalogue.Entry> found, Terminal terminal) {
    List<String> games =
        found.stream().map(entry -> entry.protocol().name()).distinct().toList();
    if (games.size() > 1) {
      throw new InputException("a .wire file holds one game, but " + String.join(" and ", games)
          + " have this message; name one with --game");
    }
    Excerpt.file(found).lines().forEach(terminal::println);
  }

  private void printOutlines(Terminal terminal) {
    List<Outline> outlines = layouts
        .protocols(terminal)
        .map(protocol -> Outline.of(protocol, layouts.patches(protocol)))
        .filter(outline -> !outline.isEmpty())
        .toList();
    if (outlines.isEmpty()) {
      throw new InputException(
          "no frames, ports or variables are declared; name a message to see its layout");
    }
    outlines.forEach(outline -> print(outline, terminal));
  }

  private void print(Outline outline, Terminal terminal) {
    String name = outline.protocol().name();
    terminal.println(
        terminal.styled("1", name) + (outline.ports().isEmpty() ? "" : "  " + outline.ports()));
    outline.variables().forEach(variable -> terminal.println("var " + variable));
    terminal.println("");
    for (Outline.Frame frame : outline.frames()) {
      if (layouts.from == null || frame.senders().contains(Sender.named(layouts.from))) {
        terminal.println(terminal.styled("1", "frame") + " " + Printable.escape(frame.scope())
            + "  " + name + " " + PatchRanges.of(outline.protocol(), frame.patches()));
        if (!frame.doc().isEmpty()) {
          terminal.println(Printable.escape(frame.doc()));
        }
        print(frame.rows(), terminal);
        terminal.println("");
      }
    }
  }

  private static void print(List<OffsetTable.Row> rows, Terminal terminal) {
    var table = new Table("rrlll", "offset", "size", "field", "type", "note");
    rows.forEach(row -> table.add(
        row.offset(), row.size(), "  ".repeat(row.depth()) + row.name(), row.type(), row.note()));
    table.print(terminal);
  }
}
