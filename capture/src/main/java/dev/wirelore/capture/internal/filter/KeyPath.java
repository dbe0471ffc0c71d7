package dev.wirelore.capture.internal.filter;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A way into a record, such as {@code fields.targets[0].id}. */
final class KeyPath {
  private final String source;
  private final String key;
  /** Names, and the indexes of entries as Integers. */
  private final Object[] steps;

  private @Nullable Jexl plain;

  KeyPath(String source) {
    String[] parts = source.split("[.\\[]", -1);
    this.source = source;
    this.key = parts[0];
    this.steps = new Object[parts.length - 1];
    for (int i = 1; i < parts.length; i++) {
      steps[i - 1] = parts[i].endsWith("]") ? Integer.valueOf(parts[i].replace("]", "")) : parts[i];
    }
  }

  String key() {
    return key;
  }

  /** Null where the packet lacks it. */
  @Nullable
  Object in(RecordKeys record) {
    Object value = record.apply(key);
    for (int i = 0; i < steps.length && value != null; i++) {
      if (value instanceof Map<?, ?> members
          && steps[i] instanceof String name
          && !Jexl.isProperty(name)) {
        value = members.get(name);
      } else if (value instanceof List<?> entries
          && steps[i] instanceof Integer index
          && index < entries.size()) {
        value = entries.get(index);
      } else {
        plain = plain == null ? new Jexl(source) : plain;
        return plain.evaluate(record);
      }
    }
    return value;
  }
}
