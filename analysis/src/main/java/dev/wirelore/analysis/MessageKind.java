package dev.wirelore.analysis;

import dev.wirelore.core.Packet;
import java.util.Comparator;
import java.util.Objects;

/** What groups packets in a report: the game, the sender and the id. */
public record MessageKind(String game, String from, int id) implements Comparable<MessageKind> {
  private static final Comparator<MessageKind> ORDER = Comparator.comparing(MessageKind::game)
      .thenComparing(MessageKind::from)
      .thenComparingInt(MessageKind::id);

  public static MessageKind of(Packet packet) {
    return new MessageKind(
        packet.game().name(), Objects.toString(packet.sender(), "unknown"), packet.id());
  }

  @Override
  public int compareTo(MessageKind other) {
    return ORDER.compare(this, other);
  }
}
