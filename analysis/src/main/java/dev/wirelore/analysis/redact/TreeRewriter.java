package dev.wirelore.analysis.redact;

import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.Node;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.choice.Hinted;
import dev.wirelore.core.internal.frame.BodyValues;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.internal.frame.Headers;
import dev.wirelore.core.internal.memo.MessageMemo;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Type;
import dev.wirelore.core.spi.Framing;
import java.io.ByteArrayOutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The plain way to a safe packet: decode it, change its values and encode them. It serves every layout. */
final class TreeRewriter {
  private static final String EMPTIED = "it may have been misread, so redact removed its values";
  private static final String MISREAD = "it may have been misread before it was redacted";

  private final Aliases aliases;
  private final boolean keepUnexplained;
  private final MessageMemo<Policy> policies;
  private long bytesLeftOut;
  private long inDoubt;

  /** Whether removed text becomes as many stars, for a layout that it does not fit when empty. */
  private boolean keepsSizes;

  TreeRewriter(Aliases aliases, boolean keepUnexplained) {
    this.aliases = aliases;
    this.keepUnexplained = keepUnexplained;
    policies = new MessageMemo<>(reading -> Policy.of(reading, keepUnexplained));
  }

  long bytesLeftOut() {
    return bytesLeftOut;
  }

  long inDoubt() {
    return inDoubt;
  }

  /** Throws a {@link PacketException} if there is no safe packet. */
  Packet rewrite(Reading reading) {
    return rewrite(reading, reading.packet().framing(), false);
  }

  /** The same in a declared frame, whose header may hold the size of a value that has changed. */
  Packet reframe(Reading reading, Framed framing) {
    return rewrite(reading, framing, true);
  }

  private Packet rewrite(Reading reading, Framing framing, boolean declared) {
    Tree tree = reading.tree();
    if (tree.outcome().error() != null) {
      throw new PacketException(tree.outcome().error());
    }
    // A game knows a record without an id by its contents, and would not know it again if emptied.
    boolean recognised = !declared && reading.packet().id() == Packet.NO_ID;
    boolean doubted =
        !recognised && (tree.doubt() != null || isShortLogin(reading, tree.outcome()));
    Policy.Scope scope = doubted ? Policy.Scope.DOUBTED : Policy.Scope.BODY;
    long before = bytesLeftOut;
    Packet safe;
    try {
      keepsSizes = false;
      safe = build(reading, tree, scope, framing, declared);
    } catch (PacketException e) {
      bytesLeftOut = before;
      keepsSizes = true;
      safe = build(reading, tree, scope, framing, declared);
    }
    if (!doubted) {
      return safe;
    }
    inDoubt++;
    // The words of the first doubt may quote the input.
    return Hinted.of(safe).suspecting(keepUnexplained ? MISREAD : EMPTIED).on(safe);
  }

  private Packet build(
      Reading reading, Tree tree, Policy.Scope scope, Framing framing, boolean declared) {
    Packet packet = reading.packet();
    Layout layout = reading.layout();
    BodyValues values = layout == null
        ? null
        : new BodyValues(
            reading.codec(),
            layout,
            struct(tree.root(), scope, policies.get(reading)),
            keepUnexplained ? tree : null);
    byte[] body = body(reading, tree, values);
    Packet safe = values != null && declared
        ? values.frame(framing, packet.id(), packet.sender(), Headers.of(packet), body)
        : framing.frame(packet.id(), packet.sender(), Headers.of(packet), body);
    // The encoder cannot tell if a condition on the bytes that remain still holds.
    String unfit =
        new Reading(0, safe, reading.codec(), layout).decode(FieldVisitor.NONE).error();
    if (unfit != null) {
      throw new PacketException(unfit);
    }
    return safe;
  }

  /** A message with a secret that ends early may be another patch's, with the secret in other fields. */
  static boolean isShortLogin(Reading reading, Outcome outcome) {
    Layout layout = reading.layout();
    return layout != null && layout.secrets() && outcome.endedEarly();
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

  private Map<String, Object> struct(Node struct, Policy.Scope scope, Policy policy) {
    var values = new LinkedHashMap<String, Object>();
    for (Node child : struct.children()) {
      Field field = child.field();
      if (field != null) {
        values.put(child.name(), value(child, field, policy.enter(scope, field), policy));
      }
    }
    return values;
  }

  private Object value(Node node, Field field, Policy.Scope scope, Policy policy) {
    Type type = node.type();
    if (type instanceof Type.Struct) {
      return struct(node, scope, policy);
    }
    if (type instanceof Type.Array) {
      return node.children().stream()
          .map(entry -> value(entry, field, scope, policy))
          .toList();
    }
    if (type instanceof Type.Int && policy.steers(scope, field)) {
      long steering = policy.steering(field, node.number());
      return steering == node.number() ? node.value() : steering;
    }
    Treatment treatment = type instanceof Type.Text text
        ? policy.ofText(scope, field, text, node.value().toString())
        : type instanceof Type.Blob ? policy.ofBlob(scope) : policy.ofNumber(scope);
    if (treatment == Treatment.UNEXPLAINED) {
      bytesLeftOut += (node.valueEnd() - node.valueStart()) / 8;
    }
    if (treatment == Treatment.KEEP) {
      return node.value();
    }
    if (type instanceof Type.Text text) {
      String said = node.value().toString();
      if (keepsSizes && (text.bits() == Type.VARIES || treatment == Treatment.RENAME)) {
        return "*".repeat(text.codec().encode(said).length / text.codec().encode("*").length);
      }
      return treatment == Treatment.RENAME ? aliases.of(said) : policy.blank(field, text, said);
    }
    if (type instanceof Type.Blob) {
      return node.name().equals("unknownEntries")
          ? ""
          : "0".repeat(node.value().toString().length());
    }
    return 0L;
  }
}
