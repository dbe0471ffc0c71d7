package dev.wirelore.capture.internal.filter;

import java.lang.reflect.Array;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.jexl3.JexlArithmetic;
import org.jspecify.annotations.Nullable;

/** Finds a number in a list or a set by its value. To JEXL alone, a field's Long is never a literal's Integer. */
public final class ListArithmetic extends JexlArithmetic {
  ListArithmetic() {
    super(false);
  }

  @Override
  public @Nullable Boolean contains(@Nullable Object container, @Nullable Object value) {
    Stream<?> entries = value instanceof Number ? entries(container) : null;
    if (entries == null) {
      return super.contains(container, value);
    }
    return entries.anyMatch(entry -> entry instanceof Number && equals(value, entry));
  }

  private static @Nullable Stream<?> entries(@Nullable Object container) {
    if (container != null && container.getClass().isArray()) {
      return IntStream.range(0, Array.getLength(container)).mapToObj(i -> Array.get(container, i));
    }
    // Not every collection: a range knows its numbers without walking them.
    return container instanceof List || container instanceof Set
        ? ((Collection<?>) container).stream()
        : null;
  }
}
