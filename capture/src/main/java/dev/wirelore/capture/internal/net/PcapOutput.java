package dev.wirelore.capture.internal.net;

import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Writes segments as a pcap file of Ethernet and IPv4, with times in nanoseconds. */
final class PcapOutput {
  static final int LONGEST_DATAGRAM = 65_507;
  private static final int SNAP_LENGTH = 262_144;
  private static final int RECORD = 16;
  private static final int ETHERNET = 14;
  private static final int IP = 20;

  /** With the largest window, a stream of one side alone never fills it. */
  private static final int WINDOW_SCALE_OPTION = 0x0103_030E;

  private final Consumer<byte[]> out;

  PcapOutput(Consumer<byte[]> out) {
    this.out = out;
    out.accept(ByteBuffer.allocate(24)
        .putInt(CaptureFile.PCAP_NANOS)
        .putShort((short) 2)
        .putShort((short) 4)
        .putLong(0)
        .putInt(SNAP_LENGTH)
        .putInt(1)
        .array());
  }

  void write(Segment segment) {
    int header = !segment.tcp() ? 8 : segment.has(Segment.SYN) ? 24 : 20;
    int carried = header + segment.length();
    int length = ETHERNET + IP + carried;
    int source = (int) segment.source().low();
    int target = (int) segment.target().low();
    byte protocol = (byte) (segment.tcp() ? 6 : 17);
    ByteBuffer frame = ByteBuffer.allocate(RECORD + length);
    frame.putInt((int) segment.seconds()).putInt((int) segment.nanos());
    frame.putInt(length).putInt(length);
    // A locally administered hardware address, made of the host's.
    frame.putShort((short) 0x0200).putInt(target).putShort((short) 0x0200).putInt(source);
    frame.putShort((short) 0x0800);

    int ip = frame.position();
    frame.putShort((short) 0x4500).putShort((short) (IP + carried)).putInt(0x4000);
    frame.put((byte) 64).put(protocol).putShort((short) 0).putInt(source).putInt(target);
    frame.putShort(ip + 10, checksum(frame, ip, 0));

    frame.putShort((short) segment.source().port()).putShort((short)
        segment.target().port());
    if (segment.tcp()) {
      frame.putInt(segment.sequence()).putInt(segment.acknowledged());
      frame
          .put((byte) (header << 2))
          .put((byte) segment.flags())
          .putShort((short) -1)
          .putInt(0);
      if (segment.has(Segment.SYN)) {
        frame.putInt(WINDOW_SCALE_OPTION);
      }
    } else {
      frame.putShort((short) carried).putShort((short) 0);
    }
    frame.put(segment.bytes(), segment.from(), segment.length());
    // The sum starts at the two addresses, which with protocol and length are the pseudo-header.
    short sum = checksum(frame, ip + 12, protocol + carried);
    frame.putShort(ip + IP + (segment.tcp() ? 16 : 6), sum == 0 && !segment.tcp() ? -1 : sum);
    out.accept(frame.array());
  }

  /** RFC 1071, over what has been put since {@code from}. */
  private static short checksum(ByteBuffer frame, int from, long start) {
    long sum = start;
    for (int at = from; at < frame.position(); at++) {
      sum += (long) (frame.get(at) & 0xFF) << ((at - from) % 2 == 0 ? 8 : 0);
    }
    while (sum > 0xFFFF) {
      sum = (sum & 0xFFFF) + (sum >>> 16);
    }
    return (short) ~sum;
  }
}
