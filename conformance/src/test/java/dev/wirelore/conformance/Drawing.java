package dev.wirelore.conformance;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** The values drawn so far for one struct. All names of a random protocol differ, so none hides another. */
final class Drawing {
  final Random random;
  final Map<String, Object> values = new LinkedHashMap<>();

  /** What expressions see but the wire does not hold. */
  final Map<String, Object> derived = new HashMap<>();

  private final @Nullable Drawing parent;

  /** The place of the array entry that is being drawn. */
  int index;

  Drawing(Random random, @Nullable Drawing parent) {
    this.random = random;
    this.parent = parent;
  }

  Drawing inner() {
    var inner = new Drawing(random, this);
    inner.index = index;
    return inner;
  }

  int depth() {
    return parent == null ? 0 : parent.depth() + 1;
  }

  Object get(String name) {
    Object own = values.getOrDefault(name, derived.get(name));
    return own != null ? own : parent.get(name);
  }

  long number(String name) {
    return asNumber(get(name));
  }

  static long asNumber(Object value) {
    return value instanceof Boolean flag ? flag ? 1 : 0 : ((Number) value).longValue();
  }
}
