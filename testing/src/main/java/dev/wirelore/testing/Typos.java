package dev.wirelore.testing;

import java.util.Random;

/** Spoils lines of text at random, to compare a fast path with the plain one beside it. */
public final class Typos {
  private Typos() {}

  /** The line with up to three changes: cut off, or a character lost, added or replaced. */
  public static String in(String line, String alphabet, Random random) {
    var text = new StringBuilder(line);
    for (int left = random.nextInt(4); left > 0 && !text.isEmpty(); left--) {
      int at = random.nextInt(text.length());
      char typo = alphabet.charAt(random.nextInt(alphabet.length()));
      switch (random.nextInt(6)) {
        case 0 -> text.setLength(at);
        case 1 -> text.deleteCharAt(at);
        case 2 -> text.insert(at, typo);
        default -> text.setCharAt(at, typo);
      }
    }
    return text.toString();
  }
}
