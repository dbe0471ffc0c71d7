package dev.wirelore.capture.internal.filter;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One comparison of a filter. It holds if it does for any entry of the arrays that its paths go through. */
abstract class Clause implements Predicate<RecordKeys> {
  final List<KeyPath> paths;

  /** The texts that its only path is tested for being equal to. */
  final List<String> texts;

  private final @Nullable Object[] values;

  /** For each path, whether a packet has shown that it and the texts mean something. */
  private final boolean[] proven;

  Clause(List<KeyPath> paths, List<String> texts) {
    this.paths = paths;
    this.texts = texts;
    this.values = new Object[paths.size()];
    this.proven = new boolean[paths.size()];
  }

  /** There is one value for each path, and null where the packet lacks it. */
  abstract boolean accepts(@Nullable Object[] values);

  final boolean isProven(int path) {
    return proven[path];
  }

  @Override
  public final boolean test(RecordKeys record) {
    return holds(record, Map.of());
  }

  /** Paths through the same array take the same entry, so that x and y of one user stay together. */
  @SuppressWarnings("IdentityHashMapUsage")
  private boolean holds(RecordKeys record, Map<List<?>, Object> chosen) {
    for (int i = 0; i < values.length; i++) {
      Object value = paths.get(i).in(record, chosen);
      if (value instanceof KeyPath.Fork fork && !fork.entries().isEmpty()) {
        var narrower = new IdentityHashMap<>(chosen);
        for (Object entry : fork.entries()) {
          narrower.put(fork.entries(), entry);
          if (holds(record, narrower)) {
            return true;
          }
        }
        return false;
      }
      values[i] = value instanceof KeyPath.Fork ? null : value;
      if (!proven[i] && values[i] != null) {
        proven[i] = proves(paths.get(i), values[i]);
      }
    }
    try {
      return accepts(values);
    } catch (Jexl.Senseless e) {
      return false;
    }
  }

  private boolean proves(KeyPath path, @Nullable Object value) {
    if (value instanceof Map || value instanceof List) {
      return path.whole();
    }
    if (value instanceof String && !path.steps().isEmpty()
        || value instanceof Named label && label.isLabel()) {
      return true;
    }
    for (String text : texts) {
      if (value instanceof Named named
          ? Named.valueOf(text, named.names()) == null
          : !text.equals(value)) {
        return false;
      }
    }
    return true;
  }
}
