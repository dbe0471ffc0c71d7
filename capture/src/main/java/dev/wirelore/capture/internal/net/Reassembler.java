package dev.wirelore.capture.internal.net;

import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.spi.Transport;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Puts one direction of a TCP connection in order, and drops what it has seen before. */
final class Reassembler {
  /** A hole that the peer has acknowledged will not be sent again, but the capture may be out of order for this long. */
  private static final int PATIENCE_SECONDS = 3;
  /** The cost of a waiting segment beyond its bytes. */
  static final int OVERHEAD = 200;

  /** How far from the next byte a control segment may lie and still be believed. */
  private static final int WINDOW = 65_535;

  private static final long NO_FINISH = Long.MAX_VALUE;

  final Address source;
  private final Connection connection;
  private final Traffic traffic;
  private @Nullable TreeMap<Long, Segment> early;
  private boolean started;
  private boolean sawStart;
  private int firstSequence;
  /** Offsets count from the first sequence number, in 64 bits, so wrapping does not matter. */
  private long next;

  private long acknowledged;
  private long finish = NO_FINISH;

  /** Bytes that were captured, but lie before the first one that was read. */
  private long beforeStart;

  Reassembler(Address source, Connection connection, Traffic traffic) {
    this.source = source;
    this.connection = connection;
    this.traffic = traffic;
  }

  boolean finished() {
    return next >= finish;
  }

  /** Whether a SYN cannot belong to the connection that this direction is part of. */
  boolean contradicts(Segment syn) {
    return started && syn.sequence() + 1 != firstSequence;
  }

  /** How far a segment lies from the next byte that is due, either way. */
  long distance(Segment segment) {
    return started ? Math.abs(offset(segment.sequence()) - next) : Long.MAX_VALUE;
  }

  boolean isInWindow(Segment segment) {
    return !started || distance(segment) <= WINDOW;
  }

  /** Whether all of a segment's bytes have been read, or reported as missing. */
  boolean hasPassed(Segment segment) {
    long offset = offset(segment.sequence());
    return started && offset >= -WINDOW && offset + segment.length() <= next;
  }

  private long offset(int sequence) {
    return next + (sequence - (firstSequence + (int) next));
  }

  /** Whether the peer had received bytes of this direction that are yet to be seen, when it sent a segment. */
  boolean lacksBytesBefore(Segment peers) {
    long unseen = Math.min(offset(peers.acknowledged()), finish) - next;
    return started && peers.has(Segment.ACK) && unseen > 0 && unseen <= Limits.WAITING_BYTES;
  }

  void acknowledge(int sequence, long seconds) {
    acknowledged = started ? offset(sequence) : 0;
    while (early != null
        && acknowledged >= early.firstKey()
        && seconds - early.firstEntry().getValue().seconds() > PATIENCE_SECONDS) {
      skipHole();
    }
  }

  void accept(Segment segment) {
    int sequence = segment.sequence() + (segment.has(Segment.SYN) ? 1 : 0);
    if (!started
        && (segment.has(Segment.SYN) || segment.length() > 0 || segment.has(Segment.FIN))) {
      started = true;
      sawStart = segment.has(Segment.SYN);
      firstSequence = sequence;
    }
    long offset = offset(sequence);
    long end = offset + segment.length();
    // A stray FIN lies before the bytes that were read, or far beyond an earlier FIN.
    if (segment.has(Segment.FIN) && end >= next && (end < finish || end - next <= WINDOW)) {
      finish = end;
    }
    if (segment.length() == 0) {
      return;
    }
    // A keep-alive probe repeats one byte.
    beforeStart += offset < 0 && segment.length() > 1 ? Math.min(end, 0) - offset : 0;
    if (offset <= next) {
      long before = next;
      deliver(segment, offset);
      drain();
      // A stream that goes on past its FIN, or far short of it, shows that FIN to be a stray.
      if (next > before && (next > finish || finish - next > WINDOW)) {
        finish = NO_FINISH;
      }
      return;
    }
    early = early == null ? new TreeMap<>() : early;
    Segment rival = early.get(offset);
    if (rival == null || rival.to() < segment.to() - segment.from()) {
      early.put(offset, segment.kept());
      traffic.waitingBytes +=
          segment.to() - segment.from() + (rival == null ? OVERHEAD : -rival.to());
    }
  }

  private void deliver(Segment segment, long offset) {
    long captured = offset + segment.to() - segment.from();
    if (next == 0 && !sawStart) {
      connection.gap(this, segment, Transport.Conversation.UNKNOWN, false);
    }
    if (captured > next) {
      connection.data(this, segment, segment.from() + (int) (next - offset));
      next = captured;
    }
    if (captured + segment.missing() > next) {
      connection.gap(this, segment, captured + segment.missing() - next, true);
      next = captured + segment.missing();
    }
  }

  private void drain() {
    while (early != null && early.firstKey() <= next) {
      Map.Entry<Long, Segment> first = early.pollFirstEntry();
      early = early.isEmpty() ? null : early;
      traffic.waitingBytes -= first.getValue().to() + OVERHEAD;
      deliver(first.getValue(), first.getKey());
    }
  }

  private void skipHole() {
    Map.Entry<Long, Segment> first = Objects.requireNonNull(early).firstEntry();
    connection.gap(this, first.getValue(), first.getKey() - next, false);
    next = first.getKey();
    drain();
  }

  /** Takes every hole as lost. */
  void stopWaiting() {
    while (early != null) {
      skipHole();
    }
  }

  /** At the end: bytes that never came, though a FIN follows them or the peer has acknowledged them. */
  long missingAtEnd() {
    if (finish != NO_FINISH) {
      return Math.max(0, finish - next);
    }
    // A FIN that was not captured takes up one number.
    long unseen = acknowledged - next;
    return unseen > 1 && unseen <= Limits.WAITING_BYTES ? unseen : 0;
  }

  long beforeStart() {
    return beforeStart;
  }
}
