package dev.wirelore.core.internal.stage;

/** The stage that finds the next frame after a gap or damage. */
@FunctionalInterface
public interface Seeker {
  /** For a stream whose frames cannot be found again. */
  Seeker NEVER = (bytes, from, end, skipped) -> -1;

  /**
   * Where a frame surely starts, or -1. It is asked again, with more bytes, until it finds one.
   *
   * @param skipped how many bytes before {@code from} this search has given up
   */
  int next(byte[] bytes, int from, int end, long skipped);

  /** How many of the last bytes it must be shown again, after it has found nothing. */
  default int window() {
    return 4096;
  }

  /** A new search begins. */
  default void restart() {}
}
