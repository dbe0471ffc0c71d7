package dev.wirelore.analysis.redact;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NumberingTest {
  private static int[] numbers(Numbering numbering, int count) {
    return IntStream.range(0, count).map(i -> numbering.of("name" + i)).toArray();
  }

  @Test
  void textsKeepTheirNumbersWhileTheTablesGrow() {
    var numbering = new Numbering(20_000);
    int[] inOrder = IntStream.rangeClosed(1, 20_000).toArray();
    assertThat(numbers(numbering, 20_000)).isEqualTo(inOrder);
    assertThat(numbers(numbering, 20_000)).isEqualTo(inOrder);
  }

  @Test
  void pastItsCapacityATextStillHasOneNumber() {
    var numbering = new Numbering(2);
    int[] first = numbers(numbering, 5);
    assertThat(first).startsWith(1, 2).doesNotHaveDuplicates().isEqualTo(numbers(numbering, 5));
    assertThat(first[4]).isBetween(100_000_000, 999_999_999);
  }
}
