package dev.wirelore.core.internal.frame;

import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.Packet;
import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.internal.engine.BodyMeasure;
import dev.wirelore.core.internal.engine.Decoder;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.internal.plan.FramePlan;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Type;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads one frame by its plan, and gathers its id, header and body. */
final class FrameReader implements FieldVisitor, BodyMeasure {
  private final ProtocolFrames.Side side;
  private final byte[] wire;
  private final long[] context;
  private int depth;
  private long id;
  private boolean hasId;
  private long headerFields;
  private byte @Nullable [] bodyBytes;
  private int bodyStart = -1;
  private int bodyEnd;
  private int blockStart;

  FrameReader(ProtocolFrames.Side side, long[] state, byte[] wire) {
    this.side = side;
    this.wire = wire;
    this.context = Arrays.copyOf(state, side.contextSize);
  }

  Cut cut(FramePlan frame, int at, int end) {
    var decoder = new Decoder(frame.type(), wire, at, end, context, this).inStream(this);
    Outcome outcome = decoder.decode(0);
    if (id < 0 || id > Integer.MAX_VALUE) {
      return new Cut.Broken("the id " + id + " does not fit 31 bits");
    }
    long needed = outcome.error() == null
        ? outcome.restStart() - at
        : end - at + Math.min(decoder.missing(), Integer.MAX_VALUE);
    if (outcome.error() != null && decoder.missing() == 0) {
      return new Cut.Broken(outcome.error());
    }
    if (needed > Limits.PACKET_BYTES + Limits.FRAME_OVERHEAD || needed == 0) {
      return new Cut.Broken(
          needed == 0
              ? "the frame takes no bytes"
              : "the frame is over the limit of " + Limits.PACKET_BYTES + " bytes");
    }
    if (outcome.error() != null) {
      boolean inBody = FramePlan.BODY.equals(decoder.failedField());
      int start = bodyStart >= 0 ? bodyStart : inBody ? outcome.restStart() : -1;
      return new Cut.Partial(
          (int) needed,
          hasId ? (int) id : Packet.NO_ID,
          start < 0 || bodyBytes != null && bodyBytes != wire ? -1 : start - at);
    }
    byte[] body = Objects.requireNonNull(bodyBytes);
    if (body == wire) {
      return new Cut.Frame(
          (int) needed, (int) id, bodyStart - at, bodyEnd - at, null, context, headerFields);
    }
    int before = blockStart - at;
    byte[] inflated = Arrays.copyOfRange(wire, at, blockStart + body.length);
    System.arraycopy(body, 0, inflated, before, body.length);
    return new Cut.Frame(
        (int) needed,
        (int) id,
        before + bodyStart,
        before + bodyEnd,
        inflated,
        context,
        headerFields);
  }

  @Override
  public void number(Field field, Type.Int type, long value, int start, int end) {
    if (depth == 0) {
      take(field.name(), value);
    }
  }

  @Override
  public void derived(Member.Derived derived, long value) {
    if (depth == 0) {
      take(derived.name(), value);
    }
  }

  private void take(String name, long value) {
    int index = side.headerIndex(name);
    if (index < 0) {
      id = value;
      hasId = true;
    } else {
      context[side.variables + index] = value;
      headerFields |= 1L << index;
    }
  }

  @Override
  public void blob(
      Field field, Type.Blob type, byte[] bytes, int from, int to, int start, int end) {
    if (depth == 0 && field.name().equals(FramePlan.BODY)) {
      bodyBytes = bytes;
      bodyStart = from;
      bodyEnd = to;
      blockStart = start / 8;
    }
  }

  @Override
  public void enter(Field field, Type type, int start, int inner) {
    depth++;
  }

  @Override
  public void leave(Field field, Type type, int end) {
    depth--;
  }

  /** The first of the id's layouts that fits gives the length. */
  @Override
  public long length(byte[] bytes, int from, int to) {
    String misfit = null;
    for (Declared candidate : side.messages((int) id, context)) {
      if (candidate.layout().known()) {
        var decoder = new Decoder(
                candidate.layout().body(), bytes, from, to, context, FieldVisitor.NONE)
            .inStream(this);
        Outcome outcome = decoder.decode(0);
        if (outcome.endedEarly() || decoder.missing() > 0) {
          return to - from + Math.max(1, Math.min(decoder.missing(), Integer.MAX_VALUE));
        }
        if (outcome.error() == null) {
          return (long) outcome.restStart() - from;
        }
        misfit = candidate.layout().title() + ": " + outcome.error();
      }
    }
    throw new PacketException(
        misfit != null
            ? misfit
            : "message " + side.formatId((int) id)
                + " has no layout, so nothing says where it ends");
  }
}
