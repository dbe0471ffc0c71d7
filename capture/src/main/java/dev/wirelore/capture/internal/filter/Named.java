package dev.wirelore.capture.internal.filter;

import dev.wirelore.core.layout.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The value of an enum or flag set, which equals its name as well as its number. */
record Named(Number number, Names names) {
  static Object of(Object value, @Nullable Names names) {
    return names != null && value instanceof Number number ? new Named(number, names) : value;
  }

  /** Returns the value with each number under its label. {@code labels} is shaped like it. */
  @SuppressWarnings("unchecked")
  static Object label(Object value, @Nullable Object labels) {
    if (value instanceof Map<?, ?> members && labels instanceof Map<?, ?> known) {
      ((Map<String, Object>) members).replaceAll((name, member) -> label(member, known.get(name)));
    } else if (value instanceof List<?> entries && labels instanceof List<?> known) {
      for (int i = 0; i < Math.min(entries.size(), known.size()); i++) {
        ((List<Object>) entries).set(i, label(entries.get(i), known.get(i)));
      }
    } else if (value instanceof Long number && labels instanceof String text && !text.isEmpty()) {
      return new Named(
          number, new Names("", "", false, List.of(new Names.Entry(text, number, ""))));
    }
    return value;
  }

  /** Whether its name comes from a table, which may hold any text. */
  boolean isLabel() {
    return names.name().isEmpty();
  }

  static @Nullable Object plain(@Nullable Object value) {
    return value instanceof Named named ? named.number : value;
  }

  /** With numbers for the enums inside arrays and structs too. */
  static @Nullable Object deeplyPlain(@Nullable Object value) {
    if (value instanceof Map<?, ?> members) {
      var plain = new LinkedHashMap<Object, @Nullable Object>();
      members.forEach((name, member) -> plain.put(name, deeplyPlain(member)));
      return plain;
    }
    return value instanceof List<?> entries
        ? entries.stream().map(Named::deeplyPlain).collect(Collectors.toList())
        : plain(value);
  }

  /** The value that a text such as {@code sitting} or {@code poisoned|flying} names, or null. */
  static @Nullable Long valueOf(String text, Names names) {
    long value = 0;
    for (String name : names.flags() ? text.split("\\|") : new String[] {text}) {
      Names.Entry entry = names.named(name.strip());
      if (entry == null) {
        return null;
      }
      value |= entry.value();
    }
    return value;
  }

  boolean isCalled(String text) {
    return Objects.equals(valueOf(text, names), number.longValue())
        || text.equals(number.toString());
  }

  /** Whether a flag is set; null if there is no such flag. */
  @Nullable
  Boolean has(String flag) {
    Names.Entry entry = names.flags() ? names.named(flag) : null;
    return entry == null ? null : (number.longValue() & entry.value()) == entry.value();
  }

  /** What patterns, {@code =^} and {@code =$} see. */
  @Override
  public String toString() {
    return Objects.requireNonNullElse(names.describe(number.longValue()), number.toString());
  }
}
