package dev.wirelore.core.internal.engine;

import dev.wirelore.core.Node;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.text.Spelling;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.WireWriter;
import dev.wirelore.core.layout.Expr;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes a body from values. Given the tree of an earlier form of the packet, it keeps that form's
 * bytes wherever a value is unchanged or the layout leaves them open.
 */
public final class Encoder {
  private final @Nullable Tree original;
  private final Deque<String> path = new ArrayDeque<>();
  private Output out;
  /** The field before which the message ends early. */
  private @Nullable String endedAt;

  /** One struct being written. */
  private record Frame(
      Type.Struct struct, Map<?, ?> values, @Nullable Node was, long[] slots, Set<String> used) {
    @Nullable
    Node was(Field field) {
      return was == null ? null : was.child(field.name());
    }

    long evaluate(Expr expr) {
      return expr.evaluate(slots, 0, 0);
    }
  }

  private Encoder(@Nullable Tree original) {
    this.original = original;
    this.out = newOutput();
  }

  private Output newOutput() {
    return new Output(original == null ? new byte[0] : original.bytes());
  }

  public static byte[] encode(Layout layout, Map<String, ?> values, @Nullable Tree original) {
    var encoder = new Encoder(original);
    try {
      encoder.struct(layout.body(), values, original == null ? null : original.root());
    } catch (PacketException e) {
      throw encoder.path.isEmpty()
          ? e
          : new PacketException(
              "'" + String.join("", encoder.path).substring(1) + "': " + e.getMessage());
    }
    encoder.out.align(original == null ? 0 : original.root().end());
    return encoder.out.toBytes();
  }

  private void struct(Type.Struct struct, Map<?, ?> values, @Nullable Node was) {
    var frame = new Frame(
        struct,
        values,
        was != null && was.type() instanceof Type.Struct ? was : null,
        new long[struct.slots()],
        new HashSet<>());
    members(struct.members(), frame);
    for (Object key : values.keySet()) {
      if (!frame.used.contains(key.toString())) {
        List<String> names = struct.fields().stream().map(Field::name).toList();
        if (!names.contains(key.toString())) {
          throw new PacketException(struct.name() + " has no field '" + key + "'; "
              + Spelling.advice(key.toString(), names));
        }
        throw new PacketException("'" + key + "' is given, but "
            + (endedAt == null
                ? "the other values leave it out of the packet"
                : "'" + endedAt + "' before it is missing or short"));
      }
    }
  }

  private void members(List<Member> members, Frame frame) {
    for (int i = 0; i < members.size() && endedAt == null; i++) {
      Member member = members.get(i);
      Tree.Span span = original == null || frame.was == null
          ? null
          : original.spans(frame.was).get(member);
      if (member instanceof Field field) {
        field(field, frame);
      } else if (member instanceof Member.Branch branch) {
        // A test of what remains has no answer yet, so the values that were given decide.
        boolean taken = branch.condition().usesInput()
            ? Member.fields(branch.then()).stream()
                    .anyMatch(field -> frame.values.containsKey(field.name()))
                || onlyFillerStoodIn(branch, frame)
            : frame.evaluate(branch.condition()) != 0;
        members(taken ? branch.then() : branch.otherwise(), frame);
      } else if (member instanceof Member.Padding padding) {
        padding(padding.bits(), span);
      } else if (member instanceof Member.Literal literal) {
        out.beginValue();
        out.writer.bytes(literal.bytes());
      } else if (member instanceof Member.Keyed keyed) {
        keyed(keyed, frame, span);
      } else if (member instanceof Member.Requirement rule
          && !rule.condition().usesInput()
          && frame.evaluate(rule.condition()) == 0) {
        throw new PacketException("the layout requires " + rule.source());
      }
    }
  }

  /** A branch with no field has no value to show that it was taken, so the original does. */
  private boolean onlyFillerStoodIn(Member.Branch branch, Frame frame) {
    return original != null
        && frame.was != null
        && Member.fields(branch.then()).isEmpty()
        && branch.then().stream().anyMatch(original.spans(frame.was)::containsKey);
  }

  private void padding(int bits, Tree.@Nullable Span was) {
    int kept = was == null ? 0 : was.end() - was.start();
    if (was != null) {
      out.copy(was.start(), was.end());
      if (kept < bits) {
        out.originalEndsHere();
      }
    }
    out.writer.skipBits(bits - kept);
  }

  private void field(Field field, Frame frame) {
    Object value = field.counts() ? count(field, frame) : frame.values.get(field.name());
    if (value == null) {
      if (!field.optional()) {
        throw new PacketException("the field '" + field.name() + "' is missing");
      }
      endedAt = field.name();
      return;
    }
    frame.used.add(field.name());
    path.addLast("." + field.name());
    value(field, field.type(), value, frame.was(field), frame);
    path.removeLast();
  }

  private @Nullable Object count(Field count, Frame frame) {
    for (Field sized : frame.struct.fields()) {
      Object value = frame.values.get(sized.name());
      if (value != null
          && extent(sized.type()) instanceof Extent.Counted counted
          && counted.count() instanceof Expr.Ref ref
          && ref.slot() == count.slot()) {
        path.addLast("." + sized.name());
        long size = sized.type() instanceof Type.Array
            ? Values.list(value).size()
            : content(sized.type(), value, frame.was(sized)).length;
        path.removeLast();
        return size;
      }
    }
    return frame.values.get(count.name());
  }

  private static @Nullable Extent extent(Type type) {
    if (type instanceof Type.Array array) {
      return array.extent();
    }
    return type instanceof Type.Text text
        ? text.extent()
        : type instanceof Type.Blob blob ? blob.extent() : null;
  }

  private void value(Field field, Type type, Object value, @Nullable Node earlier, Frame frame) {
    // The same name in another branch may be another type, whose bytes are of no use.
    Node was = earlier != null && earlier.type() == type ? earlier : null;
    if (type instanceof Type.Struct struct) {
      boxed(struct, Values.map(value), was);
    } else if (type instanceof Type.Array array) {
      array(field, array, Values.list(value), was, frame);
    } else {
      if (!value.equals("") || was == null || was.end() > was.start()) {
        out.beginValue();
      }
      if (type.aligned()) {
        out.align(was == null ? 0 : was.start());
      }
      if (type instanceof Type.Int integer) {
        integer(field, integer, Values.integer(value, integer), was, frame);
      } else if (!(type instanceof Type.Real real)) {
        sized(field, type, value, was, frame);
      } else if (was != null && Values.agree(value, was, false)) {
        out.copy(was.start(), was.end());
      } else {
        out.writer.integer(Values.realBits(value, real), real.bits() / 8, false, real.bigEndian());
      }
    }
  }

  private void integer(Field field, Type.Int type, long value, @Nullable Node was, Frame frame) {
    if (field.slot() >= 0) {
      frame.slots[field.slot()] = value;
    }
    if (field.scramble() != null) {
      Numbers.write(new WireWriter(), type, value);
      Numbers.write(
          out.writer,
          type,
          field.scramble().write().evaluate(frame.slots, 0, value) & -1L >>> -type.bits());
    } else if (was != null && was.number() == value) {
      out.copy(was.start(), was.end());
    } else {
      Numbers.write(out.writer, type, value);
    }
  }

  private void boxed(Type.Struct struct, Map<?, ?> values, @Nullable Node was) {
    if (!struct.boxed()) {
      struct(struct, values, was);
      return;
    }
    Output outer = out;
    out = newOutput();
    struct(struct, values, was);
    byte[] inner = out.toBytes();
    out = outer;
    out.writer.varint(inner.length);
    out.writer.bytes(inner);
  }

  private byte[] content(Type type, Object value, @Nullable Node was) {
    return was != null && type instanceof Type.Text && value.equals(was.value())
        ? out.slice(was.valueStart(), was.valueEnd())
        : Values.content(value, type);
  }

  private void sized(Field field, Type type, Object value, @Nullable Node was, Frame frame) {
    byte[] content = content(type, value, was);
    Extent extent = Objects.requireNonNull(extent(type));
    if (field.slot() >= 0) {
      frame.slots[field.slot()] = Texts.key(content, 0, content.length);
    }
    if (type instanceof Type.Text text && text.padded()) {
      padded(text, content, was);
    } else if (extent instanceof Extent.Until until) {
      out.writer.before(content, until.terminator());
      terminator(until, was);
    } else {
      out.writer.exactly(
          content,
          size(
              extent,
              content.length,
              was,
              was == null ? 0 : (was.valueEnd() - was.valueStart()) / 8,
              frame));
    }
  }

  private void padded(Type.Text type, byte[] text, @Nullable Node was) {
    byte[] old = was == null ? new byte[0] : out.slice(was.start(), was.end());
    int oldLength = was == null ? -1 : (was.valueEnd() - was.valueStart()) / 8;
    int size = type.extent() instanceof Extent.Fixed fixed
        ? fixed.count()
        : text.length == oldLength ? old.length : Math.max(old.length, text.length + 1);
    // The junk after the terminator stays, but nothing of a longer old text does.
    int cleared = Math.min(
        size, text.length == oldLength ? text.length : Math.max(text.length, oldLength) + 1);
    int start = out.writer.bitLength();
    out.writer.padded(text, cleared, type.codec());
    if (old.length > cleared) {
      out.writer.bytes(Arrays.copyOfRange(old, cleared, old.length));
    }
    int missing = size * 8 - (out.writer.bitLength() - start);
    if (was != null && missing > 0) {
      out.originalEndsHere();
    }
    out.writer.skipBits(missing);
  }

  private void terminator(Extent.Until until, @Nullable Node was) {
    if (until.consumed()) {
      if (was != null && was.end() == was.valueEnd()) {
        out.originalEndsHere();
      }
      out.writer.integer(until.terminator(), 1, false, false);
    }
  }

  /** Writes the prefix, if there is one, and returns the size that the layout asks for. */
  private long size(Extent extent, int given, @Nullable Node was, int oldSize, Frame frame) {
    if (extent instanceof Extent.Prefixed prefixed) {
      out.beginValue();
      if (was != null && oldSize == given && (was.start() - out.writer.bitLength()) % 8 == 0) {
        out.copy(was.start(), was.valueStart());
      } else {
        Numbers.write(out.writer, prefixed.prefix(), given);
      }
    }
    return extent instanceof Extent.Fixed fixed
        ? fixed.count()
        : extent instanceof Extent.Counted counted ? frame.evaluate(counted.count()) : given;
  }

  private void array(
      Field field, Type.Array array, List<?> values, @Nullable Node was, Frame frame) {
    List<Node> old = was == null ? List.of() : was.children();
    long size = size(array.extent(), values.size(), was, old.size(), frame);
    boolean endsEarly =
        field.optional() && array.extent() instanceof Extent.Fixed && values.size() < size;
    if (values.size() != size && !endsEarly) {
      throw new PacketException(
          "holds " + values.size() + " entries where the layout needs " + size);
    }
    for (int i = 0; i < values.size(); i++) {
      path.addLast("[" + i + "]");
      if (endedAt != null) {
        throw new PacketException("is given, but '" + endedAt + "' before it is missing");
      }
      if (array.extent() instanceof Extent.Repeated repeated) {
        out.writer.bytes(repeated.key());
      }
      value(
          field,
          array.element(),
          Objects.requireNonNullElse(values.get(i), "null"),
          i < old.size() ? old.get(i) : null,
          frame);
      path.removeLast();
    }
    if (array.extent() instanceof Extent.Until until) {
      terminator(until, was);
    }
    if (endsEarly && endedAt == null) {
      endedAt = field.name();
    }
  }

  private void keyed(Member.Keyed block, Frame frame, Tree.@Nullable Span span) {
    List<Field> fields = Member.fields(List.of(block));
    if (fields.stream().anyMatch(field -> frame.values.containsKey(field.name()))) {
      out.beginValue();
    }
    if (span != null
        && fields.stream()
            .allMatch(
                field -> Values.agree(frame.values.get(field.name()), frame.was(field), false))) {
      out.copy(span.start(), span.end());
      fields.forEach(field -> frame.used.add(field.name()));
      return;
    }
    var entries = new ArrayList<>(block.entries());
    if (block.unknown() != null) {
      entries.add(new Member.Keyed.Entry(new byte[0], block.unknown()));
    }
    entries.sort(Comparator.comparingInt(entry ->
        Optional.ofNullable(frame.was(entry.field())).map(Node::start).orElse(Integer.MAX_VALUE)));
    for (Member.Keyed.Entry entry : entries) {
      if (frame.values.get(entry.field().name()) != null) {
        out.writer.bytes(
            extent(entry.field().type()) instanceof Extent.Repeated ? new byte[0] : entry.key());
        field(entry.field(), frame);
      }
    }
  }
}
