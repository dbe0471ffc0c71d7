package dev.wirelore.ffxi.internal;

import dev.wirelore.core.Packet;
import dev.wirelore.core.internal.text.Times;
import dev.wirelore.core.io.Bytes;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Knows a repeated packet: within one zone, the same sync with the same bytes. */
final class ResendTracker {
  private static final int ZONE_IN = 0x00A;
  private static final int REMEMBERED = 512;
  /** No side keeps a packet for longer than this many datagrams, or this many milliseconds. */
  private static final int SYNC_WINDOW = 64;

  private static final long TIME_WINDOW = 20_000;

  private final Map<Sent, Long> recent = new LinkedHashMap<>();
  private int newestSync;

  /** A whole packet. Its hash is worked out once, a word at a time. */
  private static final class Sent {
    private final byte[] bytes;
    private final int hash;

    Sent(byte[] bytes) {
      this.bytes = bytes;
      int sum = 0;
      for (int at = 0; at <= bytes.length - 4; at += 4) {
        sum = sum * 31 + Bytes.i32le(bytes, at);
      }
      hash = sum;
    }

    @Override
    public int hashCode() {
      return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Sent sent && Arrays.equals(bytes, sent.bytes);
    }
  }

  boolean repeats(Packet packet) {
    int sync = FfxiFraming.sync(packet.bytes(), 0);
    if (sync == 0) {
      // Packets that an addon injected all have sync 0.
      return false;
    }
    Temporal time = packet.origin().time();
    long now = time == null ? 0 : Times.millis(time);
    int ahead = (short) (sync - newestSync);
    // Counters restart in each zone, where whole packets then come again as new ones.
    if (ahead < -SYNC_WINDOW || packet.id() == ZONE_IN && ahead < -1) {
      recent.clear();
      newestSync = sync;
    }
    newestSync = ahead > 0 ? sync : newestSync;
    Long before = recent.put(new Sent(packet.bytes()), now);
    if (recent.size() > REMEMBERED) {
      recent.remove(recent.keySet().iterator().next());
    }
    return before != null && Math.abs(now - before) <= TIME_WINDOW;
  }
}
