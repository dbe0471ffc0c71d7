package dev.wirelore.core.internal.text;

import dev.wirelore.core.Node;
import dev.wirelore.core.layout.Type;
import java.util.List;
import java.util.function.BiConsumer;

/** Names the scalars of a tree as {@code players[0].name}. */
public final class Paths {
  private Paths() {}

  /** Visits every scalar that is on the wire, in order. */
  public static void leaves(Node root, BiConsumer<String, Node> each) {
    leaves(root, "", each);
  }

  private static void leaves(Node parent, String path, BiConsumer<String, Node> each) {
    List<Node> children = parent.children();
    for (int i = 0; i < children.size(); i++) {
      Node child = children.get(i);
      String own = parent.type() instanceof Type.Array
          ? path + "[" + i + "]"
          : path.isEmpty() ? child.name() : path + "." + child.name();
      if (child.type() instanceof Type.Array || child.type() instanceof Type.Struct) {
        leaves(child, own, each);
      } else if (child.field() != null) {
        each.accept(own, child);
      }
    }
  }
}
