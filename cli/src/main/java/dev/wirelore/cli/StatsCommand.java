package dev.wirelore.cli;

import dev.wirelore.analysis.MessageKind;
import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.text.Times;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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

  private final Map<MessageKind, Totals> kinds = new HashMap<>();
  private long earliest = Long.MAX_VALUE;
  private long latest = Long.MIN_VALUE;

  private static final class Totals {
    final MessageRow row;
    final IntSummaryStatistics sizes = new IntSummaryStatistics();
    long resends;

    Totals(MessageRow row) {
      this.row = row;
    }
  }

  @Override
  public void run(Terminal terminal) {
    input.read(terminal, reading -> {
      terminal.outcome(reading, reading.decode(FieldVisitor.NONE));
      add(reading);
    });
    List<Totals> rows = kinds.values().stream()
        .sorted(Comparator.comparingLong((Totals each) -> -each.sizes.getCount())
            .thenComparing(each -> each.row.kind()))
        .toList();
    double seconds = latest > earliest ? (latest - earliest) / 1000.0 : 0;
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
    for (Totals each : rows) {
      long count = each.sizes.getCount();
      long bytes = each.sizes.getSum();
      if (format == ReportFormat.JSONL) {
        terminal.println(each.row.json(
            "packets",
            count,
            "bytes",
            bytes,
            "minSize",
            each.sizes.getMin(),
            "maxSize",
            each.sizes.getMax(),
            "resends",
            each.resends,
            "packetsPerSecond",
            seconds == 0 ? null : count / seconds,
            "bytesPerSecond",
            seconds == 0 ? null : bytes / seconds));
      }
      table.add(
          each.row.kind().game() + " " + each.row.patch(),
          each.row.kind().from(),
          each.row.id(),
          each.row.shownName(),
          count,
          bytes,
          each.sizes.getMin()
              + (each.sizes.getMax() > each.sizes.getMin() ? "-" + each.sizes.getMax() : ""),
          rate(count, seconds),
          rate(bytes, seconds),
          "█".repeat((int)
              Math.ceil((double) count * BAR_WIDTH / rows.get(0).sizes.getCount())));
    }
    if (format == ReportFormat.TEXT) {
      table.print(terminal);
      terminal.println(
          "\n" + rows.stream().mapToLong(each -> each.sizes.getCount()).sum() + " packets, "
              + rows.stream().mapToLong(each -> each.sizes.getSum()).sum() + " bytes"
              + (seconds == 0 ? "" : String.format(Locale.ROOT, ", over %.1f s", seconds)));
    }
  }

  private void add(Reading reading) {
    Packet packet = reading.packet();
    Totals totals =
        kinds.computeIfAbsent(MessageKind.of(packet), kind -> new Totals(MessageRow.of(reading)));
    totals.sizes.accept(packet.bytes().length);
    totals.resends += packet.origin().tags().contains(Origin.Tag.RESEND) ? 1 : 0;
    if (packet.origin().time() != null) {
      long millis = Times.millis(packet.origin().time());
      earliest = Math.min(earliest, millis);
      latest = Math.max(latest, millis);
    }
  }

  private static String rate(long amount, double seconds) {
    return seconds == 0 ? "-" : String.format(Locale.ROOT, "%.2f", amount / seconds);
  }
}
