package dev.wirelore.core.internal.secret;

import dev.wirelore.core.Node;
import dev.wirelore.core.Tree;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Sorts the values of a packet into those that are masked and those that must stay. */
final class Secrets {
  private Secrets() {}

  static List<Node> in(Tree tree) {
    var secrets = new ArrayList<Node>();
    leaves(tree.root(), false, (node, secret) -> {
      if (secret && !Leftovers.isUnknownEntries(node)) {
        secrets.add(node);
      }
    });
    return secrets;
  }

  /** All that masking must leave as it is: each value or else its name, and how reading ended. */
  static List<Object> surroundings(Tree tree) {
    var values = new ArrayList<Object>();
    leaves(
        tree.root(),
        false,
        (node, secret) ->
            values.add(secret || Leftovers.isUnknownEntries(node) ? node.name() : node.value()));
    values.add(tree.outcome().error() == null);
    values.add(tree.bytes().length - tree.outcome().restStart());
    return values;
  }

  static boolean isSecret(Field field, boolean insideSecret) {
    return !field.counts() && (insideSecret || field.mark() == Field.Mark.SECRET);
  }

  private static void leaves(Node parent, boolean insideSecret, BiConsumer<Node, Boolean> each) {
    for (Node node : parent.children()) {
      Field field = node.field();
      if (field != null) {
        boolean secret = isSecret(field, insideSecret);
        if (node.type() instanceof Type.Struct || node.type() instanceof Type.Array) {
          leaves(node, secret, each);
        } else {
          each.accept(node, secret);
        }
      }
    }
  }
}
