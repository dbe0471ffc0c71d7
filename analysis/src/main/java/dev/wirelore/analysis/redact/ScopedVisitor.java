package dev.wirelore.analysis.redact;

import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** A visitor that knows the marks of the structs and arrays around each value. */
abstract class ScopedVisitor implements FieldVisitor {
  private final Deque<Policy.Scope> outer = new ArrayDeque<>();
  private Policy.Scope scope = Policy.Scope.BODY;

  /** That of the packet in hand. */
  Policy policy = new Policy(List.of(), false);

  final Policy.Scope scopeOf(Field field) {
    return policy.enter(scope, field);
  }

  @Override
  public void enter(Field field, Type type, int start, int inner) {
    outer.push(scope);
    scope = scopeOf(field);
  }

  @Override
  public void leave(Field field, Type type, int end) {
    scope = outer.pop();
  }
}
