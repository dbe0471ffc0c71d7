package dev.wirelore.core.internal.gloss;

import dev.wirelore.core.internal.syntax.Note;
import dev.wirelore.core.internal.syntax.Syntax;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Cuts a layout's notes down to what an entity's id and name depend on, since every packet is read for those in turn. */
final class NamingNotes implements Function<Note, @Nullable Note> {
  private final Set<String> wanted = new HashSet<>(List.of(Glosses.NAME));

  NamingNotes(List<Note> all) {
    for (int known = 0; known < wanted.size(); ) {
      known = wanted.size();
      all.stream().map(this).forEach(this::want);
    }
  }

  private void want(@Nullable Note note) {
    if (note != null) {
      want(note.when());
    }
    if (note instanceof Note.Entity entity) {
      entity.attributes().forEach(attribute -> want(attribute.value()));
    } else if (note instanceof Note.Also also) {
      want(also.value());
    }
  }

  private void want(Syntax.@Nullable Term term) {
    if (term != null) {
      wanted.add(term.token().text());
      term.operands().forEach(this::want);
    }
  }

  /** Null for a note that has no part in it. */
  @Override
  public @Nullable Note apply(Note note) {
    if (note instanceof Note.Entity entity) {
      List<Note.Attribute> kept = entity.attributes().stream()
          .filter(attribute -> attribute.name().is("id") || attribute.name().is(Glosses.NAME))
          .toList();
      return kept.size() > 1 || entity.withOthers()
          ? new Note.Entity(entity.place(), kept, entity.withOthers(), entity.when())
          : null;
    }
    boolean matters = note instanceof Note.Sent sent
        ? sent.fields().stream().anyMatch(field -> wanted.contains(field.text()))
        : note instanceof Note.Also && wanted.contains(note.place().text());
    return matters ? note : null;
  }
}
