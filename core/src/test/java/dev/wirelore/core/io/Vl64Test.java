package dev.wirelore.core.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class Vl64Test {
  @Test
  void negativeNumbersSetBitTwoOfTheFirstByte() {
    assertThat(Vl64.encodeToString(-1)).isEqualTo("M");
  }

  @Test
  void theSmallestIntNeedsAllSixBytes() {
    assertThat(Vl64.encodeToString(Integer.MIN_VALUE)).isEqualTo("t@@@@`");
  }

  @Test
  void numbersAroundEveryPowerOfTwoAndAtRandomSurviveARoundTrip() {
    LongStream edges = IntStream.range(0, 32)
        .mapToLong(bit -> 1L << bit)
        .flatMap(
            power -> LongStream.of(power - 1, power, power + 1, -power - 1, -power, 1 - power));
    assertThat(LongStream.concat(edges, new Random(1).ints(200_000).asLongStream())
            .filter(value -> {
              byte[] bytes = Vl64.encode(value);
              return new WireReader(bytes, 0, bytes.length).vl64() != value;
            }))
        .isEmpty();
  }
}
