package dev.wirelore.scout;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PositionsTest {
  private final Random random = new Random(3);

  private static List<String> positions(int count, IntFunction<long[]> row) {
    return Positions.in(IntStream.range(0, count)
        .mapToObj(row)
        .map(values -> IntStream.range(0, values.length)
            .mapToObj(i -> new Piece("u32", 4 * i, 4, values[i]))
            .toList())
        .toList());
  }

  private long[] step(long[] place) {
    Arrays.setAll(place, axis -> place[axis] + random.nextInt(21) - 10);
    return place;
  }

  @Test
  void aPlayerMayStandStillForLong() {
    long[] place = {500, 500, 500};
    assertThat(positions(1500, i -> i < 1000 ? place : step(place)))
        .containsExactly(
            "the u32 at body offset 0 and the next two move in small steps, like a position");
  }

  @Test
  void entitiesThatMoveInTurnAreToldApartByTheirIds() {
    long[][] places = {{100, 9000}, {3000, 500}, {6000, 7000}, {9000, 3000}};
    assertThat(positions(200, i -> {
          int entity = random.nextInt(places.length);
          step(places[entity]);
          return new long[] {70_001 + entity, places[entity][0], places[entity][1]};
        }))
        .singleElement()
        .asString()
        .startsWith("the u32 at body offset 4 and the next move")
        .contains("for each value of the u32 at body offset 0");
  }

  @Test
  void countersAreNoPosition() {
    assertThat(positions(300, i -> new long[] {i % 100, 40L * i + random.nextInt(9)}))
        .isEmpty();
  }

  @Test
  void numbersThatAreMostlySmallAreNoPosition() {
    IntFunction<long[]> skewed =
        i -> random.longs(6, 0, 16).map(bits -> 1L << bits).toArray();
    for (int trial = 0; trial < 50; trial++) {
      assertThat(positions(40, skewed)).isEmpty();
    }
  }
}
