package dev.wirelore.core.internal.engine;

/** Finds the end of a frame's body that only its message's layout gives. */
@FunctionalInterface
public interface BodyMeasure {
  /** The body's length. It may be more than there is. */
  long length(byte[] bytes, int from, int to);
}
