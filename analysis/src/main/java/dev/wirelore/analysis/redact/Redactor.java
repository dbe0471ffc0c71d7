package dev.wirelore.analysis.redact;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.frame.Headers;
import dev.wirelore.core.layout.Layout;
import java.util.HashMap;
import java.util.Map;

/** Rebuilds packets without secrets, chat or players' names, so that a log is safe to post. */
public final class Redactor {
  private final NameFinder names;
  private final StreamRewriter fast;
  private final TreeRewriter plain;
  private final Map<String, String> streams = new HashMap<>();

  public Redactor(boolean keepUnexplained) {
    var aliases = new Aliases();
    names = new NameFinder(aliases);
    fast = new StreamRewriter(aliases, keepUnexplained);
    plain = new TreeRewriter(aliases, keepUnexplained);
  }

  /** How many bytes that no layout explains were dropped or zeroed. */
  public long bytesLeftOut() {
    return fast.bytesLeftOut() + plain.bytesLeftOut();
  }

  /** Notes the names in a packet, so that they are known in the text of earlier ones. */
  public void learn(Reading reading) {
    names.search(reading);
  }

  /**
   * A safe copy of a packet, with no file name or address in its origin.
   *
   * @throws PacketException if none can be made, as from a damaged packet
   */
  public Reading redact(Reading reading) {
    Packet packet = reading.packet();
    Layout layout = reading.layout();
    byte[] quick = fast.rewrite(reading);
    byte[] body = quick == null ? plain.rewrite(reading) : quick;
    Origin old = packet.origin();
    String stream = old.stream() == null
        ? null
        : streams.computeIfAbsent(
            old.file() + old.stream(), fresh -> Integer.toString(streams.size() + 1));
    var origin = new Origin("", 0, old.time(), stream, old.tags(), null, null);
    return new Reading(
        reading.number(),
        packet
            .framing()
            .frame(packet.id(), packet.sender(), Headers.of(packet), body)
            .withOrigin(
                layout != null && layout.secrets() ? origin.with(Origin.Tag.MASKED) : origin),
        reading.codec(),
        layout);
  }
}
