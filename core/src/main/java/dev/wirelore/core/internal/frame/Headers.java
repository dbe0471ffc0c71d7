package dev.wirelore.core.internal.frame;

import dev.wirelore.core.Packet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A packet's header, in the form that its framing takes to build one. */
public final class Headers {
  private Headers() {}

  /** A new map, which is empty for bytes outside the numbered messages. */
  public static Map<String, Long> of(Packet packet) {
    var header = new HashMap<String, Long>();
    if (packet.id() != Packet.NO_ID) {
      packet.framing().header(packet, header::put);
    }
    return header;
  }

  /** The header as a record holds it, with booleans, text and all. */
  public static Map<String, ?> shown(Packet packet) {
    Framed framed = Framed.of(packet);
    return framed == null || packet.id() == Packet.NO_ID ? of(packet) : framed.shownHeader();
  }

  /** The variables that a packet was read under, as a record holds them; null if its protocol has none. */
  public static @Nullable Map<String, Object> state(Packet packet) {
    Framed framed = Framed.of(packet);
    return framed == null || framed.frames().variables().isEmpty() ? null : framed.shownState();
  }
}
