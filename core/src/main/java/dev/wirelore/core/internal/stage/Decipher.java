package dev.wirelore.core.internal.stage;

/** The stage that decrypts one direction. It keeps its position in the stream. */
public interface Decipher {
  /** Decrypts in place. Returns where the plain bytes end: before {@code to} if the cipher sends text. */
  int open(byte[] bytes, int from, int to);

  /** Moves on past bytes that were not captured. */
  void skip(long missing);

  /** How many of the next bytes will come out wrong, because of the latest {@link #skip}. */
  default int garbled() {
    return 0;
  }
}
