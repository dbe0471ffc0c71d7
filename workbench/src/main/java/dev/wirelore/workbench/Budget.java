package dev.wirelore.workbench;

/** How long one request may read packets. The page shows what was read by then, and asks again. */
final class Budget {
  private final long started = System.nanoTime();
  private final long nanos;
  private int steps;
  private boolean spent;

  Budget(int millis) {
    nanos = millis * 1_000_000L;
  }

  /** The first steps are always allowed, so that every request gets further. */
  boolean allowsStep() {
    spent |= ++steps % 256 == 0 && System.nanoTime() - started > nanos;
    return !spent;
  }
}
