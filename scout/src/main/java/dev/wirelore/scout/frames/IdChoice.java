package dev.wirelore.scout.frames;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Where a frame's id lies. Offsets count a varint length as one byte. */
record IdField(int offset, Coding coding) {
  private static final int REACH = 4;

  /** A field that says this much of what the best one says is taken if it comes earlier, since ids lead. */
  private static final double NEARLY_AS_TELLING = 0.4;

  /** The header field that tells most about a frame's size and first bytes. Null if every frame has a bare header. */
  static @Nullable IdField find(List<byte[]> frames, Cutting cutting, int trailer) {
    Cutting.ByLength length = cutting instanceof Cutting.ByLength field ? field : null;
    int lengthStart = length == null ? 0 : length.offset();
    int lengthEnd = length == null ? 0 : lengthStart + length.coding().width;
    int shortest = frames.stream().mapToInt(frame -> frame.length).min().orElse(0) - trailer;
    var candidates = new ArrayList<IdField>();
    for (int at = 0; at < Math.min(shortest, lengthEnd + REACH); at++) {
      if (at < lengthStart || at >= lengthEnd) {
        candidates.add(widest(
            frames, at, Math.min(shortest, at < lengthStart ? lengthStart : shortest), length));
      }
    }
    IdField bySize =
        earliestTelling(candidates, field -> field.saving(frames, frame -> frame.length));
    IdField telling = bySize != null
        ? bySize
        : earliestTelling(
            candidates, field -> field.gain(frames, field.offset + field.coding.width));
    if (telling != null) {
      return telling;
    }
    // Too few frames to learn from: the first field that is neither constant nor always new.
    return candidates.stream()
        .filter(field -> field.distinct(frames) > 1
            && (field.distinct(frames) < frames.size() || frames.size() < 8))
        .findFirst()
        .orElse(candidates.isEmpty() ? null : candidates.get(0));
  }

  private static @Nullable IdField earliestTelling(
      List<IdField> candidates, ToDoubleFunction<IdField> bits) {
    double[] gains = candidates.stream().mapToDouble(bits).toArray();
    double best = Arrays.stream(gains).max().orElse(0);
    for (int i = 0; i < gains.length && best > 0; i++) {
      if (gains[i] >= NEARLY_AS_TELLING * best) {
        return candidates.get(i);
      }
    }
    return null;
  }

  /** One byte, unless the next belongs with it. */
  private static IdField widest(
      List<byte[]> frames, int at, int end, Cutting.@Nullable ByLength length) {
    var narrow = new IdField(at, Coding.U8);
    var b64 = new IdField(at, Coding.B64_2);
    if (at + 2 > end || length != null && length.coding().width == 1) {
      return narrow;
    }
    // Ids of this coding stay far below its limit, where letters would not.
    if ((length == null || length.coding().isB64())
        && frames.stream().mapToLong(b64::read).allMatch(id -> id >= 0)
        && 2
                * frames.stream()
                    .filter(frame -> frame[at] == '@' || frame[at] == 'A')
                    .count()
            > frames.size()) {
      return b64;
    }
    var next = new IdField(at + 1, Coding.U8);
    boolean little = length == null
        ? next.distinct(frames) <= narrow.distinct(frames)
        : length.coding().isLittleEndian();
    var wide = new IdField(at, little ? Coding.U16LE : Coding.U16BE);
    IdField low = little ? narrow : next;
    IdField high = little ? next : narrow;
    long kinds = wide.distinct(frames);
    boolean plausible = (at % 2 == 0 || length != null && at >= length.offset())
        && kinds <= low.distinct(frames) * 1.25
        && high.distinct(frames) <= low.distinct(frames)
        && frames.stream()
            .mapToLong(high::read)
            .allMatch(value -> value < (length == null ? 0x20 : 0x80));
    // The first byte of a body can pass for a low byte, but it says little more of a frame's size
    // than the id does.
    boolean needed = little
        || high.distinct(frames) == 1
        || high.distinct(frames) == kinds && length != null
        || wide.saving(frames, frame -> frame.length)
            > 1.25 * high.saving(frames, frame -> frame.length) + 8;
    return plausible && needed ? wide : narrow;
  }

  long read(byte[] frame) {
    return coding.read(frame, offset);
  }

  private long distinct(List<byte[]> frames) {
    return frames.stream().mapToLong(this::read).distinct().count();
  }

  /** The bits that it saves in describing the frames' sizes and some bytes from {@code from} on. */
  private double gain(List<byte[]> frames, int from) {
    double gain = saving(frames, frame -> frame.length);
    for (int i = from; i < from + REACH; i++) {
      int at = i;
      gain += Math.max(0, saving(frames, frame -> at < frame.length ? frame[at] : 256));
    }
    return gain;
  }

  private double saving(List<byte[]> frames, ToLongFunction<byte[]> feature) {
    return cost(frames, feature, frame -> 0) - cost(frames, feature, this::read);
  }

  private static double cost(
      List<byte[]> frames, ToLongFunction<byte[]> feature, ToLongFunction<byte[]> context) {
    var contexts = new HashMap<Long, Integer>();
    var values = new HashMap<Long, Integer>();
    double bits = 0;
    for (byte[] frame : frames) {
      long key = context.applyAsLong(frame);
      int samples = contexts.merge(key, 1, Integer::sum) - 1;
      int seen = values.merge(key * 1_000_003 + feature.applyAsLong(frame), 1, Integer::sum) - 1;
      bits -= Side.log2((seen + 1 / 64.0) / (samples + 1));
    }
    return bits;
  }
}
