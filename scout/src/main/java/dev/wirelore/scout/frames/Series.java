package dev.wirelore.scout.frames;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One side's frames in their order, and how a header field behaves over them. */
record Series(List<Frame> frames) {
  private static final int CONTENT = 4;

  /** Fewer frames may all be of different kinds. */
  private static final int ENOUGH = 12;

  long distinct(Field field) {
    return frames.stream().mapToLong(field::read).distinct().count();
  }

  /** How many different values so many random bytes take. */
  static double distinctBytesAmong(double count) {
    return 256 * (1 - Math.pow(255 / 256.0, count));
  }

  /**
   * As a request's number, a checksum or ciphertext is: its values repeat hardly more than random
   * bytes would. An id with hundreds of values does so too, but tells the sizes.
   */
  boolean isEverNew(Field field) {
    return frames.size() >= ENOUGH
        && (field.coding().width > 1 || field.bits() == Byte.SIZE)
        && distinct(field) >= 0.9 * distinctBytesAmong(frames.size())
        && bitsOfSize(field) < frames.size();
  }

  /** As a second length does, such as that of a text. */
  boolean followsSize(Field field) {
    Map<Long, Long> gaps = frames.stream()
        .map(frame -> List.of(field.read(frame), frame.size() - field.read(frame) & 0xFF))
        .distinct()
        .collect(Collectors.groupingBy(pair -> pair.get(1), Collectors.counting()));
    long commonest = gaps.isEmpty() ? 0 : Collections.max(gaps.values());
    return commonest >= 3
        && 2 * commonest > gaps.values().stream().mapToLong(n -> n).sum();
  }

  /** Whether most of its changes within a connection are small steps up. */
  boolean counts(Field field) {
    var last = new HashMap<Integer, Long>();
    int changes = 0;
    int steps = 0;
    for (Frame frame : frames) {
      long value = field.read(frame);
      Long before = last.put(frame.connection(), value);
      if (before != null && before != value) {
        changes++;
        steps += value > before && value - before <= 2 ? 1 : 0;
      }
    }
    return distinct(field) > 4 && steps >= 4 && 3 * steps >= 2 * changes;
  }

  /** The bits that it saves in describing the frames' sizes. */
  double bitsOfSize(Field field) {
    return saving(field, Frame::size, false);
  }

  /** The same if repeats count too. */
  double bitsOfSizeInRuns(Field field) {
    return saving(field, Frame::size, true);
  }

  /** Whether it tells sizes in runs, and is no mere number of the connection. */
  boolean tellsSizesOfRuns(Field field, double leastBits) {
    long connections = frames.stream().mapToInt(Frame::connection).distinct().count();
    return bitsOfSizeInRuns(field) >= leastBits
        && frames.stream()
                .map(frame -> List.of(frame.connection(), field.read(frame)))
                .distinct()
                .count()
            > connections;
  }

  /** What it saves for the sizes, plus what it saves for one of the bytes after it, on average. */
  double bits(Field field) {
    return Math.max(0, bitsOfSize(field))
        + IntStream.range(field.end(), field.end() + CONTENT)
            .mapToDouble(at -> Math.max(
                0, saving(field, frame -> at < frame.size() ? frame.bytes()[at] : 256, false)))
            .average()
            .orElse(0);
  }

  /** With {@code repeats}, which count frames at which it does not change, even a slow clock tells much. */
  private double saving(Field field, ToLongFunction<Frame> feature, boolean repeats) {
    var overall = new HashMap<Long, Integer>();
    var kinds = new HashMap<Long, Integer>();
    var inKind = new HashMap<Long, Integer>();
    var last = new HashMap<Integer, Long>();
    double bits = 0;
    int earlier = 0;
    for (Frame frame : frames) {
      long kind = field.read(frame);
      long value = feature.applyAsLong(frame);
      double anyhow = (overall.merge(value, 1, Integer::sum) - 1 + 1 / 64.0) / (earlier++ + 1);
      int samples = kinds.merge(kind, 1, Integer::sum) - 1;
      int seen = inKind.merge(kind * 1_000_003 + value, 1, Integer::sum) - 1;
      Long before = last.put(frame.connection(), kind);
      if (repeats || before == null || before != kind) {
        bits += Side.log2((seen + anyhow) / (samples + 1) / anyhow);
      }
    }
    return bits;
  }
}
