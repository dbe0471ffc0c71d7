package dev.wirelore.cli;

import dev.wirelore.analysis.redact.Redactor;
import dev.wirelore.capture.JsonLinesWriter;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.io.PacketException;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "redact",
    description =
        "Writes JSON Lines that are safe to post: players' names and addresses are replaced, and only text marked public stays.",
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
    ReadOptions options = input.unlabelled(terminal);
    var redactor = new Redactor(keepUnexplained);
    terminal.progress().yieldToOutput();
    try (var printer = new ParallelPrinter(terminal, target -> printer(target, redactor))) {
      // Packets that the filter drops are numbered too, so that it changes no alias.
      input.readUnfiltered(
          terminal,
          options,
          reading -> {
            redactor.prepare(reading);
            printer.print(reading);
          },
          printer::flush);
    }
    if (!keepUnexplained && redactor.inDoubt() > 0) {
      terminal.note(
          "removed the values of " + redactor.inDoubt()
              + (redactor.inDoubt() == 1 ? " packet" : " packets")
              + " that may have been misread; decode shows the doubt, and --patch or --variant may settle it");
    }
    terminal.note(
        keepUnexplained
            ? "bytes that no layout explains were kept, and could hide anything"
            : "left out or zeroed all padding, and " + redactor.bytesLeftOut()
                + " bytes that no layout explains, since they could hide anything; --keep-unexplained keeps them");
  }

  private ParallelPrinter.Printer printer(Terminal terminal, Redactor redactor) {
    var writer = new JsonLinesWriter(terminal.out(), false);
    UnaryOperator<Reading> copier = redactor.newCopier();
    var written = new Outcome(0, null, false);
    return new ParallelPrinter.Printer(
        input.packets.filter(),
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
