package dev.wirelore.core.internal.stage;

import dev.wirelore.core.internal.frame.Cut;

/** Says when an unfinished frame is worth another try, so that one in small pieces takes linear time. */
public final class Patience {
  /** A frame that does not tell its length is read from its start each time. */
  private static final int EAGER_TRIES = 1024;

  private int needed;
  private int worthwhile;
  private int tries;

  /** Notes that {@code present} bytes were too few. */
  public void waitFor(Cut.Partial partial, int present) {
    needed = partial.atLeast();
    worthwhile = ++tries > EAGER_TRIES ? Math.max(needed, present + present / 16) : needed;
  }

  /** The fewest bytes that can hold the frame. */
  public int needed() {
    return needed;
  }

  /** An {@code urgent} frame must be found as soon as it is whole. */
  public boolean worthTrying(int present, boolean urgent) {
    return present >= (urgent ? needed : worthwhile);
  }

  /** Another frame is next, or the same bytes are to be read in another way. */
  public void reset() {
    needed = 0;
    worthwhile = 0;
    tries = 0;
  }
}
