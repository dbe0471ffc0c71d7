package dev.wirelore.analysis;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.text.Times;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;

/** Counts and sizes by message, and the time that they span. */
public final class TrafficStats {
  private final Map<MessageKind, Totals> kinds = new HashMap<>();
  private long earliest = Long.MAX_VALUE;
  private long latest = Long.MIN_VALUE;

  /** One kind of message. Sizes are those of whole packets, in bytes. */
  public record Row(
      MessageLabel label, long packets, long bytes, int minSize, int maxSize, long resends) {}

  private static final class Totals {
    final MessageLabel label;
    final IntSummaryStatistics sizes = new IntSummaryStatistics();
    long resends;

    Totals(MessageLabel label) {
      this.label = label;
    }

    Row row() {
      return new Row(
          label, sizes.getCount(), sizes.getSum(), sizes.getMin(), sizes.getMax(), resends);
    }
  }

  public void add(Reading reading) {
    Packet packet = reading.packet();
    Totals totals = kinds.computeIfAbsent(
        MessageKind.of(reading), kind -> new Totals(MessageLabel.of(reading)));
    totals.sizes.accept(packet.framing().wire(packet).length);
    totals.resends += packet.origin().tags().contains(Origin.Tag.RESEND) ? 1 : 0;
    if (packet.origin().time() != null) {
      long millis = Times.millis(packet.origin().time());
      earliest = Math.min(earliest, millis);
      latest = Math.max(latest, millis);
    }
  }

  /** The most frequent first. */
  public List<Row> rows() {
    return kinds.values().stream()
        .map(Totals::row)
        .sorted(Comparator.comparingLong((Row row) -> -row.packets)
            .thenComparing(row -> row.label.kind()))
        .toList();
  }

  /** From the earliest packet to the latest; 0 if the packets have no times. */
  public double seconds() {
    return latest > earliest ? (latest - earliest) / 1000.0 : 0;
  }
}
