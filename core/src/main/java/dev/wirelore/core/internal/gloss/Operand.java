package dev.wirelore.core.internal.gloss;

import org.jspecify.annotations.Nullable;

/** An expression of a note. */
@FunctionalInterface
interface Operand {
  /** A {@link Value}, a Long or a String; null if the packet lacks something that it uses. */
  @Nullable
  Object in(Value struct);

  default @Nullable Long number(Value struct) {
    Object result = in(struct);
    if (result instanceof Value value) {
      return value.whole();
    }
    return result instanceof Long number ? number : null;
  }

  default @Nullable String text(Value struct) {
    Object result = in(struct);
    if (result instanceof Value value) {
      return value.text();
    }
    return result instanceof String text ? text : null;
  }

  default boolean holds(Value struct) {
    Long number = number(struct);
    return number != null && number != 0;
  }
}
