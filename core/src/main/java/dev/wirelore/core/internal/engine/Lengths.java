package dev.wirelore.core.internal.engine;

import dev.wirelore.core.internal.plan.Length;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Term;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.WireWriter;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The fields of one struct that hold a size, written before it is known and put right once it is. */
final class Lengths {
  private final Scope scope;
  private final Map<Integer, Written> bySlot = new HashMap<>();

  /** {@code fixed} says that the value was given, and only a block may overrule it. */
  private record Written(
      Op op,
      Output out,
      int[] start,
      int[] end,
      boolean fixed,
      @Nullable Map<String, Object> record) {}

  /** A header is finished after its body, so a body is written first, and held to the header later. */
  enum InHeader {
    IGNORE,
    WORK_OUT,
    HOLD
  }

  Lengths(Scope scope) {
    this.scope = scope;
  }

  /** Call right after writing the field, with a mark from right before. */
  void add(Op op, Output out, int[] start, boolean fixed, @Nullable Map<String, Object> record) {
    bySlot.put(op.slot, new Written(op, out, start, out.mark(), fixed, record));
  }

  /** Makes a length give this size if it can, and returns the size that it then gives. */
  long settle(Length length, long size, boolean overrule) {
    if (scope.headerSizes != InHeader.HOLD && length.term().uses(Term.Header.class)) {
      if (scope.headerSizes == InHeader.WORK_OUT && length.term() instanceof Term.Header header) {
        Objects.requireNonNull(scope.context)[header.index()] = size;
      }
      return size;
    }
    Written field = length.field() == null ? null : bySlot.get(length.field().slot());
    if (field != null && (overrule || !field.fixed) && scope.evaluate(length.term(), 0) != size) {
      long value = scope.evaluate(length.inverse(), size);
      var shape = (Shape.Number) field.op.shape;
      scope.slots[scope.base + field.op.slot] = value;
      try {
        field.out.rewrite(
            field.start[0],
            field.end[0],
            shape.highestBitFirst(),
            writer -> write(writer, field.op, value, scope));
      } catch (PacketException e) {
        throw new PacketException(
            "is too long for '" + field.op.field.name() + "': " + e.getMessage());
      }
      if (field.record != null) {
        field.record.put(field.op.field.name(), value);
      }
    }
    return scope.evaluate(length.term(), 0);
  }

  static void write(WireWriter out, Op op, long value, Scope scope) {
    var shape = (Shape.Number) op.shape;
    if (op.scramble != null) {
      // The value itself must fit, which its scrambled form always does.
      Numbers.write(new WireWriter(), shape, value);
    }
    Numbers.write(
        out,
        shape,
        op.scramble == null
            ? value
            : scope.evaluate(op.scramble.write(), value) & -1L >>> -shape.type().bits());
  }
}
