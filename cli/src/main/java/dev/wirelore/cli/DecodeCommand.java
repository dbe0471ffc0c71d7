package dev.wirelore.cli;

import dev.wirelore.capture.JsonLinesWriter;
import dev.wirelore.core.ReadOptions;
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
    JSONL,
    CSV
  }

  @Mixin
  ReadArguments input = new ReadArguments();

  @Option(names = "--format", description = "text (the default), jsonl or csv.")
  Format format = Format.TEXT;

  @Option(
      names = "--bytes",
      description = "In text, add a hex dump whose colours match the fields.")
  boolean bytes;

  @Override
  public void run(Terminal terminal) {
    ReadOptions options = input.options(terminal);
    terminal.progress().yieldToOutput();
    if (format == Format.CSV) {
      terminal.println(CsvPrinter.HEADINGS);
    }
    try (var printer = new ParallelPrinter(terminal, this::printer)) {
      input.readUnfiltered(terminal, options, printer::print, printer::flush);
    }
  }

  private ParallelPrinter.Printer printer(Terminal terminal) {
    if (format == Format.JSONL) {
      var writer = new JsonLinesWriter(terminal.out(), input.manyFiles());
      return new ParallelPrinter.Printer(input.packets.filter(), writer::write, writer::flush);
    }
    return new ParallelPrinter.Printer(
        input.packets.filter(),
        format == Format.CSV
            ? new CsvPrinter(terminal)::print
            : new TextPrinter(terminal, bytes, input.manyFiles())::print,
        terminal::flush);
  }
}
