package dev.wirelore.core.internal.check;

import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.layout.Field;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells from the syntax alone whether an id has a secret in any patch, which is far cheaper than resolving them all. */
final class SecretSearch {
  private final Declarations declarations;
  private final Set<String> visited = new HashSet<>();

  private SecretSearch(Declarations declarations) {
    this.declarations = declarations;
  }

  static boolean finds(Declarations declarations, int id) {
    var search = new SecretSearch(declarations);
    for (var message : declarations.messages(id)) {
      List<Syntax.Item> items = message.declaration().items();
      if (items != null && search.in(items)) {
        return true;
      }
    }
    return false;
  }

  private boolean in(List<Syntax.Item> items) {
    for (Syntax.Item item : items) {
      if (item instanceof Syntax.FieldItem field
              && (field.mark() == Field.Mark.SECRET
                  || inType(field.type().name().text()))
          || item instanceof Syntax.Include include && inType(include.struct().text())
          || item instanceof Syntax.If branch && (in(branch.then()) || in(branch.otherwise()))
          || item instanceof Syntax.Block block && in(block.items())
          || item instanceof Syntax.Versioned versioned && in(versioned.items())
          || item instanceof Syntax.Keyed keyed && in(keyed.items())) {
        return true;
      }
    }
    return false;
  }

  private boolean inType(String name) {
    if (!visited.add(name)) {
      return false;
    }
    for (var type : declarations.types(name)) {
      if (type.declaration() instanceof Syntax.Struct struct && in(struct.items())
          || type.declaration() instanceof Syntax.Alias alias
              && inType(alias.type().name().text())) {
        return true;
      }
    }
    return false;
  }
}
