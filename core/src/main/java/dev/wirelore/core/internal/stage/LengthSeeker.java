package dev.wirelore.core.internal.stage;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.internal.frame.Cut;
import java.util.function.Predicate;

/**
 * Finds frames that have nothing but a length to show where they end, while the patch is unknown.
 *
 * <p>A run of frames is believed if it is long, or ends just where the bytes do. Its start may still be
 * false, since a number in a body can pass for a length and lead to a true boundary. So the first frame
 * counts only if it starts the search or its layout fits, and none does that has a rival inside it.
 *
 * @param fits whether a layout reads exactly the whole of a packet
 */
public record LengthSeeker(Cutter cutter, Look look, Predicate<Packet> fits) implements Seeker {
  private static final int LONG_RUN = 4;
  private static final int LONGEST_RIVAL = 16;

  /** Whether the bytes at a place look like the header of a usual message. */
  @FunctionalInterface
  public interface Look {
    boolean likeHeader(byte[] bytes, int at, int end);
  }

  @Override
  public int next(byte[] bytes, int from, int end, long skipped) {
    return skipped == 0 && isUnfinished(bytes, from, end)
        ? -1
        : search(bytes, from, end, skipped, false);
  }

  @Override
  public int last(byte[] bytes, int from, int end, long skipped) {
    return search(bytes, from, end, skipped, true);
  }

  /** Segments mostly start with a frame, so nothing inside such a one is believed before its end. */
  private boolean isUnfinished(byte[] bytes, int at, int end) {
    return look.likeHeader(bytes, at, end)
        && cutter.cut(bytes, at, end) instanceof Cut.Partial partial
        && partial.atLeast() <= window();
  }

  private int search(byte[] bytes, int from, int end, long skipped, boolean last) {
    for (int start = from; start < end; start++) {
      int at = start;
      int run = 0;
      for (int next; run < LONG_RUN && (next = after(bytes, at, end)) >= 0; run++) {
        at = next;
      }
      if (run < LONG_RUN && at < end) {
        continue;
      }
      boolean edge = start == from && skipped == 0;
      boolean fitting = fitsAt(bytes, start, end);
      if (edge && fitting) {
        return start;
      }
      if (run > 1 || last && (edge || fitting)) {
        int sure = edge || fitting ? start : after(bytes, start, end);
        while (sure < at && hasRival(bytes, sure, end)) {
          sure = after(bytes, sure, end);
        }
        if (sure < at) {
          return sure;
        }
        start = at - 1;
      }
    }
    return -1;
  }

  /** The end of the frame at a place, or -1. */
  private int after(byte[] bytes, int at, int end) {
    return look.likeHeader(bytes, at, end) && cutter.cut(bytes, at, end) instanceof Cut.Frame frame
        ? at + frame.length()
        : -1;
  }

  private boolean fitsAt(byte[] bytes, int at, int end) {
    return cutter.cut(bytes, at, end) instanceof Cut.Frame frame
        && fits.test(cutter.take(frame, bytes, at, Origin.NONE));
  }

  /** Whether frames that start inside the one at {@code start} lead to its end too. */
  private boolean hasRival(byte[] bytes, int start, int end) {
    int target = after(bytes, start, end);
    for (int inner = start + 1; inner < target; inner++) {
      int at = inner;
      for (int run = 0; run < LONGEST_RIVAL && at >= 0 && at < target; run++) {
        at = after(bytes, at, end);
      }
      if (at == target) {
        return true;
      }
    }
    return false;
  }
}
