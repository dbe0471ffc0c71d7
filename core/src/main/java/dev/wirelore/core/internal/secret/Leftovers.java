package dev.wirelore.core.internal.secret;

import dev.wirelore.core.Node;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.check.Protobuf;
import dev.wirelore.core.io.WireReader;
import dev.wirelore.core.layout.Member;
import java.util.List;

/** Masks the bytes of a login that no field explains, since a secret may lie in any of them. */
final class Leftovers {
  private Leftovers() {}

  static boolean isUnknownEntries(Node node) {
    return Protobuf.UNKNOWN.equals(node.field());
  }

  /** Padding, and protobuf entries that the layout does not list or that come twice. */
  static void maskInside(Tree tree, Node parent, byte[] bytes) {
    tree.spans(parent).forEach((member, span) -> {
      if (member instanceof Member.Padding) {
        mask(bytes, (span.start() + 7) / 8, span.end() / 8);
      }
    });
    for (Node node : parent.children()) {
      if (isUnknownEntries(node)) {
        maskEntries(bytes, node.start() / 8, node.end() / 8, parent.children());
      } else if (!node.children().isEmpty()) {
        maskInside(tree, node, bytes);
      }
    }
  }

  /** Zeros tell nothing and stay, so that they give no new cause for doubt. */
  static void mask(byte[] bytes, int from, int to) {
    for (int i = from; i < to; i++) {
      bytes[i] = bytes[i] == 0 ? 0 : SecretMask.STAR;
    }
  }

  /** Keys and lengths stay, and so do the entries that are among {@code fields}. */
  static void maskEntries(byte[] bytes, int from, int to, List<Node> fields) {
    var in = new WireReader(bytes, from, to);
    while (in.remaining() > 0) {
      var entry = new WireReader(bytes, in.position(), to);
      in.protobufEntry();
      int end = in.position();
      int wireType = (int) entry.varint() & 7;
      int afterKey = entry.position() * 8;
      if (fields.stream()
          .anyMatch(field ->
              !isUnknownEntries(field) && field.start() <= afterKey && afterKey < field.end())) {
        continue;
      }
      if (wireType == 0) {
        for (int i = entry.position(); i < end; i++) {
          bytes[i] &= (byte) 0x80;
        }
      } else {
        mask(bytes, wireType == 2 ? end - (int) entry.varint() : entry.position(), end);
      }
    }
  }
}
