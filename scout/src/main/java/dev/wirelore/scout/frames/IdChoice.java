package dev.wirelore.scout.frames;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Finds the id: the earliest header field that tells much of a frame, and is no counter, length or noise. */
final class IdChoice {
  /** How far past the length an id is sought. */
  private static final int REACH = 24;

  /** An id lies within so many bytes of the length, as a rule. */
  private static final int USUAL_REACH = 4;

  /** A field that says less than this share of what a later one says is in doubt. */
  private static final double NEARLY_AS_TELLING = 0.6;

  private static final double LEAST_BITS = 8;
  private static final int MOST_FRAMES = 2000;

  /** {@code doubt} says why it may be wrong, or why there is no field. */
  record Result(@Nullable Field field, @Nullable String doubt) {}

  private final List<Series> sides;
  private final Cutting.@Nullable ByLength length;
  private final int lengthStart;
  private final int lengthEnd;
  private final List<Frame> frames;
  private final int shortest;
  private final boolean lines;

  /** Offsets count a varint length as one byte. A frame's last {@code trailer} bytes hold no id. */
  IdChoice(List<List<Frame>> bySide, Cutting cutting, int trailer) {
    length = cutting instanceof Cutting.ByLength field ? field : null;
    lines = cutting instanceof Cutting.ByTerminator end
        && (end.closing() == '\n' || end.closing() == 0);
    lengthStart = length == null ? 0 : length.field().offset();
    lengthEnd = length == null ? 0 : length.field().end();
    // A frame that is only a length, such as a keep-alive, may do without an id.
    sides = bySide.stream()
        .map(side -> new Series(side.stream()
            .filter(
                frame -> lengthStart > 0 || frame.size() - trailer > lengthEnd || length == null)
            .limit(MOST_FRAMES)
            .toList()))
        .toList();
    frames = sides.stream().flatMap(side -> side.frames().stream()).toList();
    shortest = frames.stream().mapToInt(frame -> frame.size() - trailer).min().orElse(0);
  }

  Result find() {
    List<Field> candidates = candidates().stream().filter(this::mayBeId).toList();
    Map<Field, Double> bits = new LinkedHashMap<>();
    candidates.stream()
        .filter(field -> sides.stream().anyMatch(side -> side.distinct(field) > 1))
        .forEach(field -> bits.put(field, sum(side -> side.bits(field))));
    double best = bits.values().stream().mapToDouble(each -> each).max().orElse(0);
    Optional<Field> first =
        bits.keySet().stream().filter(field -> !counts(field)).findFirst();
    Optional<Field> telling = bits.entrySet().stream()
        .filter(field -> field.getValue()
            >= Math.max(LEAST_BITS, counts(field.getKey()) ? best : NEARLY_AS_TELLING * best))
        .map(Map.Entry::getKey)
        .findFirst();
    // Ids lead, so the first field that varies keeps its place unless it is idle and has a good
    // rival.
    boolean rivalled = telling.filter(this::isInUsualPlace).isPresent();
    Field id = telling
        .filter(field -> first.isPresent()
            && (field.offset() < first.get().offset() || isFlagsOf(first.get(), field)))
        .or(() -> first.filter(field ->
            isInUsualPlace(field) && !rivalled || bits.getOrDefault(field, 0.0) >= LEAST_BITS))
        .or(() -> telling)
        .or(() -> first.filter(field -> field.offset() < lengthEnd + USUAL_REACH))
        // Each side may send only one kind.
        .or(() -> candidates.stream()
            .filter(field -> distinct(field) > 1 && !bits.containsKey(field))
            .findFirst())
        .orElse(null);
    if (id == null) {
      return new Result(null, "no field near the start tells kinds of frame apart");
    }
    if (lines && id.equals(new Field(0, Coding.U8)) && startWithWords()) {
      return new Result(
          new Field(0, shortest > 3 ? Coding.U32BE : shortest > 2 ? Coding.U24BE : Coding.U8),
          "it is only the start of the first word");
    }
    return withoutFlags(id, doubt(id, first.orElse(id), telling.orElse(null)));
  }

  /** Whether a field only repeats some of what the next one says. */
  private boolean isFlagsOf(Field field, Field next) {
    return field.end() == next.offset()
        && sides.stream()
            .allMatch(side -> side.frames().stream()
                    .map(frame -> List.of(field.read(frame), next.read(frame)))
                    .distinct()
                    .count()
                == side.distinct(next));
  }

  private boolean isInUsualPlace(Field field) {
    return field.offset() <= 1 || field.offset() == lengthEnd || field.end() == lengthStart;
  }

  private boolean startWithWords() {
    List<String> words = frames.stream()
        .map(frame -> new String(frame.bytes(), 0, Math.min(frame.size(), 3), ISO_8859_1))
        .filter(word -> word.matches("[-+\\w]\\w\\w"))
        .toList();
    return 2 * words.size() > frames.size()
        && Set.copyOf(words).size() <= 3 * distinct(new Field(0, Coding.U8));
  }

  private @Nullable String doubt(Field id, Field first, @Nullable Field telling) {
    if (telling == null) {
      return isInUsualPlace(id)
              && sides.stream().anyMatch(side -> side.tellsSizesOfRuns(id, LEAST_BITS))
          ? null
          : "the frames are too few or too alike to show that it tells their kind";
    }
    if (telling.offset() >= id.end()) {
      return telling + " tells more of a frame";
    }
    if (id.coding() == Coding.U8
        && id.isWhole()
        && id.end() != lengthStart
        && id.end() < shortest
        && tellsMore(new Field(id.offset(), Coding.U16BE), id)) {
      return "with the next byte it tells much more of a frame";
    }
    if (counts(id)) {
      return "it often goes up in steps, as a sequence number does";
    }
    if (first.end() <= id.offset()) {
      return first + " varies too, and comes first";
    }
    boolean skipsConstant = IntStream.range(lengthEnd, id.offset())
        .mapToObj(at -> new Field(at, Coding.U8))
        .anyMatch(field -> distinct(field) == 1 && field.read(frames.get(0)) != 0);
    return skipsConstant || id.offset() > lengthEnd + USUAL_REACH
        ? "a constant before it may be part of it, or the id of the only kind that was seen"
        : null;
  }

  private double sum(ToDoubleFunction<Series> bits) {
    return sides.stream().mapToDouble(bits).sum();
  }

  private boolean mayBeId(Field field) {
    return field.end() <= shortest
        && sides.stream().noneMatch(side -> side.isEverNew(field) || side.followsSize(field));
  }

  private boolean counts(Field field) {
    return sides.stream().anyMatch(side -> side.counts(field));
  }

  private List<Field> candidates() {
    var candidates = new ArrayList<Field>();
    for (int at = 0; at < Math.min(shortest, lengthEnd + REACH); at++) {
      if (at < lengthStart || at >= lengthEnd) {
        candidates.add(widest(at, at < lengthStart ? lengthStart : shortest));
      } else if (length != null
          && at == lengthStart
          && length.field().high() + length.field().low() > 2) {
        Field shared = length.field();
        candidates.add(new Field(
            at,
            shared.coding(),
            shared.low() > 0 ? shared.bits() : 0,
            shared.high() > 0 ? shared.bits() : 0));
      }
    }
    return candidates;
  }

  /** One byte, unless the next belongs with it. */
  private Field widest(int at, int end) {
    var narrow = new Field(at, Coding.U8);
    var b64 = new Field(at, Coding.B64_2);
    Coding coding = length == null ? null : length.field().coding();
    if (coding == Coding.VARINT && at == lengthEnd && isVarint(at)) {
      return new Field(at, Coding.VARINT);
    }
    if (at + 2 > end || coding != null && coding.width == 1) {
      return narrow;
    }
    if (frames.stream().allMatch(frame -> b64.read(frame) >= 0)
        && (coding == null ? seemsB64(at) : coding.b64)) {
      return b64;
    }
    var next = new Field(at + 1, Coding.U8);
    boolean little = coding == null ? distinct(next) <= distinct(narrow) : coding.littleEndian;
    var wide = new Field(at, little ? Coding.U16LE : Coding.U16BE);
    Field low = little ? narrow : next;
    Field high = little ? next : narrow;
    long kinds = distinct(wide);
    // A constant before the id is more often a mark or a version than its high byte.
    boolean marked = !little && distinct(high) == 1 && high.read(frames.get(0)) != 0;
    boolean fillsGap = at + 2 == lengthStart && kinds > 2;
    long limit = length == null ? 0x20 : 0x80;
    boolean plausible = !marked
        && (at < lengthStart || length == null ? at : at - lengthEnd) % 2 == 0
        && Series.distinctBytesAmong((double) kinds) <= distinct(low) * 1.25
        && sides.stream().noneMatch(side -> side.followsSize(wide))
        && (fillsGap
            || distinct(high) <= distinct(low) && values(high).allMatch(value -> value < limit));
    // The first byte of a body can pass for a low byte, but it is mostly small, and says little
    // more of a frame's size than the id does.
    boolean needed = little
        || values(high).allMatch(value -> value == 0)
        || length != null
            && kinds <= 2 * distinct(high)
            && 2 * values(wide).filter(value -> (value & 0xFF) >= 0x20).count() > kinds
        || tellsMore(wide, high)
        || tellsMoreOfRuns(wide, high);
    return plausible && needed ? wide : narrow;
  }

  /** Most ids of this coding are small, where letters would not be; or else the second byte matters. */
  private boolean seemsB64(int at) {
    var narrow = new Field(at, Coding.U8);
    return 2 * frames.stream().filter(frame -> narrow.read(frame) <= 'A').count() > frames.size()
        || !lines && tellsMore(new Field(at, Coding.B64_2), narrow);
  }

  private boolean tellsMore(Field wide, Field narrow) {
    return isMuchMore(sum(side -> side.bitsOfSize(wide)), sum(side -> side.bitsOfSize(narrow)));
  }

  /** Where each kind comes in one run, only the repeats within the runs are evidence. */
  private boolean tellsMoreOfRuns(Field wide, Field narrow) {
    return sum(side -> side.bitsOfSize(narrow)) < LEAST_BITS
        && isMuchMore(
            sum(side -> side.bitsOfSizeInRuns(wide)), sum(side -> side.bitsOfSizeInRuns(narrow)));
  }

  private static boolean isMuchMore(double bits, double rival) {
    return bits > 1.25 * Math.max(0, rival) + LEAST_BITS;
  }

  /** A first byte that asks for more is followed by a small one. */
  private boolean isVarint(int at) {
    return frames.stream()
        .map(Frame::bytes)
        .allMatch(bytes ->
            bytes[at] >= 0 || at + 1 < bytes.length && bytes[at + 1] > 0 && bytes[at + 1] < 0x20);
  }

  /** An id in the high bits of its byte leaves the low ones zero in most kinds, and seldom shares its own. */
  private Result withoutFlags(Field id, @Nullable String doubt) {
    List<Long> values = frames.stream().map(id::read).distinct().toList();
    for (int low : id.coding() == Coding.U8 && id.isWhole() ? List.of(4, 3) : List.<Integer>of()) {
      Map<Long, Long> uses = values.stream()
          .collect(Collectors.groupingBy(value -> value >> low, Collectors.counting()));
      long clear =
          values.stream().filter(value -> value > 0 && value % (1L << low) == 0).count();
      if (clear >= 3
          && 3 * clear >= 2L * uses.size()
          && 4 * uses.values().stream().filter(count -> count > 1).count() <= uses.size()) {
        return new Result(
            new Field(id.offset(), Coding.U8, 0, low),
            doubt != null ? doubt : "the low bits are taken for flags, but may belong to it");
      }
    }
    return new Result(id, doubt);
  }

  private long distinct(Field field) {
    return values(field).count();
  }

  private LongStream values(Field field) {
    return frames.stream().mapToLong(field::read).distinct();
  }
}
