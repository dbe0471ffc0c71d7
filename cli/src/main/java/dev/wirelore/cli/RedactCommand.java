package dev.wirelore.cli;

import dev.wirelore.analysis.redact.Redactor;
import dev.wirelore.capture.JsonLinesWriter;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.io.PacketException;
import java.io.OutputStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "redact",
    description =
        "Writes JSON Lines that are safe to post: no secrets, no chat, and players' names replaced.",
    footer = {"%nExample:", "  wirelore redact examples/conquer.txt"})
final class RedactCommand implements Action {
  @Mixin
  ReadArguments input = new ReadArguments();

  @Option(
      names = "--keep-unexplained",
      description =
          "Keep padding, unknown fields and bytes that no layout explains. They could hide anything.")
  boolean keepUnexplained;

  @Override
  public void run(Terminal terminal) {
    ReadOptions options = input.options(terminal);
    var redactor = new Redactor(keepUnexplained);
    if (input.canBeReadTwice()) {
      var unseen = OutputStream.nullOutputStream();
      input.read(
          new Terminal(terminal.in(), unseen, unseen, false), options, redactor::learn, () -> {});
    }
    terminal.progress().yieldToOutput();
    // Aliases and streams are numbered in order, so only the writing is done in batches.
    try (var printer = new ParallelPrinter(terminal, RedactCommand::printer)) {
      input.read(
          terminal,
          options,
          reading -> {
            try {
              printer.print(redactor.redact(reading));
            } catch (PacketException e) {
              terminal.problem(
                  reading.describe(), "left out, as it cannot be made safe: " + e.getMessage());
            }
          },
          printer::flush);
    }
    terminal.note(
        keepUnexplained
            ? "bytes that no layout explains were kept, and could hide anything"
            : "left out or zeroed all padding, and " + redactor.bytesLeftOut()
                + " bytes that no layout explains, since they could hide anything; --keep-unexplained keeps them");
  }

  private static ParallelPrinter.Printer printer(Terminal terminal) {
    var writer = new JsonLinesWriter(terminal.out(), false);
    // A packet that blanking has spoilt says so in its record, and is no damage in the input.
    var undamaged = new Outcome(0, null, false);
    return new ParallelPrinter.Printer(
        reading -> true,
        reading -> {
          writer.write(reading);
          return undamaged;
        },
        writer::flush);
  }
}
