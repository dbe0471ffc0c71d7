package dev.wirelore.scout.frames;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What one side sends at the start of a connection, before its usual frames.
 *
 * @param steps how to cut each part of it
 * @param exceptions how many connections open in another way
 */
record Greeting(List<Cutting> steps, int exceptions) {
  private static final List<Cutting> USUAL = usual();

  private static List<Cutting> usual() {
    var usual = new ArrayList<Cutting>();
    for (Coding coding : List.of(Coding.U32BE, Coding.U32LE, Coding.U16BE, Coding.U16LE)) {
      IntStream.of(0, coding.width)
          .forEach(added -> usual.add(new Cutting.ByLength(new Field(0, coding), 1, added)));
    }
    usual.add(new Cutting.ByTerminator('\n'));
    return usual;
  }

  static Greeting of(List<Stretch> stretches, Walk walk) {
    List<Frame> known = walk.frames();
    var openings = new ArrayList<List<byte[]>>();
    for (int i = 0; i < stretches.size(); i++) {
      Stretch stretch = stretches.get(i);
      // A connection with no frame at all, such as a request for a policy file, shows no greeting.
      if (stretch.opens() && walk.leads[i] < stretch.ends().length) {
        openings.add(parts(stretch, walk.leads[i], walk, known));
      }
    }
    List<List<byte[]>> commonest = openings.stream()
        .collect(Collectors.groupingBy(List::size, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .max(Comparator.comparingInt(List::size))
        .orElse(List.of(List.of()));
    return new Greeting(
        IntStream.range(0, commonest.get(0).size())
            .mapToObj(i -> step(commonest.stream().map(parts -> parts.get(i)).toList()))
            .toList(),
        (int) Math.max(0, stretches.stream().filter(Stretch::opens).count() - commonest.size()));
  }

  private static Cutting step(List<byte[]> parts) {
    var ways = new ArrayList<>(USUAL);
    ways.add(new Cutting.Fixed(parts.get(0).length));
    return ways.stream()
        .filter(way -> parts.stream().allMatch(part -> way.size(part, 0) == part.length))
        .findFirst()
        .orElse(new Cutting.Whole());
  }

  /** The leading segments, less the frames that follow the greeting within them. */
  private static List<byte[]> parts(Stretch stretch, int lead, Walk walk, List<Frame> known) {
    int end = stretch.start(lead);
    int first = IntStream.range(1, end)
        .filter(from -> leadsTo(end, stretch.bytes(), from, walk.cutting, known))
        .findFirst()
        .orElse(end);
    return IntStream.range(0, lead)
        .filter(i -> stretch.start(i) < first)
        .mapToObj(i -> Arrays.copyOfRange(
            stretch.bytes(), stretch.start(i), Math.min(first, stretch.ends()[i])))
        .toList();
  }

  /** Whether frames lead from one place to the other, the first with a header much like a known one. */
  private static boolean leadsTo(
      int end, byte[] bytes, int from, Cutting cutting, List<Frame> known) {
    if (!(cutting instanceof Cutting.ByLength length)) {
      return false;
    }
    int at = from;
    while (at < end && cutting.size(bytes, at) > 0) {
      at += cutting.size(bytes, at);
    }
    Field field = length.field();
    int header = Math.max(field.end() + (field.offset() == 0 ? 1 : 0), length.added());
    return at == end
        && from + header <= end
        && known.stream()
            .anyMatch(frame -> frame.size() >= header
                && IntStream.range(0, header)
                        .filter(i -> i < field.offset() || i >= field.end())
                        .filter(i -> frame.bytes()[i] != bytes[from + i])
                        .count()
                    <= (header - field.coding().width) / 4);
  }
}
