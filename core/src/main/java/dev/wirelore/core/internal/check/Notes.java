package dev.wirelore.core.internal.check;

import dev.wirelore.core.internal.plan.Annotation;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.internal.syntax.FieldHints;
import dev.wirelore.core.internal.syntax.Note;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.layout.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gathers the notes of one struct, and ties those in a branch to it. */
final class Notes {
  private final TypeResolver types;
  private final List<Annotation> annotations = new ArrayList<>();
  private boolean inBranch;
  private @Nullable Field lastInBranch;

  Notes(TypeResolver types) {
    this.types = types;
  }

  <T> T inBranch(Supplier<T> branch) {
    boolean outer = inBranch;
    Field before = lastInBranch;
    inBranch = true;
    lastInBranch = null;
    T result = branch.get();
    inBranch = outer;
    lastInBranch = before;
    return result;
  }

  void add(Field field, Syntax.FieldItem item) {
    lastInBranch = inBranch ? field : null;
    item.labels().forEach(label -> annotations.add(new Annotation(label, field, null)));
  }

  void add(Note note) {
    if (inBranch && lastInBranch == null) {
      throw note.place()
          .error(
              "in a branch, a note must follow one of the branch's own fields",
              "move it out, and give it the condition with 'when'");
    }
    annotations.add(
        new Annotation(note, lastInBranch, note instanceof Note.Also also ? reader(also) : null));
  }

  private @Nullable StructPlan reader(Note.Also also) {
    Syntax.TypeRef type = also.type();
    return type == null
        ? null
        : new BodyResolver(types, also.place(), 0, false, new Sight(null), false)
            .struct(
                "",
                List.of(new Syntax.FieldItem(
                    also.place(),
                    also.doc(),
                    type,
                    Field.Mark.NONE,
                    null,
                    null,
                    FieldHints.NONE,
                    List.of())));
  }

  List<Annotation> all(Set<String> fields, boolean ofFrame) {
    for (Annotation annotation : annotations) {
      Note note = annotation.note();
      if (ofFrame) {
        throw note.place().error("a frame's fields take no notes", "remove it");
      }
      if (note instanceof Note.Also && fields.contains(note.place().text())) {
        throw note.place()
            .error("a field is named '" + note.place().text() + "' too", "rename one of them");
      }
    }
    return List.copyOf(annotations);
  }
}
