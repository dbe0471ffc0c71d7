package dev.wirelore.scout;

import dev.wirelore.core.internal.bundle.Resources;

/**
 * How surprising bytes are as text, in bits. Letters are predicted from the three before them, with
 * counts from the words of SCOWL (the wamerican list); the rest are round figures for typed text.
 */
final class TextModel {
  private static final int LETTERS = 27;
  private static final float[] LETTER_BITS = letterBits();
  private static final int START = 0;
  private static final int LOWER = 1;
  private static final int UPPER = 2;
  private static final int DIGIT = 3;
  private static final int SPACE = 4;
  private static final int MARK = 5;
  private static final int CAPITALS = 6;
  /** From each context to: the end, a small letter, a capital, a digit, a space, a mark. */
  private static final double[][] NEXT = {
    {0.12, 0.30, 0.33, 0.20, 0.0003, 0.05},
    {0.33, 0.01, 0.08, 0.05, 0.38, 0.15},
    {0.30, 0.01, 0.15, 0.10, 0.30, 0.14},
    {0.14, 0.02, 0.02, 0.60, 0.06, 0.16},
    {0.03, 0.52, 0.25, 0.14, 0.01, 0.05},
    {0.20, 0.24, 0.12, 0.26, 0.06, 0.12},
    {0.36, 0.01, 0.01, 0.12, 0.32, 0.18}
  };

  private TextModel() {}

  static double bits(double probability) {
    return -Math.log(probability) / Math.log(2);
  }

  /** Each order's counts are blended with the next shorter one's, so that no letter is impossible. */
  private static float[] letterBits() {
    double[] longest = new double[LETTERS * LETTERS * LETTERS * LETTERS];
    for (String group :
        Resources.text(TextModel.class.getResourceAsStream("letter-counts.txt")).split("\\s+")) {
      int context = (letter(group.charAt(0)) * LETTERS + letter(group.charAt(1))) * LETTERS
          + letter(group.charAt(2));
      int slot = 0;
      for (char c : group.substring(4).toCharArray()) {
        if (c > '9') {
          slot = context * LETTERS + letter(c);
        } else {
          longest[slot] = longest[slot] * 10 + c - '0';
        }
      }
    }
    double[] shorter = {1.0 / LETTERS};
    for (int size = LETTERS; size <= longest.length; size *= LETTERS) {
      double[] counts = new double[size];
      for (int i = 0; i < longest.length; i++) {
        counts[i % size] += longest[i];
      }
      for (int row = 0; row < size; row += LETTERS) {
        double total = 0;
        for (int i = row; i < row + LETTERS; i++) {
          total += counts[i];
        }
        double blend = 20 + total * 0.15;
        for (int i = row; i < row + LETTERS; i++) {
          counts[i] = (counts[i] + blend * shorter[i % shorter.length]) / (total + blend);
        }
      }
      shorter = counts;
    }
    float[] table = new float[shorter.length];
    for (int i = 0; i < table.length; i++) {
      table[i] = (float) bits(shorter[i]);
    }
    return table;
  }

  private static int letter(int c) {
    return kind(c) == LOWER || kind(c) == UPPER ? c < 0 ? 1 : c & 31 : 0;
  }

  private static int kind(int c) {
    return c >= 'a' && c <= 'z' || c < 0
        ? LOWER
        : c >= 'A' && c <= 'Z' ? UPPER : c >= '0' && c <= '9' ? DIGIT : c == ' ' ? SPACE : MARK;
  }

  /** The bits of the byte at {@code at} in a text that starts at {@code start}; or, if {@code ends}, of its ending there. */
  static double next(byte[] bytes, int start, int at, boolean ends) {
    int before = at > start ? kind(bytes[at - 1]) : START;
    boolean capitals = before == UPPER && at - 1 > start && kind(bytes[at - 2]) == UPPER;
    int kind = ends ? START : kind(bytes[at]);
    double rarity = ends ? 0 : rarity(bytes[at], kind);
    if (before == START && !ends && ",.!?':;)".indexOf(bytes[at]) >= 0) {
      // These marks follow a word, and seldom start a text.
      rarity += 4;
    }
    if (before != LOWER && before != UPPER) {
      return bits(NEXT[before][kind])
          + rarity
          + (kind == LOWER || kind == UPPER ? LETTER_BITS[letter(bytes[at])] : 0);
    }
    int row = context(bytes, start, at) * LETTERS;
    // A run of capitals is often no word, so what the letters predict counts for less there.
    boolean continues = kind == LOWER || kind == UPPER && before == UPPER;
    double letterBits = LETTER_BITS[row + (continues ? letter(bytes[at]) : 0)];
    if (row < LETTERS * LETTERS * LETTERS) {
      // A word list has each word once, but typed text is full of the shortest ones.
      boolean word = row == letter('I') * LETTERS || row == letter('A') * LETTERS;
      double stops = word ? 0.25 : row < LETTERS * LETTERS ? 0.02 : 0.12;
      // The list has every letter as a word, but a text seldom starts with one and goes on.
      rarity += at == start + 1 && !word && !continues && !ends ? 3 : 0;
      letterBits = bits((1 - stops) * Math.pow(2, -letterBits) + (continues ? 0 : stops));
    }
    letterBits = capitals || kind == UPPER && before == UPPER
        ? bits(0.6 * Math.pow(2, -letterBits) + 0.4 * (continues ? 0.025 : 0.35))
        : letterBits;
    if (continues) {
      return letterBits
          + rarity
          + (before == LOWER ? 0 : kind == UPPER ? capitals ? 0.1 : 3.6 : capitals ? 6 : 0.15);
    }
    return letterBits
        + bits(NEXT[capitals ? CAPITALS : before][kind])
        + rarity
        + (kind == UPPER ? LETTER_BITS[letter(bytes[at])] : 0);
  }

  /** The last three letters of the word, where a capital after a small letter starts a new one. */
  private static int context(byte[] bytes, int start, int at) {
    int context = 0;
    for (int back = 1, weight = 1;
        back <= 3 && at - back >= start && letter(bytes[at - back]) != 0;
        back++, weight *= LETTERS) {
      context += letter(bytes[at - back]) * weight;
      if (kind(bytes[at - back]) == UPPER
          && at - back > start
          && kind(bytes[at - back - 1]) == LOWER) {
        break;
      }
    }
    return context;
  }

  private static double rarity(byte c, int kind) {
    if (kind != MARK) {
      return c < 0 ? 8 : kind == DIGIT ? 3.3 : 0;
    }
    return ".,-_:/!\r\t".indexOf(c) >= 0
        ? 3.5
        : "`{|}~^\\@".indexOf(c) >= 0 ? 11 : c == 0x7F ? 18 : c == 0x1E ? 6 : c < ' ' ? 22 : 6;
  }
}
