package dev.wirelore.core.internal.secret;

import dev.wirelore.core.Node;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.engine.Notation;
import dev.wirelore.core.internal.frame.Headers;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Type;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Masks the secrets of a body that has a zlib block or whose other fields are scrambled by one, so that no byte can be overwritten in place. */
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
      Packet packet = reading.packet();
      byte[] rest =
          Arrays.copyOfRange(packet.bytes(), tree.outcome().restStart(), packet.bodyEnd());
      Leftovers.mask(rest, 0, rest.length);
      body.writeBytes(rest);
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
        values.put(child.name(), value(child, Secrets.isSecret(field, secret)));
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
    if (Leftovers.isUnknownEntries(node)) {
      byte[] entries = HexFormat.of().parseHex(node.value().toString());
      Leftovers.maskEntries(entries, 0, entries.length, List.of());
      return HexFormat.of().formatHex(entries);
    }
    if (secret && node.type() instanceof Type.Text text) {
      return text.codec() instanceof Notation
          ? ""
          : "*".repeat(text.codec().encode(node.value().toString()).length);
    }
    return !secret
        ? node.value()
        : node.type() instanceof Type.Blob blob
            ? (blob.extent() instanceof Extent.Until until && until.terminator() == 0 ? "2a" : "00")
                .repeat(node.value().toString().length() / 2)
            : (Object) 0L;
  }
}
