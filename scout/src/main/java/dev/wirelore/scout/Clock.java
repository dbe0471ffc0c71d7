package dev.wirelore.scout;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Recognises dates in the common units. */
final class Clock {
  private static final double YEAR_2001 = 978_307_200;
  private static final double YEAR_2050 = 2_524_608_000.0;
  private static final double YEAR = 365 * 86_400;

  private static final Scale SECONDS = new Scale("Unix seconds", 1, 0);
  private static final List<Scale> SCALES = List.of(
      new Scale("Unix milliseconds", 1e3, 0),
      new Scale("Unix microseconds", 1e6, 0),
      new Scale("Unix nanoseconds", 1e9, 0),
      new Scale("Windows FILETIME", 1e7, 11_644_473_600.0),
      new Scale(".NET ticks", 1e7, 62_135_596_800.0),
      new Scale("NTP's fixed point", 0x1p32, 2_208_988_800.0));

  private record Scale(String name, double ticksPerSecond, double secondsBefore1970) {
    double seconds(long ticks) {
      return (ticks < 0 ? ticks + 0x1p64 : ticks) / ticksPerSecond - secondsBefore1970;
    }

    boolean isRecent(long ticks) {
      return seconds(ticks) > YEAR_2001 && seconds(ticks) < YEAR_2050;
    }
  }

  private Clock() {}

  /** The bits of evidence that a number of 4 or 8 bytes is a recent date: more where few numbers are. */
  static double dateBits(long value, int size) {
    for (Scale scale : size == 4 ? List.of(SECONDS) : SCALES) {
      if (scale.isRecent(value)) {
        return Math.min(16, size * 8 - Tally.log2((YEAR_2050 - YEAR_2001) * scale.ticksPerSecond));
      }
    }
    return 0;
  }

  /** Says which dates 64-bit values would be, if all but the zeros fall within one recent year. */
  static Optional<String> asDates(long[] values) {
    long[] set = Arrays.stream(values).filter(value -> value != 0).distinct().toArray();
    return SCALES.stream()
        .filter(scale -> set.length >= Proposal.ENOUGH_SAMPLES
            && Arrays.stream(set)
                .allMatch(ticks -> scale.isRecent(ticks)
                    && Math.abs(scale.seconds(ticks) - scale.seconds(set[0])) < YEAR / 2))
        .map(scale -> "sensible as a time in " + scale.name + ", such as "
            + Instant.ofEpochSecond((long) scale.seconds(set[0])))
        .findFirst();
  }
}
