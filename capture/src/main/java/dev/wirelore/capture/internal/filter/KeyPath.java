package dev.wirelore.capture.internal.filter;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A way into a record, such as {@code fields.targets[0].id}.
 *
 * @param steps names, and the indexes of entries as Integers
 * @param whole whether an array at its end stands for itself, and not for each of its entries
 */
record KeyPath(String key, List<Object> steps, boolean whole) {
  private static final Pattern STEP =
      Pattern.compile("\\??(?:\\.(\\d{1,9}+\\b|[A-Za-z_]\\w*+|'++)|\\[\\s*+(\\d{1,9}+|'++)\\s*+])");

  /** Matches in a {@link Source}'s code. */
  static final Pattern PATTERN = Pattern.compile("([A-Za-z]++)(?:" + STEP + ")*+");

  /** An array on the way, none of whose entries has been chosen. */
  record Fork(List<?> entries) {}

  static KeyPath of(Source path, boolean whole) {
    Matcher all = PATTERN.matcher(path.code());
    List<Object> steps = STEP.matcher(path.code())
        .results()
        .map(step -> step(path.text(step, step.group(1) == null ? 2 : 1)))
        .toList();
    return new KeyPath(all.lookingAt() ? all.group(1) : "", steps, whole);
  }

  private static Object step(String text) {
    return Character.isDigit(text.charAt(0))
        ? Integer.valueOf(text)
        : text.replaceAll("^['\"`]|['\"`]$", "");
  }

  /** Its names alone, as in {@code targets.id}. */
  String names() {
    return steps.stream()
        .filter(String.class::isInstance)
        .map(String.class::cast)
        .collect(Collectors.joining("."));
  }

  /** Null where the packet lacks it. {@code chosen} gives the entry to take of each array, by identity. */
  @Nullable
  Object in(RecordKeys record, Map<List<?>, Object> chosen) {
    Object value = record.apply(key);
    for (int i = 0; value != null && i <= steps.size(); ) {
      Object step = i < steps.size() ? steps.get(i) : null;
      if (value instanceof List<?> entries && forks(step)) {
        value = chosen.get(entries);
        if (value == null) {
          return new Fork(entries);
        }
      } else {
        value = step == null ? value : member(value, step);
        i++;
      }
    }
    return value;
  }

  private boolean forks(@Nullable Object step) {
    return step == null ? !whole : step instanceof String && !step.equals("empty");
  }

  private static @Nullable Object member(Object value, Object step) {
    if (value instanceof Map<?, ?> members) {
      return members.get(step);
    }
    if (value instanceof List<?> entries) {
      if (step instanceof Integer index) {
        return index < entries.size() ? entries.get(index) : null;
      }
      return entries.isEmpty();
    }
    return value instanceof Named named ? named.has(step.toString()) : null;
  }
}
