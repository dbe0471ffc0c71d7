package dev.wirelore.cli;

import dev.wirelore.core.InputException;
import dev.wirelore.core.Packet;
import dev.wirelore.core.internal.catalogue.Catalogue;
import dev.wirelore.core.internal.text.Printable;
import dev.wirelore.core.internal.text.Spelling;
import dev.wirelore.core.layout.Layout;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "show",
    description = "Shows a message's layout as an offset table.",
    footer = {"%nExample:", "  wirelore show --game conquer --patch 5517 MsgWalk"})
final class ShowCommand implements Action {
  @Parameters(paramLabel = "NAME|ID", description = "Any of the message's names, or its id.")
  String wanted = "";

  @Mixin
  LayoutArguments layouts = new LayoutArguments();

  @Override
  public void run(Terminal terminal) {
    int id = LayoutArguments.id(wanted);
    List<Catalogue.Entry> found = layouts.catalogue(
        terminal,
        layout -> id == Packet.NO_ID ? layout.answersTo(wanted) : layout.id() == id);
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
    for (Catalogue.Entry entry : found) {
      Layout layout = entry.layout();
      terminal.println(
          terminal.styled("1", layout.title()) + " = " + entry.id() + " from " + entry.from() + "  "
              + entry.protocol().name() + " " + entry.versions() + "  (" + entry.evidence() + ")");
      Stream.of(
              layout.body().doc(),
              layout.aliases().isEmpty()
                  ? ""
                  : "Also known as " + String.join(", ", layout.aliases()) + ".")
          .filter(line -> !line.isEmpty())
          .forEach(line -> terminal.println(Printable.escape(line)));
      var table = new Table("rrlll", "offset", "size", "field", "type", "note");
      entry
          .rows()
          .forEach(row -> table.add(
              row.offset(),
              row.size(),
              "  ".repeat(row.depth()) + row.name(),
              row.type(),
              row.note()));
      if (!entry.rows().isEmpty()) {
        table.print(terminal);
      } else if (layout.known()) {
        terminal.println("The body is empty.");
      }
      terminal.println("");
    }
  }
}
