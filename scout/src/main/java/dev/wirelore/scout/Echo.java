package dev.wirelore.scout;

/** What followed the same run of tokens earlier in one body, so that a list's entries are split alike. */
final class Echo {
  /** How many tokens back an earlier entry is sought. */
  private static final int LOOK_BACK = 40;
  /** The most that earlier entries are believed about the next token, its value and its shape. */
  private static final double TOKEN_BELIEF = 0.9;

  private static final double VALUE_BELIEF = 0.25;
  private static final double SHAPE_BELIEF = 0.15;

  private final Step last;
  /** The say of each earlier step, latest first. */
  private final double[] weights = new double[LOOK_BACK];

  private final double[] votes = new double[Runs.END];
  private double total;

  Echo(Step last) {
    this.last = last;
    Step follower = last;
    for (int back = 0; back < LOOK_BACK; back++) {
      Step earlier = follower.before;
      if (earlier == null) {
        break;
      }
      int shared = last.past.shared(earlier.past);
      weights[back] =
          shared * shared * shared / (earlier.value.hash() == last.value.hash() ? 32.0 : 64.0);
      votes[follower.token.ordinal()] += weights[back];
      total += weights[back];
      follower = earlier;
    }
  }

  void refine(double[] odds) {
    double belief = Math.min(TOKEN_BELIEF, total / (total + 1));
    for (int next = 0; next < Runs.END && total > 0; next++) {
      odds[next] += belief * (votes[next] / total * (1 - odds[Runs.END]) - odds[next]);
    }
  }

  /** The bits of the next token's value. */
  double valueBits(Token token, Value value) {
    double same = 0;
    double alike = 0;
    Step follower = last;
    for (int back = 0; back < LOOK_BACK && follower != null; back++, follower = follower.before) {
      if (follower.token == token && follower.value.shape() == value.shape()) {
        alike += weights[back];
        same += follower.value.hash() == value.hash() ? weights[back] : 0;
      }
    }
    double all = votes[token.ordinal()];
    double open = 1 - (VALUE_BELIEF + SHAPE_BELIEF) * all / (all + 1);
    double unseen =
        value.bits() + TextModel.bits(open + SHAPE_BELIEF * alike / (all + 1) / value.shapeOdds());
    return same == 0
        ? unseen
        : TextModel.bits(VALUE_BELIEF * same / (all + 1) + Math.pow(2, -unseen));
  }
}
