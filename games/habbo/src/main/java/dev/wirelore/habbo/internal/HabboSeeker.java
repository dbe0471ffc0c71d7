package dev.wirelore.habbo.internal;

import dev.wirelore.core.internal.stage.Seeker;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.Bytes;
import java.util.function.BooleanSupplier;

/**
 * Finds the next message of a Shockwave server, which is the one after a closing byte.
 *
 * @param startMissing whether the capture starts mid-stream
 */
record HabboSeeker(BooleanSupplier startMissing) implements Seeker {
  @Override
  public int next(byte[] bytes, int from, int end, long skipped) {
    int close = Bytes.indexOf(bytes, from, end, ShockwaveFraming.END);
    // Few bodies hold '@' before a letter, so that much of a header is believed at the very start.
    boolean first = skipped == 0 && startMissing.getAsBoolean();
    return first
            && close > from + 1
            && bytes[from] == '@'
            && B64.isValid(bytes, from, ShockwaveFraming.ID)
        ? from
        : close < 0 ? -1 : close + 1;
  }

  @Override
  public int window() {
    return 2048;
  }
}
