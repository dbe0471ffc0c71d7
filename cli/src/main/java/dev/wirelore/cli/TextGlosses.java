package dev.wirelore.cli;

import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.gloss.Glosses;
import dev.wirelore.core.internal.gloss.Value;
import dev.wirelore.core.internal.text.Printable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What text output adds to a packet's values, by their {@link Value#ordinal}. It is used again for each packet. */
final class TextGlosses {
  static final int ROOT = Value.NO_ORDINAL;

  /** Those that have a remark or hold derived values, from {@link #ROOT} on. */
  private @Nullable Value[] values = new Value[64];

  private int used;

  void read(Reading reading) {
    Arrays.fill(values, 0, used, null);
    used = 0;
    Glosses glosses = Glosses.of(reading);
    if (!glosses.isEmpty()) {
      glosses.labelled().forEach(this::keep);
      glosses.unsent().forEach(this::keep);
      glosses.derived().forEach(value -> keep(value.parent()));
    }
  }

  private void keep(@Nullable Value value) {
    if (value != null && value.isOnWire()) {
      int index = value.ordinal() - ROOT;
      values = index < values.length ? values : Arrays.copyOf(values, index * 2);
      values[index] = value;
      used = Math.max(used, index + 1);
    }
  }

  private @Nullable Value at(int ordinal) {
    return ordinal - ROOT < used ? values[ordinal - ROOT] : null;
  }

  @Nullable
  String remark(int ordinal) {
    Value value = at(ordinal);
    if (value == null) {
      return null;
    }
    String label = value.label();
    return label != null
        ? " (" + Printable.escape(label) + ")"
        : value.isMarkedUnsent() ? " (not sent)" : null;
  }

  /** Derived values come after the others. */
  List<Value> derivedIn(int struct) {
    Value value = at(struct);
    List<Value> members = value == null ? List.of() : value.children();
    int first = members.size();
    while (first > 0 && members.get(first - 1).isDerived()) {
      first--;
    }
    return first == members.size() ? List.of() : members.subList(first, members.size());
  }
}
