package dev.wirelore.analysis.redact;

import dev.wirelore.core.Node;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.engine.Notation;
import dev.wirelore.core.internal.frame.BodyValues;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.internal.frame.Headers;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Type;
import java.io.ByteArrayOutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The plain way to a safe body: decode it, change its values and encode them. It serves every layout. */
final class TreeRewriter {
  private final Aliases aliases;
  private final boolean keepUnexplained;
  private long bytesLeftOut;

  TreeRewriter(Aliases aliases, boolean keepUnexplained) {
    this.aliases = aliases;
    this.keepUnexplained = keepUnexplained;
  }

  long bytesLeftOut() {
    return bytesLeftOut;
  }

  /** Throws a {@link PacketException} if there is no safe body. */
  byte[] rewrite(Reading reading) {
    Tree tree = reading.tree();
    return body(reading, tree, safeValues(reading, tree));
  }

  /** The whole safe packet in a declared frame, whose header may hold the size of a value that has changed. */
  Packet reframe(Reading reading) {
    Packet packet = reading.packet();
    Tree tree = reading.tree();
    BodyValues values = safeValues(reading, tree);
    byte[] body = body(reading, tree, values);
    return values == null
        ? packet.framing().frame(packet.id(), packet.sender(), Headers.of(packet), body)
        : values.frame(packet.framing(), packet.id(), packet.sender(), Headers.of(packet), body);
  }

  private @Nullable BodyValues safeValues(Reading reading, Tree tree) {
    Layout layout = reading.layout();
    if (tree.outcome().error() != null) {
      throw new PacketException(tree.outcome().error());
    }
    return layout == null
        ? null
        : new BodyValues(
            reading.codec(),
            layout,
            struct(tree.root(), Treatment.Scope.BODY),
            keepUnexplained ? tree : null);
  }

  private byte[] body(Reading reading, Tree tree, @Nullable BodyValues safe) {
    Packet packet = reading.packet();
    var body = new ByteArrayOutputStream();
    if (safe != null) {
      body.writeBytes(CodecInternals.get()
          .encode(
              safe.codec(),
              safe.layout(),
              safe.values(),
              safe.original(),
              Framed.context(packet, safe.codec())));
    }
    int rest = packet.bodyEnd() - tree.outcome().restStart();
    body.write(packet.bytes(), tree.outcome().restStart(), keepUnexplained ? rest : 0);
    bytesLeftOut += keepUnexplained ? 0 : rest;
    return body.toByteArray();
  }

  private Map<String, Object> struct(Node struct, Treatment.Scope scope) {
    var values = new LinkedHashMap<String, Object>();
    for (Node child : struct.children()) {
      Field field = child.field();
      if (field != null) {
        values.put(child.name(), value(child, scope.enter(field)));
      }
    }
    return values;
  }

  private Object value(Node node, Treatment.Scope scope) {
    if (node.type() instanceof Type.Struct) {
      return struct(node, scope);
    }
    if (node.type() instanceof Type.Array) {
      return node.children().stream().map(entry -> value(entry, scope)).toList();
    }
    Treatment treatment = Treatment.of(scope, node.type(), keepUnexplained);
    if (treatment == Treatment.UNEXPLAINED) {
      bytesLeftOut += (node.valueEnd() - node.valueStart()) / 8;
    }
    if (node.type() instanceof Type.Text text && text.codec() instanceof Notation notation) {
      return treatment == Treatment.KEEP
          ? node.value()
          : notation.decode(new byte[notation.bytes()], 0, notation.bytes());
    }
    if (node.type() instanceof Type.Text) {
      return switch (treatment) {
        case KEEP -> aliases.replacedIn(node.value().toString());
        case RENAME -> aliases.of(node.value().toString());
        case BLANK, UNEXPLAINED -> "";
      };
    }
    if (treatment == Treatment.KEEP) {
      return node.value();
    }
    if (node.type() instanceof Type.Blob) {
      return node.name().equals("unknownEntries")
          ? ""
          : "0".repeat(node.value().toString().length());
    }
    return 0L;
  }
}
