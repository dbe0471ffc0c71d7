package dev.wirelore.cli;

import dev.wirelore.capture.JsonLinesWriter;
import dev.wirelore.capture.internal.filter.Columns;
import dev.wirelore.core.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "decode",
    description = "Shows the named fields of every packet.",
    footer = {"%nExample:", "  wirelore decode --game habbo --from server --text '@XHHello![2]'"})
final class DecodeCommand implements Action {
  enum Format {
    TEXT,
    LINE,
    JSONL,
    CSV
  }

  @Mixin
  ReadArguments input = new ReadArguments();

  @Option(
      names = "--format",
      description = "text (the default), line for one line of text a packet, jsonl or csv.")
  Format format = Format.TEXT;

  @Option(
      names = "--bytes",
      description = "In text, add a hex dump whose colours match the fields.")
  boolean bytes;

  @Option(
      names = "--fields",
      paramLabel = "PATH",
      split = ",",
      description = "One row for each packet, with these columns: time,name,fields.x")
  List<String> fields = new ArrayList<>();

  private @Nullable Columns columns;

  @Override
  public void run(Terminal terminal) {
    ReadOptions options = input.options(terminal);
    terminal.progress().yieldToOutput();
    fields.replaceAll(String::strip);
    columns = fields.isEmpty() ? null : Columns.of(fields);
    if (format == Format.CSV) {
      terminal.println(
          fields.isEmpty()
              ? CsvPrinter.HEADINGS
              : fields.stream().map(CsvPrinter::cell).collect(Collectors.joining(",")));
    }
    try (var printer = new ParallelPrinter(terminal, this::printer)) {
      input.readUnfiltered(terminal, options, printer::print, printer::flush);
    }
    if (columns != null) {
      columns.warnings().forEach(warning -> terminal.note("warning: " + warning));
    }
  }

  private ParallelPrinter.Printer printer(Terminal terminal) {
    if (columns != null) {
      var rows = new RowPrinter(terminal, format, fields, columns.copy());
      return new ParallelPrinter.Printer(input.packets.filter(), rows::print, terminal::flush);
    }
    if (format == Format.JSONL) {
      var writer = new JsonLinesWriter(terminal.out(), input.manyFiles());
      return new ParallelPrinter.Printer(input.packets.filter(), writer::write, writer::flush);
    }
    return new ParallelPrinter.Printer(
        input.packets.filter(),
        format == Format.CSV
            ? new CsvPrinter(terminal)::print
            : format == Format.LINE
                ? new TextPrinter(terminal, false, input.manyFiles())::printLine
                : new TextPrinter(terminal, bytes, input.manyFiles())::print,
        terminal::flush);
  }
}
