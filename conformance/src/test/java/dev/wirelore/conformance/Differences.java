package dev.wirelore.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where a target disagrees. Only the first for each layout is kept, as the others mostly repeat it. */
final class Differences {
  private final Map<String, String> found = new LinkedHashMap<>();
  private int compared;

  void compare(Sample sample, String what, @Nullable Object expected, @Nullable Object actual) {
    compared++;
    if (!Objects.equals(expected, actual)) {
      add(sample, what + ": expected " + expected + " but got " + actual);
    }
  }

  void compareBytes(Sample sample, String what, byte[] expected, byte[] actual) {
    compare(
        sample,
        what + ", from offset " + Arrays.mismatch(expected, actual),
        HexFormat.of().formatHex(expected),
        HexFormat.of().formatHex(actual));
  }

  void add(Sample sample, String difference) {
    found.putIfAbsent(
        sample.source(),
        "%s%n  body %s%s from the %s, of%n%s"
            .formatted(
                difference,
                HexFormat.of().formatHex(sample.body()),
                sample.meant() == null ? " (cut short)" : "",
                sample.layout().sender(),
                sample.source().indent(4)));
  }

  void assertNone(int leastCompared) {
    // The shortest layouts are the easiest to learn from.
    assertThat(found.size())
        .withFailMessage(() -> found.size() + " layouts differ:\n"
            + found.values().stream()
                .sorted(Comparator.comparingInt(String::length))
                .limit(Integer.getInteger("wirelore.differences", 10))
                .collect(Collectors.joining("\n")))
        .isZero();
    assertThat(compared).as("comparisons").isGreaterThanOrEqualTo(leastCompared);
  }
}
