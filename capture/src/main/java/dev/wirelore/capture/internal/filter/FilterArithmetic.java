package dev.wirelore.capture.internal.filter;

import java.lang.reflect.Array;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.jexl3.JexlArithmetic;
import org.jspecify.annotations.Nullable;

/** Lets an enum equal its name, and finds a number in a list by its value: to JEXL alone, a Long is never an Integer. */
public final class FilterArithmetic extends JexlArithmetic {
  FilterArithmetic() {
    super(false);
  }

  @Override
  public boolean equals(@Nullable Object left, @Nullable Object right) {
    if (left instanceof Named named && right instanceof String text) {
      return named.isCalled(text);
    }
    return right instanceof Named && left instanceof String
        ? equals(right, left)
        : super.equals(Named.plain(left), Named.plain(right));
  }

  @Override
  public @Nullable Boolean contains(@Nullable Object container, @Nullable Object value) {
    Stream<?> entries = entries(container);
    if (entries != null && !(value instanceof Collection)) {
      return entries.anyMatch(entry -> entry instanceof Named
              || value instanceof Named
              || entry instanceof Number && value instanceof Number
          ? equals(value, entry)
          : Objects.equals(value, entry));
    }
    if (value instanceof Named named) {
      return Boolean.TRUE.equals(super.contains(container, named.number()))
          || Boolean.TRUE.equals(super.contains(container, named.toString()));
    }
    return super.contains(container, value);
  }

  @Override
  public @Nullable Boolean startsWith(@Nullable Object left, @Nullable Object right) {
    return super.startsWith(left instanceof Named ? left.toString() : left, right);
  }

  @Override
  public @Nullable Boolean endsWith(@Nullable Object left, @Nullable Object right) {
    return super.endsWith(left instanceof Named ? left.toString() : left, right);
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
