package dev.wirelore.capture.internal.net;

import java.time.Instant;
import java.util.Arrays;

/**
 * The TCP or UDP part of one frame.
 *
 * @param missing payload bytes that the capture's snap length cut off
 */
record Segment(
    Address source,
    Address target,
    boolean tcp,
    int sequence,
    int acknowledged,
    int flags,
    byte[] bytes,
    int from,
    int to,
    int missing,
    long seconds,
    long nanos) {
  static final int FIN = 1;
  static final int SYN = 2;
  static final int RST = 4;
  static final int PSH = 8;
  static final int ACK = 16;

  boolean has(int flag) {
    return (flags & flag) != 0;
  }

  /** The payload's length on the wire. */
  int length() {
    return to - from + missing;
  }

  /** A copy that outlives the reader's buffer. */
  Segment kept() {
    return new Segment(
        source,
        target,
        tcp,
        sequence,
        acknowledged,
        flags,
        Arrays.copyOfRange(bytes, from, to),
        0,
        to - from,
        missing,
        seconds,
        nanos);
  }

  Segment withoutPayload() {
    return new Segment(
        source, target, tcp, sequence, acknowledged, flags, new byte[0], 0, 0, 0, seconds, nanos);
  }

  Instant time() {
    return Instant.ofEpochSecond(seconds, nanos);
  }
}
