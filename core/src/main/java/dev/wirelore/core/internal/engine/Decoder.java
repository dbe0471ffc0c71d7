package dev.wirelore.core.internal.engine;

import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.WireReader;
import dev.wirelore.core.layout.Expr;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Type;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks a checked layout over one body and reports each field to a visitor. */
public final class Decoder {
  private final Layout layout;
  private final byte[] bytes;
  private final int from;
  private final WireReader in;
  private final FieldVisitor visitor;
  private long[] slots;
  /** The present struct's slots run from here to {@code top}. */
  private int base;

  private int top;
  private int entries;
  /** The field that an error is about; null if the error's own words say it all. */
  private @Nullable Field reading;

  private int readingFrom;

  private int strayPaddings;
  private int firstStray = -1;
  private @Nullable String garbled;

  public Decoder(Layout layout, byte[] bytes, int from, int to, FieldVisitor visitor) {
    this.layout = layout;
    this.bytes = bytes;
    this.from = from;
    this.in = new WireReader(bytes, from, to);
    this.visitor = visitor;
    this.top = layout.body().slots();
    this.slots = new long[top];
  }

  /** Reads the body, once. Offsets in an error count from {@code origin}. */
  public Outcome decode(int origin) {
    try {
      members(layout.body().members());
      return new Outcome(in.position(), null, in.ended());
    } catch (PacketException e) {
      String subject = reading == null ? "" : "'" + reading.name() + "': ";
      return new Outcome(
          readingFrom,
          subject + e.getMessage() + " (offset " + (origin + readingFrom - from) + ")",
          false);
    }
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

  private long evaluate(Expr expr) {
    return expr.evaluate(slots, base, in.remaining());
  }

  private void members(List<Member> members) {
    for (int i = 0; i < members.size() && !in.ended(); i++) {
      Member member = members.get(i);
      if (member instanceof Field field) {
        if (!field.optional() || in.present(field.type().leadBits())) {
          value(field, field.type());
        }
      } else if (member instanceof Member.Branch branch) {
        members(evaluate(branch.condition()) != 0 ? branch.then() : branch.otherwise());
      } else if (member instanceof Member.Derived derived) {
        visitor.derived(derived, evaluate(derived.value()));
      } else {
        unnamed(member);
      }
    }
  }

  private void unnamed(Member member) {
    reading = null;
    readingFrom = in.position();
    int start = in.bitPosition();
    if (member instanceof Member.Requirement requirement) {
      if (evaluate(requirement.condition()) == 0) {
        throw new PacketException("the layout does not fit: it requires " + requirement.source()
            + (requirement.condition().usesInput()
                ? ", and " + in.remaining() + " bytes remain"
                : ""));
      }
      return;
    }
    if (member instanceof Member.Padding padding) {
      in.skipBits(padding.bits());
      int stray = Bits.firstSet(bytes, start, in.bitPosition());
      strayPaddings += stray < 0 ? 0 : 1;
      firstStray = firstStray < 0 ? stray : firstStray;
    } else if (member instanceof Member.Literal literal) {
      in.expect(literal.bytes());
    } else {
      keyed((Member.Keyed) member);
    }
    visitor.span(member, start, in.bitPosition());
  }

  private void value(Field field, Type type) {
    reading = field;
    readingFrom = in.position();
    if (type instanceof Type.Int integer) {
      int start = integer.coding() == Type.Coding.BITS ? in.bitPosition() : readingFrom * 8;
      long value = Numbers.read(in, integer);
      if (field.scramble() != null) {
        value = field.scramble().read().evaluate(slots, base, value) & -1L >>> -type.bits();
      }
      if (field.slot() >= 0) {
        slots[base + field.slot()] = value;
      }
      visitor.number(field, integer, value, start, in.bitPosition());
    } else if (type instanceof Type.Real real) {
      long raw = in.unsigned(real.bits() / 8, real.bigEndian());
      visitor.real(
          field,
          real,
          real.bits() == 32 ? Float.intBitsToFloat((int) raw) : Double.longBitsToDouble(raw),
          readingFrom * 8,
          in.bitPosition());
    } else if (type instanceof Type.Text text) {
      long length = length(text.extent());
      // FFXI cuts a closing name short to save space.
      int from = in.take(
          field.optional() && text.extent() instanceof Extent.Fixed
              ? Math.min(length, in.remaining())
              : length);
      int to = text.padded() ? text.codec().end(bytes, from, in.position()) : in.position();
      terminator(text.extent());
      if (field.slot() >= 0) {
        slots[base + field.slot()] = Texts.key(bytes, from, to);
      }
      String wrong = garbled == null ? Texts.garbled(text, bytes, from, to) : null;
      garbled = wrong == null ? garbled : "the text of '" + field.name() + "' " + wrong;
      visitor.text(field, text, bytes, from, to, readingFrom * 8, in.bitPosition());
    } else if (type instanceof Type.Blob blob) {
      int from = in.take(length(blob.extent()));
      int to = in.position();
      terminator(blob.extent());
      visitor.blob(field, blob, bytes, from, to, readingFrom * 8, in.bitPosition());
    } else if (type instanceof Type.Struct struct) {
      struct(field, struct);
    } else {
      array(field, (Type.Array) type);
    }
  }

  private long length(Extent extent) {
    if (extent instanceof Extent.Fixed fixed) {
      return fixed.count();
    }
    if (extent instanceof Extent.Until until) {
      return in.lengthBefore(until.terminator(), until.required());
    }
    if (extent instanceof Extent.Prefixed prefixed) {
      return Numbers.read(in, prefixed.prefix());
    }
    return extent instanceof Extent.Counted counted ? evaluate(counted.count()) : in.remaining();
  }

  private void terminator(Extent extent) {
    if (extent instanceof Extent.Until until && until.consumed()) {
      in.accept(until.terminator());
    }
  }

  private void struct(Field field, Type.Struct struct) {
    int start = in.bitPosition();
    int outerEnd = struct.boxed() ? in.narrow(in.varint()) : 0;
    int outerBase = base;
    base = top;
    top += struct.slots();
    if (top > slots.length) {
      slots = Arrays.copyOf(slots, top * 2);
    }
    visitor.enter(field, struct, start, in.bitPosition());
    try {
      members(struct.members());
      if (struct.boxed()) {
        in.widen(outerEnd);
      }
    } finally {
      visitor.leave(field, struct, in.bitPosition());
    }
    top = base;
    base = outerBase;
  }

  private void array(Field field, Type.Array array) {
    int start = in.bitPosition();
    Extent extent = array.extent();
    boolean counted = extent instanceof Extent.Fixed
        || extent instanceof Extent.Counted
        || extent instanceof Extent.Prefixed;
    long count = counted ? length(extent) : 0;
    if (count < 0) {
      throw new PacketException("the count is " + count);
    }
    visitor.enter(field, array, start, in.bitPosition());
    try {
      if (counted) {
        countedEntries(field, array, count);
      } else {
        openEntries(field, array);
      }
    } finally {
      visitor.leave(field, array, in.bitPosition());
    }
  }

  private void countedEntries(Field field, Type.Array array, long count) {
    boolean mayEnd = field.optional() && array.extent() instanceof Extent.Fixed;
    long index = 0;
    try {
      for (; index < count && (!mayEnd || in.present(array.element().leadBits())); index++) {
        entry(field, array.element());
      }
    } catch (PacketException e) {
      if (!e.cutShort()) {
        throw e;
      }
      reading = null;
      throw new PacketException(
          "'" + field.name() + "' counts " + count + (count == 1 ? " entry" : " entries")
              + ", but the body ends inside entry " + (index + 1));
    }
  }

  private void openEntries(Field field, Type.Array array) {
    Type element = array.element();
    if (array.extent() instanceof Extent.Repeated repeated) {
      do {
        entry(field, element);
      } while (in.accept(repeated.key()));
      return;
    }
    Extent.Until until = array.extent() instanceof Extent.Until closed ? closed : null;
    // What is too short for one more entry of a fixed size is left over, not an error.
    int least = Math.max(1, (element.bits() + 7) / 8);
    while (in.remaining() >= least
        && (until == null || bytes[in.position()] != (byte) until.terminator())) {
      entry(field, element);
    }
    if (until != null && until.consumed() && !in.accept(until.terminator()) && until.required()) {
      reading = field;
      throw new PacketException(
          "the body ends before the closing byte %02X".formatted(until.terminator()));
    }
  }

  private void entry(Field field, Type element) {
    int before = in.bitPosition();
    value(field, element);
    if (++entries > Limits.PACKET_VALUES || in.bitPosition() == before && !in.ended()) {
      reading = field;
      readingFrom = in.position();
      throw new PacketException(
          entries > Limits.PACKET_VALUES
              ? "over the limit of " + Limits.PACKET_VALUES + " array entries in one packet"
              : "no entry starts here");
    }
  }

  private void keyed(Member.Keyed block) {
    var seen = new BitSet();
    var unknown = new ByteArrayOutputStream();
    int unknownStart = 0;
    int unknownEnd = 0;
    while (in.remaining() > 0) {
      int match = seen.nextClearBit(0);
      while (match < block.entries().size()
          && !in.accept(block.entries().get(match).key())) {
        match = seen.nextClearBit(match + 1);
      }
      if (match < block.entries().size()) {
        seen.set(match);
        Field field = block.entries().get(match).field();
        value(field, field.type());
      } else if (block.unknown() == null) {
        break;
      } else {
        reading = null;
        readingFrom = in.position();
        unknownStart = unknown.size() == 0 ? in.bitPosition() : unknownStart;
        unknown.writeBytes(in.protobufEntry());
        unknownEnd = in.bitPosition();
      }
    }
    if (block.unknown() != null && unknown.size() > 0) {
      visitor.blob(
          block.unknown(),
          (Type.Blob) block.unknown().type(),
          unknown.toByteArray(),
          0,
          unknown.size(),
          unknownStart,
          unknownEnd);
    }
  }
}
