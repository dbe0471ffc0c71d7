package dev.wirelore.core;

import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Type;

/**
 * Receives the fields of a packet in wire order. {@code start} and {@code end} count bits from the
 * start of the packet. An array's entries come with the array's own field. Every {@link #enter} is
 * matched by a {@link #leave}, even in a damaged packet.
 */
public interface FieldVisitor {
  /** Ignores everything. */
  FieldVisitor NONE = new FieldVisitor() {};

  default void number(Field field, Type.Int type, long value, int start, int end) {}

  default void real(Field field, Type.Real type, double value, int start, int end) {}

  /** Text, which is {@code type.codec().decode(bytes, from, to)}. */
  default void text(
      Field field, Type.Text type, byte[] bytes, int from, int to, int start, int end) {}

  default void blob(
      Field field, Type.Blob type, byte[] bytes, int from, int to, int start, int end) {}

  /** A struct or an array begins. Its first member starts at {@code inner}, after any count. */
  default void enter(Field field, Type type, int start, int inner) {}

  default void leave(Field field, Type type, int end) {}

  /** Where padding, a literal or a whole keyed block lay. */
  default void span(Member member, int start, int end) {}

  default void derived(Member.Derived derived, long value) {}

  /** Comes last, for a packet that decoded but whose values may be wrong: see {@link Reading#doubt}. */
  default void doubt(String why) {}
}
