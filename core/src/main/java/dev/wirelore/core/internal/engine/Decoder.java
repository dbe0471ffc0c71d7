package dev.wirelore.core.internal.engine;

import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Size;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.Term;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.WireReader;
import dev.wirelore.core.io.WireWriter;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Type;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs a plan over one body or frame, once, and reports each field to a visitor. */
public final class Decoder {
  private final Program program;
  private final int from;
  private final Scope scope;
  private byte[] bytes;
  private WireReader in;
  private FieldVisitor visitor;
  private int entries;

  /** What an error is about; null if the error's own words say it all. */
  private @Nullable Op reading;

  private int readingFrom;
  private int strayPaddings;
  private int firstStray = -1;
  private @Nullable String garbled;
  private long @Nullable [] assigned;
  private @Nullable BodyMeasure stream;

  /** How many sized or inflated blocks are open. Inside one, more bytes would not help. */
  private int confined;

  private long missing;

  /** With no context, variables have their first values and the header is zero. */
  public Decoder(
      Type.Struct type,
      byte[] bytes,
      int from,
      int to,
      long @Nullable [] context,
      FieldVisitor visitor) {
    this.program = Program.of(type);
    this.bytes = bytes;
    this.from = from;
    this.in = new WireReader(bytes, from, to);
    this.visitor = visitor;
    this.scope = new Scope(program.slots, context);
  }

  /** Says that more bytes may follow those given, so that padding which is cut short is not whole. */
  public Decoder inStream(BodyMeasure measure) {
    stream = measure;
    return this;
  }

  /** Offsets in an error count from {@code origin}. */
  public Outcome decode(int origin) {
    try {
      run(program.ops);
      return new Outcome(in.position(), null, in.ended());
    } catch (PacketException e) {
      missing = confined > 0 ? 0 : Math.max(missing, e.cutShort() ? 1 : 0);
      String subject = reading == null ? "" : "'" + reading.field.name() + "': ";
      return new Outcome(
          readingFrom,
          subject + e.getMessage() + " (offset " + (origin + readingFrom - from) + ")",
          false);
    }
  }

  /** After an error: the fewest bytes that would have to follow for it to go away, or 0 if none would do. */
  public long missing() {
    return missing;
  }

  /** After an error: the field that it is about, or null. */
  public @Nullable String failedField() {
    return reading == null ? null : reading.field.name();
  }

  /** Has the layout's {@code set}s write into these variables. Terms still see those of the context. */
  public Decoder assigningTo(long[] variables) {
    assigned = variables;
    return this;
  }

  /** How many runs of padding were not zero. */
  public int strayPaddings() {
    return strayPaddings;
  }

  /** The index of the first byte of padding that was not zero, or -1. */
  public int firstStray() {
    return firstStray;
  }

  /** Says which text seems to be in another character set; null if none does. */
  public @Nullable String garbled() {
    return garbled;
  }

  private long evaluate(Term term) {
    return scope.evaluate(term, in.remaining());
  }

  private void run(Op[] ops) {
    for (Op op : ops) {
      if (op.leadBits >= 0 ? !in.present(op.leadBits) : in.ended()) {
        return;
      }
      if (op.kind <= Op.NUMBER) {
        number(op);
      } else if (op.kept) {
        keep(op);
      } else {
        step(op);
      }
    }
  }

  private void number(Op op) {
    WireReader reader = in;
    reading = op;
    readingFrom = reader.position();
    int start = readingFrom * 8;
    long value;
    if (op.kind == Op.UNSIGNED) {
      value = reader.unsigned(op.width, op.bigEndian);
    } else if (op.kind == Op.BITS) {
      start = reader.bitPosition();
      value = reader.bits(op.width);
    } else if (op.kind == Op.VL64) {
      value = reader.vl64();
    } else {
      start = op.integer.aligned() ? start : reader.bitPosition();
      value = unscrambled(op);
    }
    if (op.slot >= 0) {
      scope.slots[scope.base + op.slot] = value;
    }
    visitor.number(op.field, op.integer, value, start, reader.bitPosition());
  }

  private long unscrambled(Op op) {
    long raw = Numbers.read(in, (Shape.Number) op.shape);
    return op.scramble == null
        ? raw
        : scope.evaluate(op.scramble.read(), raw) & -1L >>> -op.integer.bits();
  }

  private void keep(Op op) {
    FieldVisitor outer = visitor;
    var recorder = new Recorder(outer);
    visitor = recorder;
    step(op);
    visitor = outer;
    scope.keep(op.field.name(), Objects.requireNonNull(recorder.values().get(op.field.name())));
  }

  private void step(Op op) {
    reading = op.kind < Op.SKIP ? op : null;
    readingFrom = in.position();
    switch (op.kind) {
      case Op.REAL -> real(op);
      case Op.TEXT -> text(op);
      case Op.BLOB -> blob(op);
      case Op.STRUCT -> struct(op);
      case Op.ARRAY -> array(op);
      case Op.SKIP -> skip((Step.Skip) op.step);
      case Op.OTHER -> other(op);
      default -> number(op);
    }
  }

  private void other(Op op) {
    int start = in.bitPosition();
    if (op.step instanceof Step.Branch branch) {
      run(op.blocks[evaluate(branch.condition()) != 0 ? 0 : 1]);
    } else if (op.step instanceof Step.Switch union) {
      run(op.blocks[op.block(evaluate(union.subject()))]);
    } else if (op.step instanceof Step.Show show) {
      visitor.derived(show.member(), evaluate(show.value()));
    } else if (op.step instanceof Step.Expect expect) {
      in.expect(expect.member().bytes());
      visitor.span(expect.member(), start, in.bitPosition());
    } else if (op.step instanceof Step.Keyed keyed) {
      keyed(keyed.member(), op.blocks[0]);
      visitor.span(keyed.member(), start, in.bitPosition());
    } else {
      rarer(op);
    }
  }

  private void rarer(Op op) {
    if (op.step instanceof Step.Sized sized) {
      sized(sized, op.blocks[0]);
    } else if (op.step instanceof Step.Inflate zlib) {
      inflate(zlib, op.blocks[0]);
    } else if (op.step instanceof Step.Assign assign && assigned != null) {
      assigned[assign.variable().index()] = evaluate(assign.value());
    } else if (op.step instanceof Step.Require rule && evaluate(rule.condition()) == 0) {
      throw new PacketException("the layout does not fit: it requires " + rule.source()
          + (op.usesInput ? ", and " + in.remaining() + " bytes remain" : ""));
    }
  }

  private void skip(Step.Skip skip) {
    int start = in.bitPosition();
    int bits = skip.member().bits();
    in.skipBits(bits);
    if (stream != null && confined == 0 && in.bitPosition() < start + bits) {
      take((start + bits - in.bitPosition() + 7) / 8);
    }
    int stray = Bits.firstSet(bytes, start, in.bitPosition(), skip.highestBitFirst());
    if (stray >= 0) {
      strayPaddings++;
      firstStray = firstStray < 0 ? stray : firstStray;
    }
    visitor.span(skip.member(), start, in.bitPosition());
  }

  private void real(Op op) {
    var type = (Type.Real) op.shape.type();
    long raw = in.unsigned(type.bits() / 8, type.bigEndian());
    double value =
        type.bits() == 32 ? Float.intBitsToFloat((int) raw) : Double.longBitsToDouble(raw);
    visitor.real(op.field, type, value, readingFrom * 8, in.bitPosition());
  }

  private int take(long length) {
    missing = Math.max(0, length - in.remaining());
    return in.take(length);
  }

  private void text(Op op) {
    Type.Text type = ((Shape.Text) op.shape).type();
    long length = length(op.size);
    // A closing name may be cut short to save space.
    int first =
        take(op.field.optional() && type.padded() ? Math.min(length, in.remaining()) : length);
    int to = type.padded() ? type.codec().end(bytes, first, in.position()) : in.position();
    terminator(op.size);
    if (op.slot >= 0) {
      scope.slots[scope.base + op.slot] = Texts.key(bytes, first, to);
    }
    String wrong = garbled == null ? Texts.garbled(type, bytes, first, to) : null;
    if (wrong != null) {
      garbled = "the text of '" + op.field.name() + "' " + wrong;
    }
    visitor.text(op.field, type, bytes, first, to, readingFrom * 8, in.bitPosition());
  }

  private void blob(Op op) {
    int first = take(length(op.size));
    int to = in.position();
    terminator(op.size);
    visitor.blob(
        op.field,
        ((Shape.Blob) op.shape).type(),
        bytes,
        first,
        to,
        readingFrom * 8,
        in.bitPosition());
  }

  private long length(Size size) {
    if (size instanceof Size.Fixed fixed) {
      return fixed.count();
    }
    if (size instanceof Size.Until until) {
      return in.lengthBefore(until.terminator(), until.required());
    }
    if (size instanceof Size.Prefixed prefixed) {
      return Numbers.read(in, prefixed.prefix());
    }
    if (size instanceof Size.Counted counted) {
      return evaluate(counted.length().term());
    }
    return size instanceof Size.OfMessage && stream != null
        ? stream.length(bytes, in.position(), in.position() + in.remaining())
        : in.remaining();
  }

  private void terminator(Size size) {
    if (size instanceof Size.Until until && until.consumed()) {
      in.accept(until.terminator());
    }
  }

  private int confine(long length) {
    missing = Math.max(0, length - in.remaining());
    int outerEnd = in.narrow(length);
    confined++;
    return outerEnd;
  }

  private void sized(Step.Sized sized, Op[] ops) {
    long length = evaluate(sized.length().term());
    int outerEnd = confine(length);
    run(ops);
    if (in.remaining() > 0) {
      reading = null;
      readingFrom = in.position();
      throw new PacketException("the fields take " + (length - in.remaining()) + " of the " + length
          + " bytes of sized(" + sized.source() + ")");
    }
    in.widen(outerEnd);
    confined--;
  }

  private void inflate(Step.Inflate zlib, Op[] ops) {
    int start = in.position();
    long stated = zlib.length() == null ? 0 : evaluate(zlib.length().term());
    byte[] content = in.inflate();
    if (zlib.length() != null && stated != content.length) {
      throw new PacketException(
          "the zlib block holds " + content.length + " bytes, where the layout says " + stated);
    }
    byte[] outerBytes = bytes;
    WireReader outer = in;
    FieldVisitor outerVisitor = visitor;
    boolean strayBefore = firstStray >= 0;
    bytes = content;
    in = outer.inside(content);
    visitor = new Forwarding(outerVisitor, start * 8, outer.bitPosition());
    confined++;
    try {
      run(ops);
      reading = null;
      outer.leave(in);
    } finally {
      bytes = outerBytes;
      in = outer;
      visitor = outerVisitor;
      readingFrom = start;
      firstStray = strayBefore || firstStray < 0 ? firstStray : start;
    }
    confined--;
    visitor.span(zlib.marker(), start * 8, in.bitPosition());
  }

  private void struct(Op op) {
    var type = (Type.Struct) op.shape.type();
    int start = in.bitPosition();
    int outerEnd = type.boxed() ? confine(in.varint()) : 0;
    int outerBase = scope.base;
    Map<String, Object> outerKept = scope.kept;
    Program inner = scope.enter(op);
    FieldVisitor entered = visitor;
    entered.enter(op.field, type, start, in.bitPosition());
    try {
      run(inner.ops);
      if (type.boxed()) {
        in.widen(outerEnd);
        confined--;
      }
    } finally {
      entered.leave(op.field, type, in.bitPosition());
    }
    scope.leave(outerBase, outerKept);
  }

  private void array(Op op) {
    int start = in.bitPosition();
    boolean counted = op.size instanceof Size.Fixed
        || op.size instanceof Size.Counted
        || op.size instanceof Size.Prefixed;
    long count = counted ? length(op.size) : 0;
    if (count < 0) {
      throw new PacketException("the count is " + count);
    }
    FieldVisitor entered = visitor;
    entered.enter(op.field, op.shape.type(), start, in.bitPosition());
    try {
      if (counted) {
        countedEntries(op, count);
      } else {
        openEntries(op);
      }
    } finally {
      entered.leave(op.field, op.shape.type(), in.bitPosition());
    }
  }

  private void countedEntries(Op op, long count) {
    int lead = op.element.leadBits;
    long index = 0;
    try {
      for (; index < count && (lead < 0 || in.present(lead)); index++) {
        entry(op, index);
      }
    } catch (PacketException e) {
      if (!e.cutShort()) {
        throw e;
      }
      reading = null;
      missing = Math.max(1, missing);
      throw new PacketException(
          "'" + op.field.name() + "' counts " + count + (count == 1 ? " entry" : " entries")
              + ", but the body ends inside entry " + (index + 1));
    }
  }

  private void openEntries(Op op) {
    long index = 0;
    if (op.size instanceof Size.Repeated repeated) {
      do {
        entry(op, index++);
      } while (in.accept(repeated.key()));
      return;
    }
    Size.Until until = op.size instanceof Size.Until closed ? closed : null;
    // What is too short for one more entry of a fixed size is left over, not an error.
    while (in.remaining() >= op.leastBytes && (until == null || !in.nextIs(until.terminator()))) {
      entry(op, index++);
    }
    if (until != null && until.consumed() && !in.accept(until.terminator()) && until.required()) {
      reading = op;
      missing = 1;
      throw new PacketException(
          "the body ends before the closing byte %02X".formatted(until.terminator()));
    }
  }

  private void entry(Op array, long index) {
    int before = in.bitPosition();
    scope.index = index;
    if (array.element.kind <= Op.NUMBER) {
      number(array.element);
    } else {
      step(array.element);
    }
    if (++entries > Limits.PACKET_VALUES
        || in.bitPosition() == before
            && !in.ended()
            && !((Shape.Array) array.shape).entriesMayBeEmpty()) {
      reading = array;
      readingFrom = in.position();
      throw new PacketException(
          entries > Limits.PACKET_VALUES
              ? "over the limit of " + Limits.PACKET_VALUES + " array entries in one packet"
              : "no entry starts here");
    }
  }

  private void keyed(Member.Keyed block, Op[] fields) {
    boolean[] seen = new boolean[fields.length];
    WireWriter unknown = null;
    int unknownStart = 0;
    int unknownEnd = 0;
    while (in.remaining() > 0) {
      int match = 0;
      while (match < fields.length
          && (seen[match] || !in.accept(block.entries().get(match).key()))) {
        match++;
      }
      if (match < fields.length) {
        seen[match] = true;
        step(fields[match]);
      } else if (block.unknown() == null) {
        break;
      } else {
        reading = null;
        readingFrom = in.position();
        unknownStart = unknown == null ? in.bitPosition() : unknownStart;
        unknown = unknown == null ? new WireWriter() : unknown;
        unknown.bytes(in.protobufEntry());
        unknownEnd = in.bitPosition();
      }
    }
    if (block.unknown() != null && unknown != null) {
      byte[] all = unknown.toBytes();
      visitor.blob(
          block.unknown(),
          (Type.Blob) block.unknown().type(),
          all,
          0,
          all.length,
          unknownStart,
          unknownEnd);
    }
  }
}
