package dev.wirelore.scout;

import java.util.ArrayList;
import java.util.List;

/**
 * Guesses that an earlier number counts entries of some size. Each predicts the tokens until its count
 * is used up, and gains or loses belief as they come.
 */
final class Lists {
  private static final int LONGEST_ENTRY = 32;
  /** The share of numbers above one that count the entries behind them. */
  private static final double COUNTS = 0.3;
  /** The share of lists with which their body ends. */
  private static final double LAST = 0.5;

  /** A list's entries can differ, so no guess becomes certain. */
  private static final double REGULAR = 0.995;

  private static final double FORGOTTEN = 1e-3;

  private final List<Guess> guesses;
  /** The tokens so far, latest first. */
  private final Token[] earlier = new Token[LONGEST_ENTRY];

  private final double[] votes = new double[Runs.END + 1];
  private double open = 1;

  /** Entries of {@code size} tokens, with so many tokens still to come. */
  record Guess(int size, long left, double belief) {}

  Lists(Step last, int bytesLeft) {
    guesses = new ArrayList<>(last.lists);
    double unclaimed = 1;
    for (Guess guess : guesses) {
      unclaimed -= guess.belief;
    }
    Step step = last;
    for (int size = 1; size <= LONGEST_ENTRY && step.before != null; size++) {
      earlier[size - 1] = step.token;
      step = step.before;
      long left = step.token.canCount() ? (step.value.number() - 1) * size : 0;
      if (left > 0 && left <= bytesLeft) {
        double belief = unclaimed * COUNTS / (2 * size + 2);
        guesses.add(new Guess(size, left, belief));
        unclaimed -= belief;
      }
    }
    for (Guess guess : guesses) {
      double say = guess.left > 0 ? guess.belief : guess.belief * LAST;
      votes[guess.left > 0 ? earlier[guess.size - 1].ordinal() : Runs.END] += say;
      open -= say;
    }
  }

  void refine(double[] odds) {
    for (int next = 0; next < odds.length; next++) {
      odds[next] = open * odds[next] + votes[next];
    }
  }

  /** The guesses that stand once a token has come, given its refined odds. */
  List<Guess> after(Token token, double odds) {
    var standing = new ArrayList<Guess>();
    for (Guess guess : guesses) {
      if (guess.left > 0 && earlier[guess.size - 1] == token && guess.belief / odds > FORGOTTEN) {
        standing.add(new Guess(guess.size, guess.left - 1, guess.belief / odds * REGULAR));
      }
    }
    return standing;
  }
}
