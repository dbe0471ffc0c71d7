package dev.wirelore.core.internal.engine;

import dev.wirelore.core.Node;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Size;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.internal.text.Spelling;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a body or a frame from values. Given the tree of an earlier form of the packet, it keeps
 * that form's bytes wherever a value is unchanged or the layout leaves them open.
 */
public final class Encoder {
  private final @Nullable Tree original;
  private final Deque<String> path = new ArrayDeque<>();
  private final Scope scope;

  /** In a frame, lengths are always worked out, and a field that is not given is zero or empty. */
  private final boolean isFrame;

  private Output out;

  /** The field before which the message ends early. */
  private @Nullable String endedAt;

  /** How many values around the present one are looked into by a term. */
  private int keeping;

  /** One struct being written. {@code written} gathers its values while a term may look into them. */
  private record Open(
      Map<?, ?> values,
      @Nullable Node was,
      Set<String> used,
      Lengths lengths,
      @Nullable Map<String, Object> written) {
    @Nullable
    Node was(Field field) {
      return was == null ? null : was.child(field.name());
    }
  }

  private Encoder(
      Program program, @Nullable Tree original, long @Nullable [] context, boolean isFrame) {
    this.original = original;
    this.out = newOutput();
    this.scope = new Scope(program.slots, context);
    this.isFrame = isFrame;
  }

  private Output newOutput() {
    return new Output(original == null ? new byte[0] : original.bytes());
  }

  public static byte[] encode(
      Layout layout, Map<String, ?> values, @Nullable Tree original, long @Nullable [] context) {
    Program program = Program.of(layout.body());
    return new Encoder(program, original, context, false).whole(program, values);
  }

  /** A copy of a context, in which each header field that is by itself the size of a value has that size. */
  public static long[] withSizesInHeader(
      Layout layout, Map<String, ?> values, @Nullable Tree original, long[] context) {
    long[] settled = context.clone();
    encode(layout, values, original, settled, Lengths.InHeader.WORK_OUT);
    return settled;
  }

  /** As {@link #encode}, but every size that the header gives must be right. */
  public static byte[] heldToHeader(
      Layout layout, Map<String, ?> values, @Nullable Tree original, long[] context) {
    return encode(layout, values, original, context, Lengths.InHeader.HOLD);
  }

  private static byte[] encode(
      Layout layout,
      Map<String, ?> values,
      @Nullable Tree original,
      long[] context,
      Lengths.InHeader sizes) {
    Program program = Program.of(layout.body());
    var encoder = new Encoder(program, original, context, false);
    encoder.scope.headerSizes = sizes;
    return encoder.whole(program, values);
  }

  /** Values that this frame has no use for are ignored. */
  public static byte[] frame(Type.Struct frame, Map<String, ?> values, long[] state) {
    Program program = Program.of(frame);
    return new Encoder(program, null, state, true).whole(program, values);
  }

  private byte[] whole(Program program, Map<String, ?> values) {
    try {
      struct(program, values, original == null ? null : original.root());
    } catch (PacketException e) {
      throw path.isEmpty()
          ? e
          : new PacketException("'" + String.join("", path).substring(1) + "': " + e.getMessage());
    }
    out.align(original == null ? 0 : original.root().end());
    return out.toBytes();
  }

  private Object struct(Program program, Map<?, ?> values, @Nullable Node was) {
    var open = new Open(
        values,
        was != null && was.type() instanceof Type.Struct ? was : null,
        new HashSet<>(),
        new Lengths(scope),
        keeping > 0 ? new HashMap<>() : null);
    int marks = out.markCount();
    run(program.ops, open);
    out.release(marks);
    for (Object key : isFrame ? Set.of() : values.keySet()) {
      if (!open.used.contains(key.toString())) {
        throw unused(key.toString(), program.plan);
      }
    }
    return open.written == null ? values : open.written;
  }

  private PacketException unused(String key, StructPlan plan) {
    List<String> names = plan.toType().fields().stream().map(Field::name).toList();
    if (!names.contains(key)) {
      return new PacketException(
          plan.name() + " has no field '" + key + "'; " + Spelling.advice(key, names));
    }
    return new PacketException("'" + key + "' is given, but "
        + (endedAt == null
            ? "the other values leave it out of the packet"
            : "'" + endedAt + "' before it is missing or short"));
  }

  private void run(Op[] ops, Open open) {
    for (int i = 0; i < ops.length && endedAt == null; i++) {
      Op op = ops[i];
      if (op.kind < Op.SKIP) {
        field(op, open);
      } else if (op.step instanceof Step.Branch branch) {
        run(
            op.blocks[
                (op.usesInput
                        ? isGiven(branch.then(), open)
                        : scope.evaluate(branch.condition(), 0) != 0)
                    ? 0
                    : 1],
            open);
      } else if (op.step instanceof Step.Switch union) {
        run(op.blocks[op.block(scope.evaluate(union.subject(), 0))], open);
      } else if (op.step instanceof Step.Skip skip) {
        out.fromTop = skip.highestBitFirst();
        out.padding(skip.member().bits(), span(skip.member(), open));
      } else if (op.step instanceof Step.Expect expect) {
        out.beginValue();
        out.writer.bytes(expect.member().bytes());
      } else if (op.step instanceof Step.Keyed keyed) {
        keyed(keyed.member(), op.blocks[0], open);
      } else if (op.step instanceof Step.Sized sized) {
        sizedBlock(sized, op.blocks[0], open);
      } else if (op.step instanceof Step.Inflate zlib) {
        deflate(zlib, op.blocks[0], open);
      } else if (op.step instanceof Step.Require rule && isBroken(rule, op)) {
        throw new PacketException("the layout requires " + rule.source());
      }
    }
  }

  /** A frame's rules may be about lengths that are not known yet; it is cut again once it is built, which tests them. */
  private boolean isBroken(Step.Require rule, Op op) {
    return !isFrame && !op.usesInput && scope.evaluate(rule.condition(), 0) == 0;
  }

  private Tree.@Nullable Span span(Member member, Open open) {
    return original == null || open.was == null
        ? null
        : original.spans(open.was).get(member);
  }

  /** A test of what remains has no answer yet, so the values decide; where a branch has no field, the original does. */
  private boolean isGiven(List<Step> steps, Open open) {
    List<Step.Read> reads = Step.reads(steps);
    return !reads.isEmpty()
        ? reads.stream().anyMatch(read -> open.values.containsKey(read.field().name()))
        : steps.stream()
            .anyMatch(step -> step instanceof Step.Expect expect
                ? span(expect.member(), open) != null
                : step instanceof Step.Skip skip && span(skip.member(), open) != null);
  }

  private void sizedBlock(Step.Sized sized, Op[] ops, Open open) {
    out.align(0);
    int[] start = out.mark();
    run(ops, open);
    out.dropFillerSince(start[0]);
    out.align(0);
    int size = (out.writer.bitLength() - start[0]) / 8;
    long wanted = open.lengths.settle(sized.length(), size, true);
    out.beginValue();
    if (wanted != size) {
      throw new PacketException(
          "the fields take " + size + " bytes where sized(" + sized.source() + ") needs " + wanted);
    }
  }

  private void deflate(Step.Inflate zlib, Op[] ops, Open open) {
    Output outer = out;
    out = newOutput();
    run(ops, new Open(open.values, null, open.used, open.lengths, open.written));
    byte[] content = out.toBytes();
    out = outer;
    if (zlib.length() != null
        && open.lengths.settle(zlib.length(), content.length, true) != content.length) {
      throw new PacketException(
          "the zlib block holds " + content.length + " bytes, which its size does not give");
    }
    out.beginValue();
    out.align(0);
    // Compressors differ, so a block whose values are unchanged keeps its bytes.
    Tree.Span span = span(zlib.marker(), open);
    if (span != null
        && isUnchanged(Step.reads(zlib.steps()).stream().map(Step.Read::field).toList(), open)) {
      out.copy(span.start(), span.end());
    } else {
      out.writer.deflate(content);
    }
  }

  private static boolean isUnchanged(List<Field> fields, Open open) {
    return fields.stream()
        .allMatch(field -> Values.agree(open.values.get(field.name()), open.was(field), false));
  }

  private void field(Op op, Open open) {
    Field field = op.field;
    Object given = field.counts() ? count(op, open) : open.values.get(field.name());
    boolean workedOut = op.isLength && (!field.counts() || isFrame) && !field.optional();
    Object value = given == null && (workedOut || isFrame) ? Values.blank(op.shape) : given;
    if (value == null) {
      if (!field.optional()) {
        throw new PacketException("the field '" + field.name() + "' is missing");
      }
      endedAt = field.name();
      return;
    }
    open.used.add(field.name());
    path.addLast("." + field.name());
    Node was = open.was(field);
    if (op.isLength && op.integer.aligned()) {
      out.align(was == null ? 0 : was.start());
    }
    int[] start = op.isLength ? out.mark() : null;
    keeping += op.kept ? 1 : 0;
    Object written = value(op, value, was, open);
    keeping -= op.kept ? 1 : 0;
    if (start != null) {
      open.lengths.add(op, out, start, given != null && !isFrame, open.written);
    }
    if (op.kept) {
      scope.keep(field.name(), written);
    }
    if (open.written != null) {
      open.written.put(field.name(), written);
    }
    path.removeLast();
  }

  private @Nullable Object count(Op count, Open open) {
    for (Op sized : count.counted) {
      Object value = open.values.get(sized.field.name());
      if (value != null) {
        path.addLast("." + sized.field.name());
        long size = sized.kind == Op.ARRAY
            ? Values.list(value).size()
            : content(sized.shape.type(), value, open.was(sized.field)).length;
        path.removeLast();
        return size;
      }
    }
    return open.values.get(count.field.name());
  }

  /** Returns the value as terms see it. */
  @SuppressWarnings("ReferenceEquality")
  private Object value(Op op, Object value, @Nullable Node earlier, Open open) {
    Type type = op.shape.type();
    // The same name in another branch may be another type, whose bytes are of no use.
    Node was = earlier != null && earlier.type() == type ? earlier : null;
    if (op.kind == Op.STRUCT) {
      return nested(op, Values.map(value), was);
    }
    if (op.kind == Op.ARRAY) {
      return array(op, Values.list(value), was, open);
    }
    if (!value.equals("") || was == null || was.end() > was.start()) {
      out.beginValue();
    }
    if (type.aligned()) {
      out.align(was == null ? 0 : was.start());
    }
    if (op.kind <= Op.NUMBER) {
      return integer(op, Values.integer(value, op.integer), was);
    }
    if (!(type instanceof Type.Real real)) {
      sized(op, value, was, open);
    } else if (was != null && Values.agree(value, was, false)) {
      out.copy(was.start(), was.end());
    } else {
      out.writer.integer(Values.realBits(value, real), real.bits() / 8, false, real.bigEndian());
    }
    return value;
  }

  private Long integer(Op op, long value, @Nullable Node was) {
    if (op.slot >= 0) {
      scope.slots[scope.base + op.slot] = value;
    }
    out.fromTop = ((Shape.Number) op.shape).highestBitFirst();
    if (op.scramble == null && was != null && was.number() == value) {
      out.copy(was.start(), was.end());
    } else {
      Lengths.write(out.writer, op, value, scope);
    }
    return value;
  }

  private Object nested(Op op, Map<?, ?> values, @Nullable Node was) {
    boolean boxed = ((Type.Struct) op.shape.type()).boxed();
    Output outer = out;
    int outerBase = scope.base;
    Map<String, Object> outerKept = scope.kept;
    Program inner = scope.enter(op);
    out = boxed ? newOutput() : outer;
    Object written = struct(inner, values, was);
    if (boxed) {
      byte[] bytes = out.toBytes();
      out = outer;
      out.writer.varint(bytes.length);
      out.writer.bytes(bytes);
    }
    scope.leave(outerBase, outerKept);
    return written;
  }

  private byte[] content(Type type, Object value, @Nullable Node was) {
    return was != null && type instanceof Type.Text && value.equals(was.value())
        ? out.slice(was.valueStart(), was.valueEnd())
        : Values.content(value, type);
  }

  private void sized(Op op, Object value, @Nullable Node was, Open open) {
    byte[] content = content(op.shape.type(), value, was);
    if (op.slot >= 0) {
      scope.slots[scope.base + op.slot] = Texts.key(content, 0, content.length);
    }
    if (op.shape.type() instanceof Type.Text text && text.padded()) {
      out.padded(text, content, was);
    } else if (op.size instanceof Size.Until until) {
      out.writer.before(content, until.terminator());
      out.terminator(until, was);
    } else {
      out.writer.exactly(
          content,
          size(
              op.size,
              content.length,
              was,
              was == null ? 0 : (was.valueEnd() - was.valueStart()) / 8,
              open));
    }
  }

  /** Writes the prefix, if there is one, and returns the size that the layout asks for. */
  private long size(Size size, int given, @Nullable Node was, int oldSize, Open open) {
    if (size instanceof Size.Prefixed prefixed) {
      out.beginValue();
      out.fromTop = prefixed.prefix().highestBitFirst();
      if (was != null && oldSize == given && (was.start() - out.writer.bitLength()) % 8 == 0) {
        out.copy(was.start(), was.valueStart());
      } else {
        Numbers.write(out.writer, prefixed.prefix(), given);
      }
    }
    return size instanceof Size.Fixed fixed
        ? fixed.count()
        : size instanceof Size.Counted counted
            ? open.lengths.settle(counted.length(), given, false)
            : given;
  }

  private Object array(Op op, List<?> values, @Nullable Node was, Open open) {
    List<Node> old = was == null ? List.of() : was.children();
    long size = size(op.size, values.size(), was, old.size(), open);
    boolean endsEarly = op.element.leadBits >= 0 && values.size() < size;
    if (values.size() != size && !endsEarly) {
      throw new PacketException(
          "holds " + values.size() + " entries where the layout needs " + size);
    }
    var written = new ArrayList<Object>(values.size());
    for (int i = 0; i < values.size(); i++) {
      path.addLast("[" + i + "]");
      if (endedAt != null) {
        throw new PacketException("is given, but '" + endedAt + "' before it is missing");
      }
      if (op.size instanceof Size.Repeated repeated) {
        out.writer.bytes(repeated.key());
      }
      scope.index = i;
      written.add(value(
          op.element,
          Objects.requireNonNullElse(values.get(i), "null"),
          i < old.size() ? old.get(i) : null,
          open));
      path.removeLast();
    }
    if (op.size instanceof Size.Until until) {
      out.terminator(until, was);
    }
    if (endsEarly && endedAt == null) {
      endedAt = op.field.name();
    }
    return written;
  }

  private void keyed(Member.Keyed block, Op[] entries, Open open) {
    List<Field> fields = Member.fields(List.of(block));
    if (fields.stream().anyMatch(field -> open.values.containsKey(field.name()))) {
      out.beginValue();
    }
    Tree.Span span = span(block, open);
    if (span != null && isUnchanged(fields, open)) {
      out.copy(span.start(), span.end());
      fields.forEach(field -> open.used.add(field.name()));
      return;
    }
    IntStream.range(0, fields.size())
        .filter(i -> open.values.get(fields.get(i).name()) != null)
        .boxed()
        .sorted(Comparator.comparingInt(i -> Optional.ofNullable(open.was(fields.get(i)))
            .map(Node::start)
            .orElse(Integer.MAX_VALUE)))
        .forEach(i -> {
          boolean listed = i < entries.length;
          if (listed && !(entries[i].size instanceof Size.Repeated)) {
            out.writer.bytes(block.entries().get(i).key());
          }
          field(listed ? entries[i] : Program.unlisted(fields.get(i)), open);
        });
  }
}
