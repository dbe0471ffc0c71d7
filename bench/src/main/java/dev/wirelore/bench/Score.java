package dev.wirelore.bench;

import java.util.Locale;
import java.util.Set;

/** Field boundaries, pooled over packets. Offset 0 is no boundary. */
final class Score {
  private long right;
  private long guessed;
  private long wanted;
  private long packets;
  private long exact;

  void add(Set<Integer> truth, Set<Integer> guess, boolean exactlyRight) {
    right += guess.stream().filter(at -> at > 0 && truth.contains(at)).count();
    guessed += guess.stream().filter(at -> at > 0).count();
    wanted += truth.stream().filter(at -> at > 0).count();
    packets++;
    exact += exactlyRight ? 1 : 0;
  }

  double f1() {
    return guessed + wanted == 0 ? 1 : 2.0 * right / (guessed + wanted);
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "P %.3f  R %.3f  F1 %.3f  exact %5.1f%%",
        guessed == 0 ? 1 : (double) right / guessed,
        wanted == 0 ? 1 : (double) right / wanted,
        f1(),
        100.0 * exact / packets);
  }
}
