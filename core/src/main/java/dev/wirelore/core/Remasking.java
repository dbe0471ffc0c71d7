package dev.wirelore.core;

import dev.wirelore.core.internal.engine.Notation;
import dev.wirelore.core.internal.frame.Headers;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Type;
import java.io.ByteArrayOutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Masks the secrets of a body that has a zlib block, where no byte can be overwritten in place. */
final class Remasking {
  private Remasking() {}

  /** The packet, encoded anew with blanks for its secrets; null if it could not all be read or written. */
  static @Nullable Packet packet(Reading reading, Layout layout, Tree tree) {
    try {
      if (tree.outcome().error() != null) {
        return null;
      }
      var body = new ByteArrayOutputStream();
      body.writeBytes(reading.codec().encode(layout, fields(tree.root(), false), tree));
      body.write(
          reading.packet().bytes(),
          tree.outcome().restStart(),
          reading.packet().bodyEnd() - tree.outcome().restStart());
      Packet packet = reading.packet();
      return packet
          .framing()
          .frame(packet.id(), packet.sender(), Headers.of(packet), body.toByteArray())
          .withOrigin(packet.origin().with(Origin.Tag.MASKED));
    } catch (PacketException e) {
      return null;
    }
  }

  private static Map<String, Object> fields(Node struct, boolean secret) {
    var values = new LinkedHashMap<String, Object>();
    for (Node child : struct.children()) {
      Field field = child.field();
      if (field != null) {
        values.put(
            child.name(),
            value(child, !field.counts() && (secret || field.mark() == Field.Mark.SECRET)));
      }
    }
    return values;
  }

  private static Object value(Node node, boolean secret) {
    if (node.type() instanceof Type.Struct) {
      return fields(node, secret);
    }
    if (node.type() instanceof Type.Array) {
      return node.children().stream().map(entry -> value(entry, secret)).toList();
    }
    if (secret && node.type() instanceof Type.Text text) {
      return text.codec() instanceof Notation
          ? ""
          : "*".repeat(text.codec().encode(node.value().toString()).length);
    }
    return !secret
        ? node.value()
        : node.type() instanceof Type.Blob
            ? "0".repeat(node.value().toString().length())
            : (Object) 0L;
  }
}
