package dev.wirelore.cli;

import dev.wirelore.analysis.redact.Redactor;
import dev.wirelore.capture.JsonLinesWriter;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.io.PacketException;
import java.io.OutputStream;
import java.util.function.UnaryOperator;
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
    terminal.progress().yieldToOutput();
    if (input.canBeReadTwice()) {
      readTwice(terminal, options, redactor);
    } else {
      // A name is known only from its first packet on, so the order matters.
      ParallelPrinter.Printer printer = printer(terminal, redactor);
      input.read(
          terminal,
          options,
          reading -> terminal.outcome(reading, printer.print().apply(reading)),
          printer.flush());
    }
    terminal.note(
        keepUnexplained
            ? "bytes that no layout explains were kept, and could hide anything"
            : "left out or zeroed all padding, and " + redactor.bytesLeftOut()
                + " bytes that no layout explains, since they could hide anything; --keep-unexplained keeps them");
  }

  private void readTwice(Terminal terminal, ReadOptions options, Redactor redactor) {
    var unseen = OutputStream.nullOutputStream();
    input.read(
        new Terminal(terminal.in(), unseen, unseen, false), options, redactor::learn, () -> {});
    try (var printer = new ParallelPrinter(terminal, target -> printer(target, redactor))) {
      input.read(
          terminal,
          options,
          reading -> {
            redactor.prepare(reading);
            printer.print(reading);
          },
          printer::flush);
    }
  }

  private static ParallelPrinter.Printer printer(Terminal terminal, Redactor redactor) {
    var writer = new JsonLinesWriter(terminal.out(), false);
    UnaryOperator<Reading> copier = redactor.newCopier();
    var written = new Outcome(0, null, false);
    return new ParallelPrinter.Printer(
        reading -> true,
        reading -> {
          try {
            writer.write(copier.apply(reading));
            return written;
          } catch (PacketException e) {
            return new Outcome(0, "left out, as it cannot be made safe: " + e.getMessage(), false);
          }
        },
        writer::flush);
  }
}
