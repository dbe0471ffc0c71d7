package dev.wirelore.scout;

/**
 * What a token holds, and how surprising that is with nothing else known.
 *
 * @param hash the same for equal bytes, in any body
 * @param number 0 unless it is a whole number
 * @param shape what the values of one field tend to share: a number's size, or how a text starts
 * @param shapeOdds the share of all values of the token that have this shape
 */
record Value(long hash, long number, int shape, double shapeOdds, double bits) {
  /** How common numbers are by their count of bits: 0, 1, 2 to 3, 4 to 7, and so on. Larger ones thin out slowly. */
  private static final double[] SMALL = {0.23, 0.16, 0.13, 0.1, 0.07, 0.05, 0.03, 0.03};

  /** The share of texts that are empty. */
  private static final double EMPTY = 0.12;

  static Value ofNumber(long hash, long number) {
    int size = Long.SIZE - Long.numberOfLeadingZeros(Math.abs(number));
    // These two stand for "none" and "no limit".
    if (number == -1 || number == Integer.MAX_VALUE) {
      double odds = number == -1 ? 0.03 : 0.001;
      return new Value(hash, number, number == -1 ? -1 : Long.SIZE, odds, TextModel.bits(odds));
    }
    double odds = (size < SMALL.length ? SMALL[size] : 0.02 * Math.pow(0.9, size - SMALL.length))
        * (number < 0 ? 0.004 : 1);
    return new Value(
        hash,
        number,
        Long.signum(number) * size,
        odds,
        TextModel.bits(odds) + Math.max(0, size - 1));
  }

  static Value ofEmptyText(long hash) {
    return new Value(hash, 0, 0, EMPTY, TextModel.bits(EMPTY));
  }

  static Value ofText(long hash, byte first, double bits) {
    boolean capital = first >= 'A' && first <= 'Z';
    boolean small = first >= 'a' && first <= 'z';
    boolean digit = first >= '0' && first <= '9';
    return new Value(
        hash,
        0,
        capital ? 1 : small ? 2 : digit ? 3 : 4,
        (capital || small ? 0.4 : digit ? 0.14 : 0.06) * (1 - EMPTY),
        bits + TextModel.bits(1 - EMPTY));
  }

  /** A value of a token whose values are all of one shape. */
  static Value plain(long hash, double bits) {
    return new Value(hash, 0, 0, 1, bits);
  }
}
