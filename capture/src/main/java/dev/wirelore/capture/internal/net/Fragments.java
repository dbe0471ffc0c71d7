package dev.wirelore.capture.internal.net;

import dev.wirelore.core.internal.limits.Limits;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reassembles fragmented IP datagrams, and hands over those that cannot be completed. */
final class Fragments {
  /** As in RFC 8200. A sender may use the identification again after that. */
  private static final int PATIENCE_SECONDS = 60;

  private static final int LONGEST_DATAGRAM = 65_535;
  private final Map<Key, Datagram> datagrams = new LinkedHashMap<>();
  private final Consumer<Datagram> lost;
  private long heldBytes;

  /** {@code id} includes the protocol in IPv4. */
  record Key(Address source, Address target, int id) {}

  /** {@code protocol} is that of the whole payload, and counts only at offset 0. */
  record Piece(int protocol, int offset, byte[] bytes, boolean last) {
    int end() {
      return offset + bytes.length;
    }
  }

  /** The payload of one datagram, as far as it has come. */
  static final class Datagram {
    final Key key;
    final long seconds;
    final long nanos;
    int protocol;
    int frames;
    String fault = "some of its IP fragments are missing from the capture, or cut short";

    /** By offset, with no overlap. */
    private final TreeMap<Integer, byte[]> parts = new TreeMap<>();

    private int length = -1;
    private int received;
    private boolean contradicted;

    private Datagram(Key key, long seconds, long nanos) {
      this.key = key;
      this.seconds = seconds;
      this.nanos = nanos;
    }

    private boolean whole() {
      return received == length && !contradicted;
    }

    private int cost() {
      return received + (parts.size() + 1) * Reassembler.OVERHEAD;
    }

    /** The bytes that are there from offset 0 on. */
    byte[] start() {
      byte[] bytes = new byte[received];
      int end = 0;
      for (byte[] part = parts.get(0); part != null; part = parts.get(end)) {
        System.arraycopy(part, 0, bytes, end, part.length);
        end += part.length;
      }
      return end == received ? bytes : Arrays.copyOf(bytes, end);
    }

    private Map<Integer, byte[]> partsNear(Piece piece) {
      return parts.subMap(
          Objects.requireNonNullElse(parts.floorKey(piece.offset), piece.offset), piece.end());
    }

    private boolean agreesWith(Piece piece) {
      int reached = parts.isEmpty() ? 0 : parts.lastKey() + parts.lastEntry().getValue().length;
      if (piece.end() > (length < 0 ? LONGEST_DATAGRAM : length)
          || piece.last && piece.end() < Math.max(reached, length)) {
        return false;
      }
      for (var part : partsNear(piece).entrySet()) {
        int at = part.getKey();
        int from = Math.max(at, piece.offset);
        int to = Math.min(at + part.getValue().length, piece.end());
        if (from < to
            && !Arrays.equals(
                part.getValue(),
                from - at,
                to - at,
                piece.bytes,
                from - piece.offset,
                to - piece.offset)) {
          return false;
        }
      }
      return true;
    }

    private void add(Piece piece) {
      frames++;
      if (!agreesWith(piece)) {
        // Systems differ in which copy they believe, so the capture does not show what was read.
        contradicted = true;
        fault = "its IP fragments contradict each other";
        return;
      }
      protocol = piece.offset == 0 ? piece.protocol : protocol;
      length = piece.last ? piece.end() : length;
      int at = piece.offset;
      for (var part : new TreeMap<>(partsNear(piece)).entrySet()) {
        fill(piece, at, part.getKey());
        at = Math.max(at, part.getKey() + part.getValue().length);
      }
      fill(piece, at, piece.end());
    }

    private void fill(Piece piece, int from, int to) {
      if (from < to) {
        parts.put(from, Arrays.copyOfRange(piece.bytes, from - piece.offset, to - piece.offset));
        received += to - from;
      }
    }
  }

  Fragments(Consumer<Datagram> lost) {
    this.lost = lost;
  }

  /** Returns the datagram if this piece completes it. */
  @Nullable
  Datagram add(Key key, Piece piece, long seconds, long nanos) {
    Datagram datagram = datagrams.get(key);
    // A whole datagram stays for a while, so that a late copy of a piece does not start another.
    if (datagram != null && datagram.whole()) {
      if (datagram.agreesWith(piece)) {
        return null;
      }
      heldBytes -= datagram.cost();
      datagrams.remove(key);
      datagram = null;
    }
    if (datagram == null) {
      datagram = new Datagram(key, seconds, nanos);
      datagrams.put(key, datagram);
    } else {
      heldBytes -= datagram.cost();
    }
    datagram.add(piece);
    heldBytes += datagram.cost();
    while (heldBytes > Limits.FRAGMENT_BYTES) {
      oldest().fault =
          "the IP fragments that wait are over the limit of " + Limits.FRAGMENT_BYTES + " bytes";
      dropOldest();
    }
    return datagram.whole() ? datagram : null;
  }

  /** Gives up the datagrams that are too old at this time. */
  void expire(long seconds) {
    while (!datagrams.isEmpty() && seconds - oldest().seconds > PATIENCE_SECONDS) {
      dropOldest();
    }
  }

  private Datagram oldest() {
    return datagrams.values().iterator().next();
  }

  private void dropOldest() {
    Iterator<Datagram> byAge = datagrams.values().iterator();
    Datagram oldest = byAge.next();
    byAge.remove();
    heldBytes -= oldest.cost();
    if (!oldest.whole()) {
      lost.accept(oldest);
    }
  }
}
