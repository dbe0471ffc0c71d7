package dev.wirelore.scout.frames;

import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * One datagram, or bytes that one side of a connection sent without a gap.
 *
 * @param opens whether its first byte is the first that this side sent
 * @param ends where each of its segments ended, in order; the last is its length
 * @param arrivals each segment's place among all of the capture
 * @param turns those ends after which the other side spoke, or nothing more was sent
 */
record Stretch(
    int connection, boolean opens, byte[] bytes, int[] ends, int[] arrivals, int[] turns) {
  /** A segment of this size may end only because it was full. */
  static final int FULL_SEGMENT = 512;

  /** The same, with only the turns after segments of these sizes. */
  Stretch withTurnsAfter(IntPredicate sizes) {
    int[] kept = Arrays.stream(turns)
        .filter(end -> sizes.test(size(Arrays.binarySearch(ends, end))))
        .toArray();
    return new Stretch(connection, opens, bytes, ends, arrivals, kept);
  }

  Stretch withLastTurnOnly() {
    int[] kept = Arrays.stream(turns).filter(end -> end == bytes.length).toArray();
    return new Stretch(connection, opens, bytes, ends, arrivals, kept);
  }

  boolean isTurn(int segment) {
    return Arrays.binarySearch(turns, ends[segment]) >= 0;
  }

  int start(int segment) {
    return segment == 0 ? 0 : ends[segment - 1];
  }

  int size(int segment) {
    return ends[segment] - start(segment);
  }
}
