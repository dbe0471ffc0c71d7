package dev.wirelore.codegen.json;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The objects and numbers of the JSON. */
final class Nodes {
  private static final long EXACT_AS_DOUBLE = 1L << 53;

  private Nodes() {}

  /** A key whose value is null is left out. */
  static Map<String, Object> object(@Nullable Object... keysAndValues) {
    var object = new LinkedHashMap<String, Object>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      Object value = keysAndValues[i + 1];
      if (value != null) {
        object.put(String.valueOf(keysAndValues[i]), value);
      }
    }
    return object;
  }

  static Map<String, Object> kind(String kind, @Nullable Object... keysAndValues) {
    Map<String, Object> object = object("kind", kind);
    object.putAll(object(keysAndValues));
    return object;
  }

  /** Text where Lua or JavaScript would round it. */
  static Object number(long value) {
    return -EXACT_AS_DOUBLE < value && value < EXACT_AS_DOUBLE
        ? (Object) value
        : Long.toString(value);
  }

  static @Nullable Object unlessEmpty(String text) {
    return text.isEmpty() ? null : text;
  }

  static @Nullable Object ifTrue(boolean flag) {
    return flag ? true : null;
  }
}
