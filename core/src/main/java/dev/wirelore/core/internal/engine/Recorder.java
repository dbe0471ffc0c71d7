package dev.wirelore.core.internal.engine;

import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Passes fields on, and keeps their values as maps, lists, numbers and text. */
public final class Recorder extends Forwarding {
  private final Deque<Object> open = new ArrayDeque<>();
  private final Map<String, Object> values = new LinkedHashMap<>();

  public Recorder(FieldVisitor next) {
    super(next);
    open.push(values);
  }

  public Map<String, Object> values() {
    return values;
  }

  @SuppressWarnings("unchecked")
  private void add(Field field, Object value) {
    if (open.element() instanceof List<?> list) {
      ((List<Object>) list).add(value);
    } else {
      ((Map<String, Object>) open.element()).put(field.name(), value);
    }
  }

  @Override
  public void number(Field field, Type.Int type, long value, int start, int end) {
    add(field, value);
    super.number(field, type, value, start, end);
  }

  @Override
  public void real(Field field, Type.Real type, double value, int start, int end) {
    add(field, type.bits() == 32 ? (Object) (float) value : (Object) value);
    super.real(field, type, value, start, end);
  }

  @Override
  public void text(
      Field field, Type.Text type, byte[] bytes, int from, int to, int start, int end) {
    add(field, type.codec().decode(bytes, from, to));
    super.text(field, type, bytes, from, to, start, end);
  }

  @Override
  public void blob(
      Field field, Type.Blob type, byte[] bytes, int from, int to, int start, int end) {
    add(field, HexFormat.of().formatHex(bytes, from, to));
    super.blob(field, type, bytes, from, to, start, end);
  }

  @Override
  public void enter(Field field, Type type, int start, int inner) {
    Object composite = type instanceof Type.Array ? new ArrayList<>() : new LinkedHashMap<>();
    add(field, composite);
    open.push(composite);
    super.enter(field, type, start, inner);
  }

  @Override
  public void leave(Field field, Type type, int end) {
    open.pop();
    super.leave(field, type, end);
  }
}
