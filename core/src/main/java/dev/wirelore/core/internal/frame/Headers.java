package dev.wirelore.core.internal.frame;

import dev.wirelore.core.Packet;
import java.util.HashMap;
import java.util.Map;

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
}
