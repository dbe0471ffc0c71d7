package dev.wirelore.analysis;

import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.layout.Layout;
import java.util.Comparator;
import java.util.Objects;

/**
 * What groups packets in a report: the game, the sender and the id.
 *
 * @param when the condition that tells its message from others with that id, or empty
 */
public record MessageKind(String game, String from, int id, String when)
    implements Comparable<MessageKind> {
  private static final Comparator<MessageKind> ORDER = Comparator.comparing(MessageKind::game)
      .thenComparing(MessageKind::from)
      .thenComparingInt(MessageKind::id)
      .thenComparing(MessageKind::when);

  public static MessageKind of(Reading reading) {
    Packet packet = reading.packet();
    Layout layout = reading.layout();
    Declared.When when = layout == null
        ? null
        : CodecInternals.get().declared(reading.codec(), layout).when();
    return new MessageKind(
        packet.game().name(),
        Objects.toString(packet.sender(), "unknown"),
        packet.id(),
        when == null ? "" : when.source());
  }

  @Override
  public int compareTo(MessageKind other) {
    return ORDER.compare(this, other);
  }
}
