package dev.wirelore.capture.internal.net;

import dev.wirelore.core.io.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Peels the IP layer off each frame, and passes its TCP or UDP part on. */
final class Layers {
  private static final int HOP_BY_HOP = 0;
  private static final int TCP = 6;
  private static final int UDP = 17;
  private static final int ROUTING = 43;
  private static final int FRAGMENT = 44;
  private static final int DESTINATION_OPTIONS = 60;
  private final Traffic traffic;
  private final Fragments fragments = new Fragments(this::lost);

  /** What follows an IP header. It ended at {@code wireEnd} before the snap length cut it. */
  private record Payload(int protocol, byte[] bytes, int at, int end, int wireEnd) {
    Payload afterOptions() {
      int kind = protocol;
      int next = at;
      while ((kind == HOP_BY_HOP || kind == ROUTING || kind == DESTINATION_OPTIONS)
          && next + 2 <= end) {
        kind = bytes[next];
        next += 8 + (bytes[next + 1] & 0xFF) * 8;
      }
      return next == at ? this : new Payload(kind, bytes, next, end, wireEnd);
    }
  }

  Layers(Traffic traffic) {
    this.traffic = traffic;
  }

  void accept(CaptureFile frame) {
    fragments.expire(frame.seconds);
    int end = frame.start + frame.captured;
    int at = Links.ipStart(frame.linkType, frame.bytes, frame.start, end);
    int version = at < 0 || end - at < 20 ? 0 : frame.bytes[at] >> 4;
    if (version == 4) {
      v4(frame, at, end);
    } else if (version == 6 && end - at >= 40) {
      v6(frame, at, end);
    } else {
      traffic.foreignFrames++;
    }
  }

  /** No more frames will come. */
  void finish() {
    fragments.expire(Long.MAX_VALUE);
  }

  private void v4(CaptureFile frame, int at, int end) {
    byte[] bytes = frame.bytes;
    int total = Bytes.u16be(bytes, at + 2);
    // With segmentation offload, Windows leaves the length at zero.
    int wireEnd = total == 0 ? frame.start + frame.original : at + total;
    int protocol = bytes[at + 9];
    var payload =
        new Payload(protocol, bytes, at + (bytes[at] & 15) * 4, Math.min(end, wireEnd), wireEnd);
    Address source = host(bytes, at + 12, false);
    Address target = host(bytes, at + 16, false);
    int place = Bytes.u16be(bytes, at + 6) & 0x3FFF;
    if (place == 0) {
      traffic.accept(segment(source, target, payload, frame.seconds, frame.nanos), 1);
    } else {
      var key = new Fragments.Key(source, target, protocol << 16 | Bytes.u16be(bytes, at + 4));
      fragment(frame, key, payload, (place & 0x1FFF) * 8, (place & 0x2000) == 0);
    }
  }

  private void v6(CaptureFile frame, int at, int end) {
    byte[] bytes = frame.bytes;
    int length = Bytes.u16be(bytes, at + 4);
    int wireEnd = length == 0 ? frame.start + frame.original : at + 40 + length;
    Payload payload =
        new Payload(bytes[at + 6], bytes, at + 40, Math.min(end, wireEnd), wireEnd).afterOptions();
    Address source = host(bytes, at + 8, true);
    Address target = host(bytes, at + 24, true);
    if (payload.protocol != FRAGMENT || payload.end - payload.at < 8) {
      traffic.accept(segment(source, target, payload, frame.seconds, frame.nanos), 1);
      return;
    }
    int place = Bytes.u16be(bytes, payload.at + 2) & 0xFFF9;
    var rest = new Payload(bytes[payload.at], bytes, payload.at + 8, payload.end, wireEnd);
    if (place == 0) {
      traffic.accept(segment(source, target, rest.afterOptions(), frame.seconds, frame.nanos), 1);
    } else {
      var key = new Fragments.Key(source, target, Bytes.i32be(bytes, payload.at + 4));
      fragment(frame, key, rest, place & ~1, (place & 1) == 0);
    }
  }

  private void fragment(
      CaptureFile frame, Fragments.Key key, Payload part, int offset, boolean last) {
    if (part.at > part.end
        || part.protocol != TCP && part.protocol != UDP && part.protocol != DESTINATION_OPTIONS) {
      traffic.foreignFrames++;
      return;
    }
    var piece = new Fragments.Piece(
        part.protocol,
        offset,
        Arrays.copyOfRange(part.bytes, part.at, part.end),
        last && part.end == part.wireEnd);
    Fragments.Datagram whole = fragments.add(key, piece, frame.seconds, frame.nanos);
    if (whole != null) {
      traffic.accept(segment(whole, frame.seconds, frame.nanos), whole.frames);
    }
  }

  private void lost(Fragments.Datagram datagram) {
    traffic.lost(datagram, segment(datagram, datagram.seconds, datagram.nanos));
  }

  private static @Nullable Segment segment(Fragments.Datagram datagram, long seconds, long nanos) {
    byte[] bytes = datagram.start();
    var payload = new Payload(datagram.protocol, bytes, 0, bytes.length, bytes.length);
    return segment(
        datagram.key.source(), datagram.key.target(), payload.afterOptions(), seconds, nanos);
  }

  /** Null for anything but a TCP or UDP segment with whole headers. */
  private static @Nullable Segment segment(
      Address source, Address target, Payload payload, long seconds, long nanos) {
    byte[] bytes = payload.bytes;
    int at = payload.at;
    boolean tcp = payload.protocol == TCP;
    if (!tcp && payload.protocol != UDP || payload.end - at < (tcp ? 20 : 8)) {
      return null;
    }
    int data = at + (tcp ? (bytes[at + 12] >> 4 & 15) * 4 : 8);
    int captured = Math.max(0, payload.end - data);
    return new Segment(
        source.withPort(Bytes.u16be(bytes, at)),
        target.withPort(Bytes.u16be(bytes, at + 2)),
        tcp,
        tcp ? Bytes.i32be(bytes, at + 4) : 0,
        tcp ? Bytes.i32be(bytes, at + 8) : 0,
        tcp ? bytes[at + 13] : 0,
        bytes,
        payload.end - captured,
        payload.end,
        Math.max(0, payload.wireEnd - data - captured),
        seconds,
        nanos);
  }

  private static Address host(byte[] bytes, int at, boolean v6) {
    return new Address(
        v6 ? Bytes.unsigned(bytes, at, 8, true) : 0,
        Bytes.unsigned(bytes, v6 ? at + 8 : at, v6 ? 8 : 4, true),
        v6,
        0);
  }
}
