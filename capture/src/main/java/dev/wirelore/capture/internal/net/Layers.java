package dev.wirelore.capture.internal.net;

import dev.wirelore.core.io.Bytes;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Peels the link and IP layers off a frame. */
final class Layers {
  private static final int NULL = 0;
  private static final int ETHERNET = 1;
  private static final int LOOP = 108;
  private static final int COOKED = 113;
  private static final int COOKED_2 = 276;
  private static final Set<Integer> RAW = Set.of(12, 14, 101, 228, 229);
  private static final int TCP = 6;
  private static final int UDP = 17;

  private Layers() {}

  static boolean knows(int linkType) {
    return linkType == ETHERNET
        || linkType == NULL
        || linkType == LOOP
        || linkType == COOKED
        || linkType == COOKED_2
        || RAW.contains(linkType);
  }

  /** Null for anything but a TCP or UDP segment with whole headers. */
  static @Nullable Segment peel(CaptureFile frame) {
    int end = frame.start + frame.captured;
    int at = ipStart(frame.linkType, frame.bytes, frame.start, end);
    if (at < 0 || end - at < 20) {
      return null;
    }
    int version = frame.bytes[at] >> 4;
    return version == 4
        ? v4(frame, at, end)
        : version == 6 && end - at >= 40 ? v6(frame, at, end) : null;
  }

  private static int ipStart(int linkType, byte[] bytes, int start, int end) {
    if (linkType != ETHERNET && linkType != COOKED && linkType != COOKED_2) {
      return linkType == NULL || linkType == LOOP ? start + 4 : RAW.contains(linkType) ? start : -1;
    }
    int typeAt = start + (linkType == ETHERNET ? 12 : linkType == COOKED ? 14 : 0);
    for (int next = linkType == COOKED_2 ? start + 20 : typeAt + 2;
        next <= end;
        typeAt = next + 2, next += 4) {
      int type = Bytes.u16be(bytes, typeAt);
      if (type != 0x8100 && type != 0x88A8 && type != 0x9100) {
        return type == 0x0800 || type == 0x86DD ? next : -1;
      }
    }
    return -1;
  }

  private static @Nullable Segment v4(CaptureFile frame, int at, int end) {
    byte[] bytes = frame.bytes;
    int total = Bytes.u16be(bytes, at + 2);
    boolean fragment = (Bytes.u16be(bytes, at + 6) & 0x3FFF) != 0;
    // With segmentation offload, Windows leaves the length at zero.
    int wireEnd = total == 0 ? frame.start + frame.original : at + total;
    return fragment
        ? null
        : transport(
            frame,
            bytes[at + 9],
            at + (bytes[at] & 15) * 4,
            Math.min(end, wireEnd),
            wireEnd,
            at + 12,
            false);
  }

  private static @Nullable Segment v6(CaptureFile frame, int at, int end) {
    byte[] bytes = frame.bytes;
    int length = Bytes.u16be(bytes, at + 4);
    int wireEnd = length == 0 ? frame.start + frame.original : at + 40 + length;
    int protocol = bytes[at + 6];
    int next = at + 40;
    // Hop-by-hop, routing and destination options.
    while ((protocol == 0 || protocol == 43 || protocol == 60) && next + 2 <= end) {
      protocol = bytes[next];
      next += 8 + (bytes[next + 1] & 0xFF) * 8;
    }
    return transport(frame, protocol, next, Math.min(end, wireEnd), wireEnd, at + 8, true);
  }

  private static @Nullable Segment transport(
      CaptureFile frame, int protocol, int at, int end, int wireEnd, int addresses, boolean v6) {
    byte[] bytes = frame.bytes;
    boolean tcp = protocol == TCP;
    if (!tcp && protocol != UDP || end - at < (tcp ? 20 : 8)) {
      return null;
    }
    int payload = at + (tcp ? (bytes[at + 12] >> 4 & 15) * 4 : 8);
    int to = Math.max(0, end - payload);
    return new Segment(
        address(bytes, addresses, v6, at),
        address(bytes, addresses + (v6 ? 16 : 4), v6, at + 2),
        tcp,
        tcp ? Bytes.i32be(bytes, at + 4) : 0,
        tcp ? Bytes.i32be(bytes, at + 8) : 0,
        tcp ? bytes[at + 13] : 0,
        bytes,
        end - to,
        end,
        Math.max(0, wireEnd - payload - to),
        frame.seconds,
        frame.nanos);
  }

  private static Address address(byte[] bytes, int at, boolean v6, int portAt) {
    return new Address(
        v6 ? Bytes.unsigned(bytes, at, 8, true) : 0,
        Bytes.unsigned(bytes, v6 ? at + 8 : at, v6 ? 8 : 4, true),
        v6,
        Bytes.u16be(bytes, portAt));
  }
}
