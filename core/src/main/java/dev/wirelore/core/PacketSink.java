package dev.wirelore.core;

/** Where a reader puts what it finds. */
@FunctionalInterface
public interface PacketSink {
  void packet(Packet packet);

  /** Some input could not be read, and no packet stands for it. */
  default void problem(Origin origin, String message) {}

  /** Something the user should know that is no fault of the input. */
  default void note(String message) {}

  /** No more input is ready just now: whatever is held back should be shown. */
  default void flush() {}

  /** How far the reader has come in a file of known size. */
  default void progress(long bytesRead, long size) {}
}
