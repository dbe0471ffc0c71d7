package dev.wirelore.core.internal.frame;

import dev.wirelore.core.internal.engine.Numbers;
import dev.wirelore.core.internal.engine.Scope;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.internal.plan.Arithmetic;
import dev.wirelore.core.internal.plan.FramePlan;
import dev.wirelore.core.internal.plan.Length;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Size;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.internal.plan.Term;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.WireReader;
import dev.wirelore.core.io.WireWriter;
import dev.wirelore.core.layout.Field;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fast way through the usual frame: numbers of a fixed width, the body, and perhaps fixed bytes.
 * It takes only whole, valid frames, and leaves all else, and every message about it, to the plain way.
 */
final class SimpleFrame {
  private final List<Step.Read> numbers = new ArrayList<>();
  private final List<Step.Show> derived = new ArrayList<>();
  private final ByteArrayOutputStream closing = new ByteArrayOutputStream();
  private final ProtocolFrames.Side side;
  private final long[] state;
  private final int slotCount;
  private @Nullable Length length;
  private int terminator = -1;
  private int headerBytes;
  private byte[] footer = new byte[0];

  /** For each number, and then each derived value, its place in the header, or -1 for the id. */
  private int[] places = new int[0];

  private long headerFields;

  private SimpleFrame(ProtocolFrames.Side side, long[] state, int slotCount) {
    this.side = side;
    this.state = state;
    this.slotCount = slotCount;
  }

  /** Null unless the frame is of that kind under this state. */
  static @Nullable SimpleFrame of(FramePlan frame, ProtocolFrames.Side side, long[] state) {
    var simple = new SimpleFrame(side, state, frame.plan().slots());
    int bits = simple.takes(frame.plan().steps())
        ? simple.numbers.stream().mapToInt(read -> read.field().type().bits()).sum()
        : 0;
    if (bits == 0 || bits % 8 != 0) {
      return null;
    }
    simple.headerBytes = bits / 8;
    simple.footer = simple.closing.toByteArray();
    simple.places = Stream.concat(
            simple.numbers.stream().map(read -> read.field().name()),
            simple.derived.stream().map(show -> show.member().name()))
        .mapToInt(side::headerIndex)
        .toArray();
    simple.headerFields = Arrays.stream(simple.places)
        .filter(place -> place >= 0)
        .mapToLong(place -> 1L << place)
        .sum();
    return simple;
  }

  private boolean takes(List<Step> steps) {
    return steps.stream().allMatch(this::takes);
  }

  private boolean takes(Step step) {
    boolean afterBody = length != null || terminator >= 0;
    if (step instanceof Step.Branch branch) {
      return isOver(branch.condition(), Term.Variable.class)
          && takes(Scope.holds(branch.condition(), state) ? branch.then() : branch.otherwise());
    }
    if (step instanceof Step.Expect expect) {
      closing.writeBytes(expect.member().bytes());
      return afterBody;
    }
    if (step instanceof Step.Show show) {
      return derived.add(show) && isOver(show.value(), Term.Slot.class);
    }
    if (afterBody || !(step instanceof Step.Read read)) {
      return false;
    }
    if (!read.field().name().equals(FramePlan.BODY)) {
      return numbers.add(read)
          && read.shape() instanceof Shape.Number
          && read.field().type().bits() > 0
          && read.scramble() == null;
    }
    Size size = StructPlan.sizeOf(read.shape());
    if (size instanceof Size.Until until && until.required()) {
      terminator = until.terminator();
      closing.write(terminator);
    }
    length =
        size instanceof Size.Counted counted && isOver(counted.length().term(), Term.Slot.class)
            ? counted.length()
            : null;
    return length != null || terminator >= 0;
  }

  private static boolean isOver(Term term, Class<? extends Term> leaf) {
    return term instanceof Term.Binary binary
        ? isOver(binary.left(), leaf) && isOver(binary.right(), leaf)
        : term instanceof Term.Constant || leaf.isInstance(term);
  }

  private static long evaluate(Term term, long[] slots, long input) {
    if (term instanceof Term.Binary binary) {
      return Arithmetic.apply(
          binary.operator(),
          evaluate(binary.left(), slots, input),
          evaluate(binary.right(), slots, input));
    }
    return term instanceof Term.Slot slot
        ? slots[slot.slot()]
        : term instanceof Term.Constant constant ? constant.value() : input;
  }

  Cut.@Nullable Frame cut(byte[] bytes, int at, int end) {
    if (end - at < headerBytes) {
      return null;
    }
    long[] slots = new long[slotCount];
    long[] context = Arrays.copyOf(state, side.contextSize);
    long id = 0;
    var in = new WireReader(bytes, at, end);
    try {
      for (int i = 0; i < numbers.size(); i++) {
        Step.Read read = numbers.get(i);
        long value = Numbers.read(in, (Shape.Number) read.shape());
        slots[read.field().slot()] = value;
        if (places[i] < 0) {
          id = value;
        } else {
          context[side.variables + places[i]] = value;
        }
      }
    } catch (PacketException e) {
      return null;
    }
    int start = at + headerBytes;
    long size = length == null
        ? (long) Bytes.indexOf(bytes, start, end, terminator) - start
        : evaluate(length.term(), slots, 0);
    if (size < 0
        || size > Math.min(Limits.PACKET_BYTES - headerBytes - footer.length, end - start)
        || id >>> 31 != 0
        || !Bytes.startsWith(bytes, start + (int) size, end, footer)) {
      return null;
    }
    for (int i = 0; i < derived.size(); i++) {
      context[side.variables + places[numbers.size() + i]] =
          evaluate(derived.get(i).value(), slots, 0);
    }
    return new Cut.Frame(
        headerBytes + (int) size + footer.length,
        (int) id,
        headerBytes,
        headerBytes + (int) size,
        null,
        context,
        headerFields);
  }

  /** {@code context} supplies the header fields that are not given. Cut the result to see that it is right. */
  byte @Nullable [] build(int id, Map<String, Long> header, long[] context, byte[] body) {
    long[] slots = new long[slotCount];
    for (int i = 0; i < numbers.size(); i++) {
      Field field = numbers.get(i).field();
      int place = side.variables + places[i];
      Long given = header.get(field.name());
      slots[field.slot()] =
          places[i] < 0 ? id : given != null ? given : place < context.length ? context[place] : 0;
    }
    if (length != null && length.field() != null) {
      slots[length.field().slot()] = evaluate(length.inverse(), slots, body.length);
    }
    var out = new WireWriter();
    try {
      for (Step.Read read : numbers) {
        Numbers.write(out, (Shape.Number) read.shape(), slots[read.field().slot()]);
      }
      out.bytes(body);
      out.bytes(footer);
    } catch (PacketException e) {
      return null;
    }
    return out.toBytes();
  }
}
