package dev.wirelore.scout;

import dev.wirelore.core.internal.bundle.Resources;
import java.util.Arrays;
import java.util.List;

/**
 * How likely each column is to be each byte of each {@link Shape}, by a small convolutional network
 * over the {@link Traits}. {@code bench/binary/train} makes its weights.
 */
final class Tagger {
  private static final List<Layer> LAYERS = Resources.text(
          Tagger.class.getResourceAsStream("tagger-weights.txt"))
      .lines()
      .map(Layer::parse)
      .toList();

  private final double[][] scores;
  private final double[][] logChances;

  /** The numbers are the biases, then the weights by tap, input and output. */
  private record Layer(int outputs, int taps, int step, double[] numbers) {
    static Layer parse(String line) {
      int[] all = Arrays.stream(line.split(" ")).mapToInt(Integer::parseInt).toArray();
      return new Layer(
          all[0],
          all[1],
          all[2],
          Arrays.stream(all, 3, all.length)
              .mapToDouble(number -> number / 1000.0)
              .toArray());
    }

    double[] apply(double[][] columns, int at) {
      double[] sums = Arrays.copyOf(numbers, outputs);
      int inputs = columns[at].length;
      for (int tap = 0; tap < taps; tap++) {
        int from = at + (tap - taps / 2) * step;
        for (int input = 0; input < inputs && from >= 0 && from < columns.length; input++) {
          int weights = (1 + tap * inputs + input) * outputs;
          for (int output = 0; output < outputs; output++) {
            sums[output] += columns[from][input] * numbers[weights + output];
          }
        }
      }
      return sums;
    }
  }

  Tagger(Columns columns, int origin) {
    double[][] state = Traits.of(columns, origin);
    for (int depth = 0; depth < LAYERS.size(); depth++) {
      double[][] next = new double[state.length][];
      for (int at = 0; at < state.length; at++) {
        next[at] = LAYERS.get(depth).apply(state, at);
        for (int i = 0; i < next[at].length && depth < LAYERS.size() - 1; i++) {
          next[at][i] = Math.max(0, next[at][i]) + (depth == 0 ? 0 : state[at][i]);
        }
      }
      state = next;
    }
    scores = state;
    logChances = Arrays.stream(scores).map(Tagger::logSoftmax).toArray(double[][]::new);
  }

  /** The last score is of the byte order, not of a tag. */
  private static double[] logSoftmax(double[] scores) {
    double sum =
        Math.log(Arrays.stream(scores, 0, scores.length - 1).map(Math::exp).sum());
    return Arrays.stream(scores, 0, scores.length - 1).map(score -> score - sum).toArray();
  }

  /** {@code at} counts in the order of the traits. */
  double logChance(int at, int tag) {
    return logChances[at][tag];
  }

  /** Higher for the byte order that is right. */
  double orderScore() {
    return Arrays.stream(scores)
        .mapToDouble(column -> column[column.length - 1])
        .sum();
  }
}
