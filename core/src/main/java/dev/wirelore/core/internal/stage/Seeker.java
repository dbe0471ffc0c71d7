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

  /** Asked instead of {@link #next} when no more bytes will come. */
  default int last(byte[] bytes, int from, int end, long skipped) {
    return next(bytes, from, end, skipped);
  }

  /** The first bytes of this search are garbled, so no frame may include them. */
  default void distrust(long bytes) {}

  /** How many of the last bytes it must be shown again, after it has found nothing. */
  default int window() {
    return 4096;
  }

  /** A new search begins. */
  default void restart() {}
}
