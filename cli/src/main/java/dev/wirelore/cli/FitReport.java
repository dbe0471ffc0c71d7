package dev.wirelore.cli;

import dev.wirelore.analysis.MessageKind;
import dev.wirelore.core.Fit;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.Reading;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** How well the layouts fit some packets, by message. */
final class FitReport {
  private final Map<MessageKind, Totals> kinds = new TreeMap<>();

  /** The sizes are in bits. */
  private static final class Totals {
    final MessageRow row;
    long packets;
    long named;
    long unknown;
    long padding;
    long unexplained;
    long overruns;
    long endedEarly;
    long strayValues;
    long doubts;

    Totals(MessageRow row) {
      this.row = row;
    }

    long body() {
      return named + unknown + padding + unexplained;
    }

    double share() {
      return (double) named / body();
    }
  }

  Outcome add(Reading reading) {
    Totals totals = kinds.computeIfAbsent(
        MessageKind.of(reading.packet()), kind -> new Totals(MessageRow.of(reading)));
    Fit fit = Fit.of(reading);
    totals.packets++;
    totals.named += fit.named();
    totals.unknown += fit.unknown();
    totals.padding += fit.padding();
    totals.unexplained += fit.unexplained();
    totals.overruns += fit.outcome().error() == null ? 0 : 1;
    totals.endedEarly += fit.outcome().endedEarly() ? 1 : 0;
    totals.strayValues += fit.strayValues();
    totals.doubts += reading.doubt() == null ? 0 : 1;
    return fit.outcome();
  }

  private static long bytes(long bits) {
    return Math.round(bits / 8.0);
  }

  private static String percent(double share) {
    return Double.isNaN(share) ? "-" : String.format(Locale.ROOT, "%.1f%%", share * 100);
  }

  void print(Terminal terminal, ReportFormat format) {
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
    for (Totals each : kinds.values()) {
      // Fields may share a byte, so the last size takes up what rounding leaves.
      long padding = Math.max(
          0,
          bytes(each.body()) - bytes(each.named) - bytes(each.unknown) - bytes(each.unexplained));
      table.add(
          each.row.kind().game() + " " + each.row.patch(),
          each.row.kind().from(),
          each.row.id(),
          each.row.shownName(),
          each.packets,
          bytes(each.named),
          bytes(each.unknown),
          padding,
          bytes(each.unexplained),
          each.overruns,
          each.endedEarly,
          each.strayValues,
          percent(each.share()),
          each.doubts);
      if (format == ReportFormat.JSONL) {
        terminal.println(each.row.json(
            "packets",
            each.packets,
            "bodyBytes",
            bytes(each.body()),
            "namedBytes",
            bytes(each.named),
            "unknownBytes",
            bytes(each.unknown),
            "paddingBytes",
            padding,
            "unexplainedBytes",
            bytes(each.unexplained),
            "overruns",
            each.overruns,
            "endedEarly",
            each.endedEarly,
            "outsideEnum",
            each.strayValues,
            "doubt",
            each.doubts));
      }
    }
    if (format == ReportFormat.TEXT) {
      table.print(terminal);
      double[] shares = kinds.values().stream()
          .filter(each -> each.body() > 0)
          .mapToDouble(Totals::share)
          .toArray();
      terminal.println("\n" + percent(Arrays.stream(shares).average().orElse(Double.NaN))
          + " of body bytes are in named fields, as a mean over " + shares.length
          + " message kinds that have a body");
      long doubts = kinds.values().stream().mapToLong(each -> each.doubts).sum();
      if (doubts > 0) {
        terminal.println(
            "packets in doubt: " + doubts + "; decode --where 'doubt != null' says why");
      }
    }
  }
}
