package dev.wirelore.core.internal.gloss;

import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Puts something at the places of some values, in maps and lists that are shaped like their packet. */
final class Mirror {
  private Mirror() {}

  static Map<String, Object> of(List<Value> values, Function<Value, Object> content) {
    var tree = new LinkedHashMap<String, Object>();
    for (Value value : values) {
      place(value, tree, content.apply(value));
    }
    return tree;
  }

  /** Returns what stands at the value's place, which is {@code content} if nothing did. */
  @SuppressWarnings("unchecked")
  private static Object place(Value value, Map<String, Object> tree, Object content) {
    Value outer = value.parent;
    if (outer == null) {
      return tree;
    }
    Object container = place(outer, tree, empty(outer));
    if (container instanceof Map) {
      return ((Map<String, Object>) container).computeIfAbsent(value.name, name -> content);
    }
    var entries = (List<Object>) container;
    while (entries.size() < outer.children.size()) {
      entries.add(empty(value));
    }
    if (value.isScalar()) {
      entries.set(value.index, content);
    }
    return entries.get(value.index);
  }

  private static Object empty(Value like) {
    return like.type instanceof Type.Array
        ? new ArrayList<>()
        : like.type instanceof Type.Struct ? new LinkedHashMap<>() : "";
  }
}
