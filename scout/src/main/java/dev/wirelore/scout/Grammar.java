package dev.wirelore.scout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds one layout for the splits of many packets: which numbers count which repeated groups. */
final class Grammar {
  private static final int LONGEST_GROUP = 24;
  private static final int MOST_FIELDS = 200;
  private static final int SEARCH_EFFORT = 4_000_000;
  private final List<Row> rows;
  private final Function<long[], String> remarks;
  private long effort;

  /** The tokens of one packet, and their values. */
  record Row(List<Token> tokens, List<Object> values) {}

  Grammar(List<Row> rows, Function<long[], String> remarks) {
    this.rows = rows;
    this.remarks = remarks;
  }

  /** Tries ever more arrays, so that the plainest layout that ends every packet at once is found first. */
  List<Part> parts() {
    boolean alike = rows.stream().allMatch(row -> row.tokens.equals(rows.get(0).tokens));
    for (int arrays = alike ? 6 : 1; arrays <= 6 && effort < SEARCH_EFFORT; arrays++) {
      List<Supplier<Part>> found = search(new int[rows.size()], 0, arrays);
      if (found != null) {
        return found.stream().map(Supplier::get).toList();
      }
    }
    return commonStart();
  }

  private @Nullable Token tokenAt(int[] places, int row) {
    return places[row] < rows.get(row).tokens.size() ? rows.get(row).tokens.get(places[row]) : null;
  }

  private @Nullable List<Supplier<Part>> search(int[] places, int index, int arrays) {
    effort += rows.size();
    Token token = tokenAt(places, 0);
    if (index > MOST_FIELDS
        || effort > SEARCH_EFFORT
        || IntStream.range(0, rows.size()).anyMatch(row -> tokenAt(places, row) != token)) {
      return null;
    }
    if (token == null) {
      return new ArrayList<>();
    }
    int[] next = Arrays.stream(places).map(place -> place + 1).toArray();
    for (int size = LONGEST_GROUP; token.canCount() && arrays > 0 && size > 0; size--) {
      int[] after = afterArray(places, size);
      List<Supplier<Part>> rest = after == null ? null : search(after, index + 2, arrays - 1);
      if (after != null && rest != null) {
        int groupSize = size;
        rest.add(0, () -> array("unknown" + (index + 1), "count" + index, next, after, groupSize));
        rest.add(
            0,
            () -> Part.of(
                "count" + index,
                token.wireType,
                "counts the entries that follow",
                Part.grade(rows.size() + 2, 0.95)));
        return rest;
      }
    }
    List<Supplier<Part>> rest = search(next, index + 1, arrays);
    if (rest != null) {
      rest.add(
          0,
          () -> field(
              "unknown" + index,
              token,
              IntStream.range(0, rows.size())
                  .mapToObj(row -> rows.get(row).values.get(places[row]))
                  .toList()));
    }
    return rest;
  }

  /** Where each packet would go on if the number at its place counted groups of this size; null if it cannot. */
  private int @Nullable [] afterArray(int[] places, int size) {
    int[] after = new int[places.length];
    List<Token> group = null;
    var counts = new HashSet<Long>();
    for (int row = 0; row < places.length; row++) {
      List<Token> tokens = rows.get(row).tokens;
      long count = (Long) rows.get(row).values.get(places[row]);
      if (count < 0 || places[row] + 1 + count * size > tokens.size()) {
        return null;
      }
      after[row] = places[row] + 1 + (int) count * size;
      for (int at = places[row] + 1; at < after[row]; at += size, effort++) {
        group = group == null ? tokens.subList(at, at + size) : group;
        if (!group.equals(tokens.subList(at, at + size))) {
          return null;
        }
      }
      counts.add(count);
    }
    // A count that never changes is believed only for a mixed group that repeats, or one that fills
    // the packet.
    boolean telling = counts.size() > 1
        || group != null
            && Collections.max(counts) > 1
            && (new HashSet<>(group).size() > 1
                || after[0] == rows.get(0).tokens.size()
                    && (size == 1 || Collections.max(counts) > 2));
    return telling ? after : null;
  }

  private Part array(String name, String repeat, int[] from, int[] to, int size) {
    var members = new ArrayList<Part>();
    for (int member = 0; member < size; member++) {
      var values = new ArrayList<Object>();
      Token token = Token.TEXT;
      for (int row = 0; row < from.length; row++) {
        for (int at = from[row] + member; at < to[row]; at += size) {
          token = rows.get(row).tokens.get(at);
          values.add(rows.get(row).values.get(at));
        }
      }
      members.add(field("unknown" + member, token, values));
    }
    var counts = IntStream.range(0, from.length)
        .map(row -> (to[row] - from[row]) / size)
        .summaryStatistics();
    return Part.array(
        name,
        repeat,
        members,
        counts.getMin() + (counts.getMax() > counts.getMin() ? " to " + counts.getMax() : "")
            + " entries",
        Part.grade(rows.size() + 2, 0.9));
  }

  private Part field(String name, Token token, List<Object> values) {
    long[] numbers = values.stream()
        .filter(Long.class::isInstance)
        .mapToLong(Long.class::cast)
        .toArray();
    String evidence = numbers.length > 0
        ? Evidence.ofNumbers(numbers) + remarks.apply(numbers)
        : Evidence.ofValues(values);
    return Part.of(name, token.wireType, evidence, Part.grade(values.size() + 4, 0.95));
  }

  /** Where no count explains the differences: what all packets start with, then a group that repeats to the end or plain bytes. */
  private List<Part> commonStart() {
    var parts = new ArrayList<Part>();
    for (int place = 0; ; place++) {
      int at = place;
      List<Row> left = rows.stream().filter(row -> row.tokens.size() > at).toList();
      if (left.isEmpty()) {
        return parts;
      }
      int[] ends = rows.stream().mapToInt(row -> row.tokens.size()).toArray();
      for (int size = 1; size <= LONGEST_GROUP; size++) {
        if (repeatsToEnd(left, at, size)) {
          parts.add(array(
              "unknown" + at,
              "..",
              Arrays.stream(ends).map(end -> Math.min(end, at)).toArray(),
              ends,
              size));
          return parts;
        }
      }
      Token token = left.get(0).tokens.get(at);
      if (at == MOST_FIELDS || left.stream().anyMatch(row -> row.tokens.get(at) != token)) {
        parts.add(Part.of(
            "unknownRest",
            "bytes(..)",
            "the packets differ in shape from here on; --format jsonl splits each",
            0));
        return parts;
      }
      Part part = field(
          "unknown" + at, token, left.stream().map(row -> row.values.get(at)).toList());
      parts.add(left.size() < rows.size() ? part.asOptional() : part);
    }
  }

  private static boolean repeatsToEnd(List<Row> left, int from, int size) {
    List<Token> first = left.get(0).tokens;
    return left.stream().anyMatch(row -> row.tokens.size() - from > size)
        && left.stream()
            .allMatch(row -> (row.tokens.size() - from) % size == 0
                && IntStream.range(from, row.tokens.size())
                    .allMatch(at -> row.tokens.get(at) == first.get(from + (at - from) % size)));
  }
}
