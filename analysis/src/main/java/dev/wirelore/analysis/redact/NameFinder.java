package dev.wirelore.analysis.redact;

import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.memo.MessageMemo;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** Gives an alias to each player's name in a packet. One whose layout marks no name is not decoded. */
final class NameFinder extends ScopedVisitor {
  private final Aliases aliases;
  private final MessageMemo<Boolean> hasNames = new MessageMemo<>(reading -> reading.layout()
          != null
      && marksName(reading.layout().body(), Collections.newSetFromMap(new IdentityHashMap<>())));

  private final MessageMemo<Policy> policies =
      new MessageMemo<>(reading -> Policy.of(reading, true));

  NameFinder(Aliases aliases) {
    this.aliases = aliases;
  }

  private static boolean marksName(Type type, Set<Type> seen) {
    if (type instanceof Type.Array array) {
      return marksName(array.element(), seen);
    }
    return type instanceof Type.Struct struct
        && seen.add(struct)
        && struct.fields().stream()
            .anyMatch(field -> field.mark() == Field.Mark.PLAYER || marksName(field.type(), seen));
  }

  void search(Reading reading) {
    if (hasNames.get(reading)) {
      policy = policies.get(reading);
      reading.decode(this);
    }
  }

  @Override
  public void text(
      Field field, Type.Text type, byte[] bytes, int from, int to, int start, int end) {
    Policy.Scope scope = scopeOf(field);
    if (scope.mark() == Field.Mark.PLAYER) {
      String name = type.codec().decode(bytes, from, to);
      if (policy.ofText(scope, field, type, name) == Treatment.RENAME) {
        aliases.of(name);
      }
    }
  }
}
