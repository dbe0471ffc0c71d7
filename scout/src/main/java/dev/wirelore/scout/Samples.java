package dev.wirelore.scout;

import dev.wirelore.core.Reading;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** The packets of each message. Where they are too many, it keeps runs of neighbours from all over the input. */
public final class Samples {
  private static final int MOST_BYTES = 16 << 20;
  private static final int BYTES_PER_READING = 300;

  /** Counters and clocks show only between neighbours. */
  private static final int RUN = 64;

  private final Map<List<Object>, Group> groups = new LinkedHashMap<>();
  private final Function<Reading, Object> kindOf;
  private long weight;
  private long seen;

  private static final class Group {
    List<Reading> kept = new ArrayList<>();
    long seen;
    long everyNthRun = 1;
  }

  /** {@code kindOf} gives equal values for the packets of one message. */
  public Samples(Function<Reading, Object> kindOf) {
    this.kindOf = kindOf;
  }

  private static long weigh(Reading reading) {
    return (long) reading.packet().bytes().length + BYTES_PER_READING;
  }

  public void add(Reading reading) {
    Group group = groups.computeIfAbsent(
        List.of(kindOf.apply(reading), reading.codec().patch()), kind -> new Group());
    seen++;
    if (group.seen++ / RUN % group.everyNthRun == 0) {
      group.kept.add(reading);
      weight += weigh(reading);
    }
  }

  public boolean isFull() {
    return weight > MOST_BYTES;
  }

  /** Halves the larger groups, so that rare messages stay whole. */
  public void thin() {
    int largest =
        groups.values().stream().mapToInt(group -> group.kept.size()).max().orElse(0);
    for (Group group : groups.values()) {
      if (group.kept.size() > Math.max(RUN, largest / 2)) {
        var half = new ArrayList<Reading>();
        for (int i = 0; i < group.kept.size(); i++) {
          if (i / RUN % 2 == 0) {
            half.add(group.kept.get(i));
          } else {
            weight -= weigh(group.kept.get(i));
          }
        }
        group.kept = half;
        group.everyNthRun *= 2;
      }
    }
    // What cannot be thinned must not be tried again for every packet.
    weight = Math.min(weight, MOST_BYTES * 9L / 10);
  }

  /** Tells the user if packets were left out. */
  public void noteSampling(Consumer<String> notes) {
    long kept = groups.values().stream().mapToLong(group -> group.kept.size()).sum();
    if (kept < seen) {
      notes.accept(
          "sampled: " + kept + " of " + seen + " packets were scouted, from all over the input");
    }
  }

  public List<List<Reading>> groups() {
    return groups.values().stream().map(group -> group.kept).toList();
  }
}
