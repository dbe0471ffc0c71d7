package dev.wirelore.scout.frames;

import java.util.Arrays;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Finds the size of frames that all have one, from how their bytes recur. */
final class Period {
  private static final int LONGEST = 1024;
  private static final int LEAST_FRAMES = 16;
  private static final int BYTES_COMPARED = 4000;

  /** Multiples of the period do as well as it does, give or take this. */
  private static final double CHANCE = 0.05;

  /** Its neighbours show how often bytes are equal anyhow. */
  private static final double LEAST_LEAD = 0.25;

  private Period() {}

  static OptionalInt of(byte[] bytes) {
    double[] shares = IntStream.rangeClosed(0, Math.min(LONGEST, bytes.length / LEAST_FRAMES))
        .mapToDouble(size -> size == 0 ? 0 : shareLikeTheFirstFrame(bytes, size))
        .toArray();
    double best = Arrays.stream(shares).max().orElse(0);
    return IntStream.range(2, shares.length)
        .filter(
            size -> shares[size] >= best - CHANCE && shares[size] >= shares[size - 1] + LEAST_LEAD)
        .findFirst();
  }

  /** One frame of another size anywhere puts all later ones out of step with the first. */
  private static double shareLikeTheFirstFrame(byte[] bytes, int size) {
    int frames = bytes.length / size;
    int compared = Math.min(frames - 1, BYTES_COMPARED / size + 1);
    return IntStream.rangeClosed(1, compared)
        .map(i -> (int) ((frames - 1L) * i / compared) * size)
        .mapToDouble(at ->
            IntStream.range(0, size).filter(i -> bytes[at + i] == bytes[i]).count() / (double) size)
        .average()
        .orElse(0);
  }
}
