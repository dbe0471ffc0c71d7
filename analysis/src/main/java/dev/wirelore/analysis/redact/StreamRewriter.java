package dev.wirelore.analysis.redact;

import dev.wirelore.core.Outcome;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.engine.Numbers;
import dev.wirelore.core.internal.memo.MessageMemo;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.WireReader;
import dev.wirelore.core.io.WireWriter;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fast way to a safe body: each value is written as soon as it is read. It gives what {@link
 * TreeRewriter} gives, and leaves to that whatever it is not sure of.
 */
final class StreamRewriter extends ScopedVisitor {
  private static final Type.Struct NO_FIELDS = new Type.Struct("", "", List.of(), 0, 0, false);
  private final Aliases aliases;
  private final boolean keepUnexplained;
  private final MessageMemo<Dependencies> layouts = new MessageMemo<>(reading ->
      new Dependencies(reading.layout() == null ? NO_FIELDS : reading.layout().body()));

  private final MessageMemo<Policy> policies;

  private Dependencies dependencies = new Dependencies(NO_FIELDS);
  private WireWriter out = new WireWriter();
  private byte[] original = new byte[0];
  private boolean unsure;
  private boolean changed;
  /** Where the latest struct began. */
  private int structStart;

  /** The place of the latest entry of the open keyed block, or -1. */
  private int keyPlace;

  private long leftOutOfPacket;
  private long bytesLeftOut;

  StreamRewriter(Aliases aliases, boolean keepUnexplained) {
    this.aliases = aliases;
    this.keepUnexplained = keepUnexplained;
    policies = new MessageMemo<>(reading -> Policy.of(reading, keepUnexplained));
  }

  long bytesLeftOut() {
    return bytesLeftOut;
  }

  /** Null if it is not sure. It has then counted nothing. */
  byte @Nullable [] rewrite(Reading reading) {
    Packet packet = reading.packet();
    dependencies = layouts.get(reading);
    if (!dependencies.streams()) {
      return null;
    }
    policy = policies.get(reading);
    out = new WireWriter();
    original = packet.bytes();
    unsure = false;
    changed = false;
    leftOutOfPacket = 0;
    keyPlace = -1;
    // A value that does not fit its field ends the decoding with an error.
    Outcome outcome = reading.decode(this);
    if (unsure || outcome.error() != null || TreeRewriter.isShortLogin(reading, outcome)) {
      return null;
    }
    if (keepUnexplained) {
      return changed ? null : packet.body();
    }
    byte[] body = out.toBytes();
    if (dependencies.measures() && body.length != packet.bodyEnd() - packet.bodyStart()) {
      return null;
    }
    bytesLeftOut += leftOutOfPacket + packet.bodyEnd() - outcome.restStart();
    return body;
  }

  @Override
  public void doubt(String why) {
    unsure = true;
  }

  /** Writes what comes before a value, and says whether the value stays. */
  private boolean begin(Field field, Treatment treatment, int bytes) {
    Dependencies.Key key = dependencies.key(field);
    if (key != null) {
      // The encoder puts entries in the layout's order.
      unsure |= key.place() <= keyPlace;
      keyPlace = key.place();
      out.bytes(key.entry().key());
    }
    leftOutOfPacket += treatment == Treatment.UNEXPLAINED ? bytes : 0;
    return treatment == Treatment.KEEP;
  }

  private void change(Field field) {
    changed = true;
    unsure |= dependencies.isConsulted(field);
  }

  @Override
  public void number(Field field, Type.Int type, long value, int start, int end) {
    boolean kept = begin(field, policy.ofNumber(scopeOf(field)), (end - start) / 8);
    if (!kept && value != 0) {
      change(field);
    }
    unsure |= field.scramble() != null;
    Numbers.write(out, new Shape.Number(type, false), kept ? value : 0);
  }

  @Override
  public void real(Field field, Type.Real type, double value, int start, int end) {
    boolean kept = begin(field, policy.ofNumber(scopeOf(field)), (end - start) / 8);
    long bits = type.bits() == 32
        ? Float.floatToIntBits((float) value) & 0xFFFF_FFFFL
        : Double.doubleToLongBits(value);
    changed |= !kept && bits != 0;
    out.integer(kept ? bits : 0, type.bits() / 8, false, type.bigEndian());
  }

  @Override
  public void text(
      Field field, Type.Text type, byte[] bytes, int from, int to, int start, int end) {
    String text = type.codec().decode(bytes, from, to);
    Treatment treatment = policy.ofText(scopeOf(field), field, type, text);
    boolean kept = begin(field, treatment, to - from);
    byte[] content = type.codec()
        .encode(
            kept
                ? text
                : treatment == Treatment.RENAME
                    ? aliases.of(text)
                    : policy.blank(field, type, text));
    if (!Arrays.equals(content, 0, content.length, bytes, from, to)) {
      change(field);
    }
    if (type.padded()) {
      out.padded(
          content,
          type.extent() instanceof Extent.Fixed fixed ? fixed.count() : content.length + 1,
          type.codec());
    } else {
      sized(type.extent(), content, to - from);
    }
  }

  @Override
  public void blob(
      Field field, Type.Blob type, byte[] bytes, int from, int to, int start, int end) {
    boolean kept = begin(field, policy.ofBlob(scopeOf(field)), to - from);
    changed |= !kept;
    unsure |= field.name().equals("unknownEntries");
    sized(
        type.extent(), kept ? Arrays.copyOfRange(bytes, from, to) : new byte[to - from], to - from);
  }

  private void sized(Extent extent, byte[] content, int oldLength) {
    if (extent instanceof Extent.Until until) {
      out.before(content, until.terminator());
      terminator(until);
    } else if (extent instanceof Extent.Fixed fixed) {
      out.exactly(content, fixed.count());
    } else {
      if (extent instanceof Extent.Prefixed prefixed) {
        Numbers.write(out, new Shape.Number(prefixed.prefix(), false), content.length);
      }
      // The count has been written already.
      unsure |= extent instanceof Extent.Counted && content.length != oldLength;
      out.bytes(content);
    }
  }

  private void terminator(Extent.Until until) {
    if (until.consumed()) {
      out.integer(until.terminator(), 1, false, false);
    }
  }

  @Override
  public void enter(Field field, Type type, int start, int inner) {
    super.enter(field, type, start, inner);
    unsure |= dependencies.key(field) != null;
    if (type instanceof Type.Struct struct) {
      unsure |= struct.boxed();
      structStart = start;
    } else if (type instanceof Type.Array array
        && array.extent() instanceof Extent.Prefixed prefixed) {
      copyCount(prefixed.prefix(), start, inner);
    }
  }

  private void copyCount(Type.Int prefix, int start, int end) {
    try {
      unsure |= !prefix.aligned();
      var in = new WireReader(original, (start + 7) / 8, (end + 7) / 8);
      var shape = new Shape.Number(prefix, false);
      Numbers.write(out, shape, Numbers.read(in, shape));
    } catch (PacketException e) {
      // Thrown from here, it would leave this array without its leave.
      unsure = true;
    }
  }

  @Override
  public void leave(Field field, Type type, int end) {
    super.leave(field, type, end);
    if (type instanceof Type.Array array && array.extent() instanceof Extent.Until until) {
      terminator(until);
    }
    // Entries that come after an early end are empty, and cannot be encoded.
    unsure |= type instanceof Type.Struct && end == structStart && field.type() != type;
  }

  @Override
  public void span(Member member, int start, int end) {
    if (member instanceof Member.Padding padding) {
      out.skipBits(padding.bits());
    } else if (member instanceof Member.Literal literal) {
      out.bytes(literal.bytes());
    } else {
      keyPlace = -1;
    }
  }
}
