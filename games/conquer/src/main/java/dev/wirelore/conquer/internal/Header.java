package dev.wirelore.conquer.internal;

import dev.wirelore.core.io.Bytes;

/** A glance at bytes that may be no frame, for weighing guesses and describing damage. It cuts nothing. */
final class Header {
  static final int LENGTH = 4;

  private Header() {}

  static int claimedLength(byte[] bytes, int at) {
    return Bytes.u16le(bytes, at);
  }

  static int claimedId(byte[] bytes, int at) {
    return Bytes.u16le(bytes, at + 2);
  }

  /** Whether a header stands here whose type lies where the game's ids do. */
  static boolean plausible(byte[] bytes, int at, int end) {
    return end - at >= LENGTH
        && claimedLength(bytes, at) >= LENGTH
        && claimedId(bytes, at) > 1000
        && claimedId(bytes, at) < 11_000;
  }

  /** The start of the next plausible message that ends in a footer, or -1. */
  static int nextWithFooter(byte[] bytes, int from, int before, int end) {
    for (int at = from; at < before; at++) {
      if (plausible(bytes, at, end)
          && Footer.at(bytes, at + claimedLength(bytes, at), end) != null) {
        return at;
      }
    }
    return -1;
  }
}
