package dev.wirelore.cli;

import dev.wirelore.analysis.TrafficStats;
import dev.wirelore.core.FieldVisitor;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "stats",
    description = "Counts, sizes and rates by message.",
    footer = {"%nExample:", "  wirelore stats examples/ffxi.log"})
final class StatsCommand implements Action {
  private static final int BAR_WIDTH = 24;

  @Mixin
  ReadArguments input = new ReadArguments();

  @Option(names = "--format", description = "text (the default) or jsonl.")
  ReportFormat format = ReportFormat.TEXT;

  @Override
  public void run(Terminal terminal) {
    var stats = new TrafficStats();
    input.readUnlabelled(terminal, reading -> {
      terminal.outcome(reading, reading.decode(FieldVisitor.NONE));
      stats.add(reading);
    });
    if (format == ReportFormat.JSONL) {
      stats.rows().forEach(row -> terminal.println(json(row, stats.seconds())));
    } else {
      printTable(stats.rows(), stats.seconds(), terminal);
    }
  }

  private static String json(TrafficStats.Row row, double seconds) {
    return MessageRow.json(
        row.label(),
        "packets",
        row.packets(),
        "bytes",
        row.bytes(),
        "minSize",
        row.minSize(),
        "maxSize",
        row.maxSize(),
        "resends",
        row.resends(),
        "packetsPerSecond",
        seconds == 0 ? null : row.packets() / seconds,
        "bytesPerSecond",
        seconds == 0 ? null : row.bytes() / seconds);
  }

  private static void printTable(List<TrafficStats.Row> rows, double seconds, Terminal terminal) {
    var table = new Table(
        "llrlrrrrrl",
        "game",
        "from",
        "id",
        "name",
        "packets",
        "bytes",
        "sizes",
        "packets/s",
        "bytes/s",
        "");
    for (TrafficStats.Row row : rows) {
      table.add(MessageRow.cells(
          row.label(),
          row.packets(),
          row.bytes(),
          row.minSize() + (row.maxSize() > row.minSize() ? "-" + row.maxSize() : ""),
          rate(row.packets(), seconds),
          rate(row.bytes(), seconds),
          "█".repeat((int)
              Math.ceil((double) row.packets() * BAR_WIDTH / rows.get(0).packets()))));
    }
    table.print(terminal);
    terminal.println("\n" + rows.stream().mapToLong(TrafficStats.Row::packets).sum() + " packets, "
        + rows.stream().mapToLong(TrafficStats.Row::bytes).sum() + " bytes"
        + (seconds == 0 ? "" : String.format(Locale.ROOT, ", over %.1f s", seconds)));
  }

  private static String rate(long amount, double seconds) {
    return seconds == 0 ? "-" : String.format(Locale.ROOT, "%.2f", amount / seconds);
  }
}
