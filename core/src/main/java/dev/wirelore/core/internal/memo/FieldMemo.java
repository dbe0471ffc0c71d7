package dev.wirelore.core.internal.memo;

import dev.wirelore.core.layout.Field;
import java.util.IdentityHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Something that is worked out once for each field. Not safe to share between threads. */
public final class FieldMemo<T> {
  private final Function<Field, T> maker;
  private final IdentityHashMap<Field, Entry<T>> entries = new IdentityHashMap<>();
  private @Nullable Entry<T> latest;

  /** The field that followed last time nearly always follows again, which saves a look-up. */
  private static final class Entry<T> {
    final Field field;
    final T value;
    Entry<T> next = this;

    Entry(Field field, T value) {
      this.field = field;
      this.value = value;
    }
  }

  public FieldMemo(Function<Field, T> maker) {
    this.maker = maker;
  }

  @SuppressWarnings("ReferenceEquality")
  public T get(Field field) {
    Entry<T> before = latest;
    Entry<T> entry = before != null && before.next.field == field ? before.next : lookUp(field);
    latest = entry;
    return entry.value;
  }

  private Entry<T> lookUp(Field field) {
    Entry<T> entry = entries.get(field);
    if (entry == null) {
      entry = new Entry<>(field, maker.apply(field));
      entries.put(field, entry);
    }
    if (latest != null) {
      latest.next = entry;
    }
    return entry;
  }
}
