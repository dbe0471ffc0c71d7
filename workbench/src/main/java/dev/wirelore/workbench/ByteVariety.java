package dev.wirelore.workbench;

import dev.wirelore.core.Packet;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Which values each byte of a message's body has taken. */
final class ByteVariety {
  private static final int MOST_BYTES = 8192;

  /** A set of 256 bits for each offset. */
  private long[] seen = {};

  private int[] packets = {};
  private int longest;

  void add(Packet packet) {
    int length = packet.bodyEnd() - packet.bodyStart();
    longest = Math.max(longest, length);
    int width = Math.min(length, MOST_BYTES);
    if (width > packets.length) {
      packets = Arrays.copyOf(packets, width);
      seen = Arrays.copyOf(seen, width * 4);
    }
    byte[] bytes = packet.bytes();
    for (int at = 0; at < width; at++) {
      int value = bytes[packet.bodyStart() + at] & 0xFF;
      seen[at * 4 + value / 64] |= 1L << value % 64;
      packets[at]++;
    }
  }

  /** For each offset, how many different values it had. */
  List<Integer> distinct() {
    return IntStream.range(0, packets.length)
        .mapToObj(at ->
            Arrays.stream(seen, at * 4, at * 4 + 4).mapToInt(Long::bitCount).sum())
        .toList();
  }

  /** For each offset, how many packets reach it. */
  List<Integer> reached() {
    return Arrays.stream(packets).boxed().toList();
  }

  /** The length of the longest body, which may go on past the offsets that are watched. */
  int longest() {
    return longest;
  }
}
