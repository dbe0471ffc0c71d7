package dev.wirelore.cli;

import dev.wirelore.analysis.FitStats;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;

/** Prints how well the layouts fit some packets. */
final class FitReport {
  private FitReport() {}

  static void print(FitStats stats, ReportFormat format, Terminal terminal) {
    if (format == ReportFormat.JSONL) {
      stats.rows().forEach(row -> terminal.println(json(row)));
      return;
    }
    table(stats.rows()).print(terminal);
    DoubleSummaryStatistics shares = stats.explained();
    terminal.println("\n" + percent(shares.getCount() == 0 ? Double.NaN : shares.getAverage())
        + " of body bytes are in named fields, as a mean over " + shares.getCount()
        + " message kinds that have a body");
    long doubts = stats.rows().stream().mapToLong(FitStats.Row::doubts).sum();
    if (doubts > 0) {
      terminal.println("packets in doubt: " + doubts + "; decode --where 'doubt != null' says why");
    }
  }

  private static String percent(double share) {
    return Double.isNaN(share) ? "-" : String.format(Locale.ROOT, "%.1f%%", share * 100);
  }

  private static Table table(List<FitStats.Row> rows) {
    var table = new Table(
        "llrlrrrrrrrrrr",
        "game",
        "from",
        "id",
        "name",
        "packets",
        "named",
        "unknown",
        "padding",
        "no field",
        "overruns",
        "short",
        "outside enum",
        "explained",
        "doubt");
    for (FitStats.Row row : rows) {
      table.add(MessageRow.cells(
          row.label(),
          row.packets(),
          row.bytes().named(),
          row.bytes().unknown(),
          row.bytes().padding(),
          row.bytes().unexplained(),
          row.overruns(),
          row.endedEarly(),
          row.strayValues(),
          percent(row.explained()),
          row.doubts()));
    }
    return table;
  }

  private static String json(FitStats.Row row) {
    return MessageRow.json(
        row.label(),
        "packets",
        row.packets(),
        "bodyBytes",
        row.bytes().body(),
        "namedBytes",
        row.bytes().named(),
        "unknownBytes",
        row.bytes().unknown(),
        "paddingBytes",
        row.bytes().padding(),
        "unexplainedBytes",
        row.bytes().unexplained(),
        "overruns",
        row.overruns(),
        "endedEarly",
        row.endedEarly(),
        "outsideEnum",
        row.strayValues(),
        "doubt",
        row.doubts());
  }
}
