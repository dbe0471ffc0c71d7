package dev.wirelore.habbo.internal;

import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.stage.Seeker;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.Bytes;
import java.util.function.BooleanSupplier;

/**
 * Finds the next frame by its look alone, since the release, and so the layouts, are not known yet.
 *
 * @param startMissing whether the capture starts mid-stream
 */
record HabboSeeker(HabboCutter cutter, BooleanSupplier startMissing) implements Seeker {
  private static final int SURE_RUN = 3;

  @Override
  public int next(byte[] bytes, int from, int end, long skipped) {
    if (cutter.closes()) {
      int close = Bytes.indexOf(bytes, from, end, ShockwaveFraming.END);
      // Few bodies hold '@' before a letter, so that much of a header is believed at the very
      // start.
      boolean first = skipped == 0 && startMissing.getAsBoolean();
      return first
              && close > from + 1
              && bytes[from] == '@'
              && B64.isValid(bytes, from, ShockwaveFraming.ID)
          ? from
          : close < 0 ? -1 : close + 1;
    }
    for (int start = from; start < end - 1; start++) {
      int at = start;
      int run = 0;
      while (run < SURE_RUN
          && at < end - 1
          && isShort(bytes, at)
          && cutter.cut(bytes, at, end) instanceof Cut.Frame frame) {
        at += frame.length();
        run++;
      }
      if (at == end || run == SURE_RUN) {
        return start;
      }
    }
    return -1;
  }

  /** Whether the length's first two bytes are those of a usual message. */
  private boolean isShort(byte[] bytes, int at) {
    return cutter.flash()
        ? bytes[at] == 0 && bytes[at + 1] <= 0
        : bytes[at] == '@' && bytes[at + 1] <= 'O';
  }

  @Override
  public int window() {
    return 2048;
  }
}
