package dev.wirelore.core.internal.gloss;

import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.internal.plan.Facade;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds the {@link Value}s that a glossary needs, and passes over the others. */
public final class Collector implements FieldVisitor {
  final Glossary glossary;
  final Value root;
  private final boolean keepsAll;
  private Value open;
  private int reported;
  private int skippedDepth;

  /** How deep it is inside a struct or array that is needed whole. */
  private int wholeDepth;

  Collector(Glossary glossary, Value root, boolean keepsAll) {
    this.glossary = glossary;
    this.root = root;
    this.open = root;
    this.keepsAll = keepsAll;
  }

  /** The whole body. */
  public Value root() {
    return root;
  }

  private @Nullable Value add(Field field, Type type) {
    int ordinal = reported++;
    if (skippedDepth > 0 || !(keepsAll || wholeDepth > 0 || glossary.needs(field))) {
      return null;
    }
    var value = new Value(field.name(), type, field);
    value.ordinal = ordinal;
    value.index = open.children.size();
    open.add(value);
    return value;
  }

  @Override
  public void number(Field field, Type.Int type, long number, int start, int end) {
    Value value = add(field, type);
    if (value != null) {
      value.number = number;
    }
  }

  @Override
  public void real(Field field, Type.Real type, double number, int start, int end) {
    Value value = add(field, type);
    if (value != null) {
      value.number = Double.doubleToRawLongBits(number);
    }
  }

  @Override
  public void text(
      Field field, Type.Text type, byte[] bytes, int from, int to, int start, int end) {
    keepBytes(add(field, type), bytes, from, to);
  }

  @Override
  public void blob(
      Field field, Type.Blob type, byte[] bytes, int from, int to, int start, int end) {
    keepBytes(add(field, type), bytes, from, to);
  }

  private static void keepBytes(@Nullable Value value, byte[] bytes, int from, int to) {
    if (value != null) {
      value.bytes = Arrays.copyOfRange(bytes, from, to);
    }
  }

  @Override
  public void derived(Member.Derived let, long number) {
    int ordinal = reported++;
    if (skippedDepth == 0) {
      var value = new Value(let.name(), Facade.workedOut(let.names()), null);
      value.ordinal = ordinal;
      value.number = number;
      open.add(value);
    }
  }

  @Override
  public void enter(Field field, Type type, int start, int inner) {
    Value value = add(field, type);
    if (value == null) {
      skippedDepth++;
      return;
    }
    value.rules = type instanceof Type.Struct ? glossary.rulesOf(field) : List.of();
    wholeDepth += wholeDepth > 0 || glossary.needsWhole(field) ? 1 : 0;
    open = value;
  }

  @Override
  public void leave(Field field, Type type, int end) {
    if (skippedDepth > 0) {
      skippedDepth--;
    } else {
      wholeDepth = Math.max(0, wholeDepth - 1);
      open = Objects.requireNonNull(open.parent);
    }
  }
}
