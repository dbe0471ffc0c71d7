package dev.wirelore.core.internal.gloss;

import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A note with its names looked up.
 *
 * @param guard the note applies only to a struct that has this field
 */
record Rule(@Nullable Field guard, Operand when, Effect effect) {
  sealed interface Effect {}

  /** With no table, the subject is an entity's id. */
  record Label(Operand subject, @Nullable Table table) implements Effect {}

  /** {@code reader} is a struct whose only field is the second reading. */
  record Also(String name, Operand value, Type.@Nullable Struct reader) implements Effect {}

  record Unsent(List<String> fields) implements Effect {}

  record Entity(
      Operand id, Map<String, Operand> attributes, Map<String, Table> tables, List<String> others)
      implements Effect {}

  @SuppressWarnings("ReferenceEquality")
  boolean appliesTo(Value struct) {
    boolean guarded = guard != null;
    for (int i = 0; guarded && i < struct.children.size(); i++) {
      guarded = struct.children.get(i).field != guard;
    }
    return !guarded && when.holds(struct);
  }
}
