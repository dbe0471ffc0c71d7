package dev.wirelore.analysis;

import dev.wirelore.core.Fit;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.Reading;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How well the layouts fit some packets, by message. */
public final class FitStats {
  private final Map<MessageKind, Totals> kinds = new TreeMap<>();

  /**
   * One kind of message.
   *
   * @param explained the share of the body's bits that are in named fields; NaN if there are none
   */
  public record Row(
      MessageLabel label,
      long packets,
      Sizes bytes,
      double explained,
      long overruns,
      long endedEarly,
      long strayValues,
      long doubts) {}

  /**
   * The bodies' bytes, and their parts as {@link Fit} names them, except that placeholders and
   * packed text are unknown, and what a note splits is named.
   */
  public record Sizes(long body, long named, long unknown, long unexplained) {
    /** Fields may share a byte, so this size takes up what rounding leaves. */
    public long padding() {
      return Math.max(0, body - named - unknown - unexplained);
    }
  }

  /** The sizes are in bits. */
  private static final class Totals {
    final MessageLabel label;
    long packets;
    long named;
    long unknown;
    long padding;
    long unexplained;
    long overruns;
    long endedEarly;
    long strayValues;
    long doubts;

    Totals(MessageLabel label) {
      this.label = label;
    }

    Row row() {
      long body = named + unknown + padding + unexplained;
      return new Row(
          label,
          packets,
          new Sizes(bytes(body), bytes(named), bytes(unknown), bytes(unexplained)),
          (double) named / body,
          overruns,
          endedEarly,
          strayValues,
          doubts);
    }

    private static long bytes(long bits) {
      return Math.round(bits / 8.0);
    }
  }

  /** Counts a packet, and returns how its decoding ended. */
  public Outcome add(Reading reading) {
    Totals totals = kinds.computeIfAbsent(
        MessageKind.of(reading), kind -> new Totals(MessageLabel.of(reading)));
    Fit fit = Fit.of(reading);
    totals.packets++;
    int vague = Math.max(-fit.unknown(), Math.min(fit.named(), Vagueness.bits(reading)));
    totals.named += fit.named() - vague;
    totals.unknown += fit.unknown() + vague;
    totals.padding += fit.padding();
    totals.unexplained += fit.unexplained();
    totals.overruns += fit.outcome().error() == null ? 0 : 1;
    totals.endedEarly += fit.outcome().endedEarly() ? 1 : 0;
    totals.strayValues += fit.strayValues();
    totals.doubts += reading.doubt() == null ? 0 : 1;
    return fit.outcome();
  }

  /** By game, sender and id. */
  public List<Row> rows() {
    return kinds.values().stream().map(Totals::row).toList();
  }

  /** The explained shares of the kinds that have a body. Each kind counts once, however frequent. */
  public DoubleSummaryStatistics explained() {
    return rows().stream()
        .mapToDouble(Row::explained)
        .filter(share -> !Double.isNaN(share))
        .summaryStatistics();
  }
}
