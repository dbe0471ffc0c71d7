package dev.wirelore.core.internal.plan;

import dev.wirelore.core.internal.syntax.Note;
import dev.wirelore.core.layout.Field;
import org.jspecify.annotations.Nullable;

/**
 * A note of a struct. Its names are looked up only once the whole message is known.
 *
 * @param guard a field of its branch, whose presence shows that the branch was taken
 * @param reader for an {@code also} with a type: a struct whose only field has that type
 */
public record Annotation(
    Note note, @Nullable Field guard, @Nullable StructPlan reader) {}
