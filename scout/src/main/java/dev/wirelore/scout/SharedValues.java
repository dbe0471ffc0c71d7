package dev.wirelore.scout;

import dev.wirelore.core.Reading;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Finds ids: large values that turn up in more than one kind of message. */
final class SharedValues {
  private static final long SMALLEST_ID = 1000;
  private static final int MOST_VALUES = 600;
  private static final double MOST_CHANCE = 0.02;
  private final Map<String, Integer> valuesByMessage = new HashMap<>();
  private final Map<Long, Set<String>> messages = new HashMap<>();

  private static String label(Reading sample) {
    return Objects.toString(sample.packet().sender(), "message") + " "
        + sample.codec().protocol().formatId(sample.packet().id());
  }

  void add(Reading sample, long[] values) {
    Arrays.stream(firstDistinct(values)).forEach(value -> add(sample, value));
  }

  private static long[] firstDistinct(long[] values) {
    return Arrays.stream(values).distinct().limit(MOST_VALUES).toArray();
  }

  void add(Reading sample, long value) {
    if (mayBeId(value)
        && messages.computeIfAbsent(value, fresh -> new TreeSet<>()).add(label(sample))) {
      valuesByMessage.merge(label(sample), 1, Integer::sum);
    }
  }

  /** Round numbers, masks and pieces of text recur too. */
  private static boolean mayBeId(long value) {
    boolean text = value > 0xFF;
    for (long rest = value; rest > 0; rest >>= 8) {
      text &= (rest & 0xFF) >= ' ' && (rest & 0xFF) <= '~';
    }
    return value >= SMALLEST_ID
        && value % 256 != 0
        && value % 100 != 0
        && Long.bitCount(value + 1) > 1
        && !text;
  }

  /** A remark to add to a field's evidence, or nothing. */
  String remark(Reading sample, long[] values) {
    long[] distinct = firstDistinct(values);
    var hits = new TreeMap<String, Integer>();
    for (long value : distinct) {
      messages.getOrDefault(value, Set.of()).forEach(other -> hits.merge(other, 1, Integer::sum));
    }
    hits.remove(label(sample));
    double range = Arrays.stream(distinct).max().orElse(1);
    List<String> others = hits.entrySet().stream()
        .filter(hit -> hit.getValue() * 2 >= distinct.length)
        // A message with very many values has any small one.
        .filter(hit ->
            Math.pow(valuesByMessage.getOrDefault(hit.getKey(), 0) / range, hit.getValue())
                < MOST_CHANCE)
        .map(Map.Entry::getKey)
        .limit(3)
        .toList();
    return others.isEmpty() ? "" : "; perhaps an id that recurs in " + String.join(", ", others);
  }
}
