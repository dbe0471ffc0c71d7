package dev.wirelore.cli;

import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.gloss.Glosses;
import dev.wirelore.core.internal.gloss.Value;
import dev.wirelore.core.internal.text.Printable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What text output adds to a packet's values, by their {@link Value#ordinal}. */
record TextGlosses(Map<Integer, String> remarks, Map<Integer, List<Value>> derived) {
  static final TextGlosses NONE = new TextGlosses(Map.of(), Map.of());
  static final int ROOT = Value.NO_ORDINAL;

  static TextGlosses of(Reading reading) {
    Glosses glosses = Glosses.of(reading);
    if (glosses.isEmpty()) {
      return NONE;
    }
    var text = new TextGlosses(new HashMap<>(), new HashMap<>());
    for (Value value : glosses.labelled()) {
      if (value.isOnWire()) {
        text.remarks.put(
            value.ordinal(), " (" + Printable.escape(String.valueOf(value.label())) + ")");
      }
    }
    for (Value value : glosses.unsent()) {
      if (value.isOnWire()) {
        text.remarks.put(value.ordinal(), " (not sent)");
      }
    }
    for (Value value : glosses.derived()) {
      text.derived
          .computeIfAbsent(value.structOrdinal(), struct -> new ArrayList<>())
          .add(value);
    }
    return text;
  }

  @Nullable
  String remark(int ordinal) {
    return remarks.isEmpty() ? null : remarks.get(ordinal);
  }

  List<Value> derivedIn(int struct) {
    return derived.isEmpty() ? List.of() : derived.getOrDefault(struct, List.of());
  }
}
