package dev.wirelore.core.internal.engine;

import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Type;

/** Passes fields on to another visitor. Those inside a zlib block have no bits of their own, and get the block's. */
class Forwarding implements FieldVisitor {
  private final FieldVisitor next;
  private final int blockStart;
  private final int blockEnd;

  Forwarding(FieldVisitor next) {
    this(next, -1, -1);
  }

  Forwarding(FieldVisitor next, int blockStart, int blockEnd) {
    this.next = next;
    this.blockStart = blockStart;
    this.blockEnd = blockEnd;
  }

  private int first(int start) {
    return blockStart < 0 ? start : blockStart;
  }

  private int last(int end) {
    return blockStart < 0 ? end : blockEnd;
  }

  @Override
  public void number(Field field, Type.Int type, long value, int start, int end) {
    next.number(field, type, value, first(start), last(end));
  }

  @Override
  public void real(Field field, Type.Real type, double value, int start, int end) {
    next.real(field, type, value, first(start), last(end));
  }

  @Override
  public void text(
      Field field, Type.Text type, byte[] bytes, int from, int to, int start, int end) {
    next.text(field, type, bytes, from, to, first(start), last(end));
  }

  @Override
  public void blob(
      Field field, Type.Blob type, byte[] bytes, int from, int to, int start, int end) {
    next.blob(field, type, bytes, from, to, first(start), last(end));
  }

  @Override
  public void enter(Field field, Type type, int start, int inner) {
    next.enter(field, type, first(start), first(inner));
  }

  @Override
  public void leave(Field field, Type type, int end) {
    next.leave(field, type, last(end));
  }

  @Override
  public void span(Member member, int start, int end) {
    if (blockStart < 0) {
      next.span(member, start, end);
    }
  }

  @Override
  public void derived(Member.Derived derived, long value) {
    next.derived(derived, value);
  }
}
