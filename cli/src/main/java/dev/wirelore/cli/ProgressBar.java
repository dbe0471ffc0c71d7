package dev.wirelore.cli;

import java.io.PrintWriter;

/** A bar on the terminal while a long file is read. */
final class ProgressBar {
  private static final long FIRST_DRAW_NANOS = 700_000_000;
  private static final long REDRAW_NANOS = 100_000_000;
  private static final int WIDTH = 30;
  private final PrintWriter err;
  private final boolean sharesScreen;
  private boolean enabled;
  private boolean drawn;
  private long nextDraw = System.nanoTime() + FIRST_DRAW_NANOS;

  ProgressBar(PrintWriter err, boolean enabled, boolean sharesScreen) {
    this.err = err;
    this.enabled = enabled;
    this.sharesScreen = sharesScreen;
  }

  /** For commands that print as they read: the bar would tear their output if both went to the screen. */
  void yieldToOutput() {
    enabled &= !sharesScreen;
  }

  void show(long done, long total) {
    if (enabled && total > 0 && System.nanoTime() - nextDraw >= 0) {
      nextDraw = System.nanoTime() + REDRAW_NANOS;
      int filled = (int) (Math.min(done, total) * WIDTH / total);
      err.print("\r[" + "#".repeat(filled) + " ".repeat(WIDTH - filled) + "] " + (done >> 20)
          + " of " + (total >> 20) + " MiB");
      err.flush();
      drawn = true;
    }
  }

  void clear() {
    if (drawn) {
      err.print("\r" + " ".repeat(WIDTH + 24) + "\r");
      err.flush();
    }
    drawn = false;
  }
}
