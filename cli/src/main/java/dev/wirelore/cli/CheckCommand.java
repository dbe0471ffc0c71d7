package dev.wirelore.cli;

import dev.wirelore.analysis.FitStats;
import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Games;
import dev.wirelore.core.WireException;
import dev.wirelore.core.WireSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "check",
    description =
        "Checks .wire files and runs their examples. Given packets, reports how well the layouts fit them.",
    footer = {"%nExample:", "  wirelore check examples/ffxi.log"})
final class CheckCommand implements Action {
  @Mixin
  ReadArguments input = new ReadArguments();

  @Option(names = "--format", description = "text (the default) or jsonl.")
  ReportFormat format = ReportFormat.TEXT;

  @Override
  public void run(Terminal terminal) {
    for (String file : List.copyOf(input.files)) {
      Path path = Path.of(file);
      if (WireSource.isWireFile(path)
          || Files.isDirectory(path) && !WireSource.read(path).isEmpty()) {
        input.files.remove(file);
        input.packets.layouts.defs.add(path);
      }
    }
    List<WireSource> sources = input.packets.layouts.sources();
    input.packets.layouts.warnOfStrays(terminal, !input.isEmpty());
    boolean builtIn = sources.isEmpty() && input.isEmpty();
    List<WireException> mistakes = builtIn
        ? Games.all().stream()
            .flatMap(game -> Definitions.builtIn().protocol(game.name()).check(false).stream())
            .toList()
        : Definitions.check(sources);
    mistakes.forEach(terminal::report);
    if (!mistakes.isEmpty()) {
      return;
    }
    if (input.isEmpty()) {
      // Loading them is what warns of an id that is declared twice.
      input.packets.layouts.definitions(terminal);
      String what = builtIn
          ? "the built-in layouts are"
          : sources.size() == 1 ? "1 file is" : sources.size() + " files are";
      terminal.println(
          format == ReportFormat.JSONL
              ? Json.write(Json.object("valid", true, "files", sources.size()))
              : "ok: " + what + " valid, and every example holds");
      return;
    }
    var fit = new FitStats();
    input.readUnlabelled(terminal, reading -> terminal.outcome(reading, fit.add(reading)));
    FitReport.print(fit, format, terminal);
  }
}
