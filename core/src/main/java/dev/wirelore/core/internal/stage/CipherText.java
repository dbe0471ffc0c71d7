package dev.wirelore.core.internal.stage;

import java.util.BitSet;

/** Tells encrypted bytes from a game's packets, which are full of zeros, text and repeats. */
public final class CipherText {
  /** Fewer bytes than this show nothing. */
  public static final int SHORTEST = 16;

  private static final int SAMPLE = 256;

  private CipherText() {}

  /** Judges by the first 256 bytes. Compressed bytes pass too. */
  public static boolean looksLike(byte[] bytes, int from, int to) {
    int count = Math.min(to - from, SAMPLE);
    int zerosAllowed = 1 + count / 32;
    int high = 0;
    for (int at = from; at < from + count && zerosAllowed >= 0; at++) {
      zerosAllowed -= bytes[at] == 0 ? 1 : 0;
      high += bytes[at] < 0 ? 1 : 0;
    }
    if (count < SHORTEST || zerosAllowed < 0 || high < count / 5 || high > count - count / 5) {
      return false;
    }
    var seen = new BitSet();
    for (int at = from; at < from + count; at++) {
      seen.set(bytes[at] & 0xFF);
    }
    double expected = 256 * (1 - Math.pow(255 / 256.0, count));
    return seen.cardinality() >= expected * 0.8;
  }
}
