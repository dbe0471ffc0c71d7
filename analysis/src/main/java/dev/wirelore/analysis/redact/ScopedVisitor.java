package dev.wirelore.analysis.redact;

import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import java.util.ArrayDeque;
import java.util.Deque;

/** A visitor that knows the marks of the structs and arrays around each value. */
abstract class ScopedVisitor implements FieldVisitor {
  private final Deque<Treatment.Scope> outer = new ArrayDeque<>();
  private Treatment.Scope scope = Treatment.Scope.BODY;

  final Treatment.Scope scopeOf(Field field) {
    return scope.enter(field);
  }

  @Override
  public void enter(Field field, Type type, int start, int inner) {
    outer.push(scope);
    scope = scope.enter(field);
  }

  @Override
  public void leave(Field field, Type type, int end) {
    scope = outer.pop();
  }
}
