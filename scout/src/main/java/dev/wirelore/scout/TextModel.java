package dev.wirelore.scout;

/** How surprising the stretches of one body are as text. A text keeps to one style, but to any. */
final class TextModel {
  private final byte[] body;
  /** For each style, the bits of the body up to each place. */
  private final double[][] sums;

  TextModel(byte[] body) {
    this.body = body;
    sums = new double[TextStyle.ALL.size()][body.length + 1];
    for (int style = 0; style < sums.length; style++) {
      for (int at = 0; at < body.length; at++) {
        sums[style][at + 1] = sums[style][at] + TextStyle.ALL.get(style).next(body, 0, at);
      }
    }
  }

  static double bits(double probability) {
    return -Math.log(probability) / Math.log(2);
  }

  /** The bits of one of two exclusive events. */
  static double either(double first, double second) {
    return Math.min(first, second) + bits(1 + Math.pow(2, -Math.abs(first - second)));
  }

  /** The bits of a text that is known not to be empty. */
  double bits(int from, int to) {
    int settled = Math.min(to, from + TextStyle.CONTEXT);
    double mixed = Double.POSITIVE_INFINITY;
    for (int index = 0; index < sums.length; index++) {
      TextStyle style = TextStyle.ALL.get(index);
      double bits = bits(style.share) + style.ends(body, from, to);
      for (int at = from; at < settled; at++) {
        bits += style.next(body, from, at);
      }
      bits += sums[index][to] - sums[index][settled];
      mixed = either(mixed, bits);
    }
    return mixed;
  }
}
