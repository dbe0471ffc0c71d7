package dev.wirelore.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.core.Node;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;

/** Holds what PrintFields.cs printed for one sample to the engine's reading. */
record CSharpComparison(Sample sample, Differences differences) {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  void run(JsonNode result) {
    Packet packet = sample.reading().packet();
    Tree tree = sample.reading().tree();
    frame(packet, result);
    String thrown = result.path("recordError").textValue();
    if (thrown != null && thrown.contains("VL64") && holdsWideVl64(tree.root())) {
      return;
    }
    if (thrown != null || tree.outcome().error() != null) {
      boolean refusedAlike =
          thrown != null && thrown.startsWith("refused") && tree.outcome().error() != null;
      differences.compare(
          sample, "error", tree.outcome().error(), refusedAlike ? tree.outcome().error() : thrown);
      return;
    }
    value(tree.root(), result.get("record"), "record");
    differences.compare(sample, "the view throws", null, result.get("viewError"));
    view(tree.root(), result.path("view"));
    for (Node child : tree.root().children()) {
      if (child.field() != null
          && child.field().mark() == Field.Mark.SECRET
          && !isWorkedOut(child)) {
        differences.compare(
            sample,
            "masks " + child.name(),
            true,
            result.get("text").asText().contains("(masked)"));
      }
    }
    byte[] canonical = sample.canonicalBody();
    if (canonical != null) {
      Map<String, Object> held = JavaTarget.Comparison.asHeld(tree.root());
      byte[] expected = held.equals(tree.root().fields()) ? canonical : sample.encode(held);
      differences.compare(
          sample,
          "encoded",
          HEX.formatHex(expected),
          result.path(result.has("encoded") ? "encoded" : "encodedError").asText());
      variables(packet, result.path(framesAssign(packet) ? "connected" : "after"));
      presence(tree.root(), result);
    }
  }

  /** Generated code holds a VL64 as the game does, in an int, and refuses a larger one. */
  private static boolean holdsWideVl64(Node node) {
    return node.type() instanceof Type.Int number
        ? number.coding() == Type.Coding.VL64 && node.number() != (int) node.number()
        : node.children().stream().anyMatch(CSharpComparison::holdsWideVl64);
  }

  private void frame(Packet packet, JsonNode result) {
    String wire = CSharpTarget.wire(packet);
    JsonNode frame = result.path("frame");
    differences.compare(sample, "framing throws", null, result.get("frameError"));
    differences.compare(sample, "frame's id", packet.id(), frame.path("id").asInt());
    differences.compare(
        sample, "frame's body", HEX.formatHex(packet.body()), frame.path("body").asText());
    differences.compare(
        sample, "frame's length", wire.length() / 2, frame.path("length").asInt());
    differences.compare(
        sample,
        "bytes before it is cut",
        wire.length() / 2,
        frame.path("needed").asInt());
    differences.compare(
        sample, "frame written again", wire, frame.path("written").asText());
  }

  /** A struct or an array is left out here, since the engine also shows one that the body ends in. */
  private void presence(Node root, JsonNode result) {
    differences.compare(sample, "Has throws", null, result.get("hasError"));
    var read = new HashMap<String, Node>();
    root.children().stream()
        .filter(child -> child.field() != null)
        .forEach(child -> read.put(plain(child.name()), child));
    var held = new HashMap<String, Boolean>();
    result
        .path("has")
        .properties()
        .forEach(each -> held.merge(
            plainProperty(each.getKey()), each.getValue().asBoolean(), Boolean::logicalOr));
    held.forEach((name, has) -> {
      Node node = read.get(name);
      if (node == null
          || !(node.type() instanceof Type.Struct || node.type() instanceof Type.Array)) {
        differences.compare(sample, "has " + name, node != null, has);
      }
    });
  }

  private static String plainProperty(String name) {
    return plain(name.replaceAll("_\\d*$", ""));
  }

  /** A message's {@code After} applies only its own sets, where a connection applies its frame's too. */
  private boolean framesAssign(Packet packet) {
    return Framed.of(packet) != null
        && CodecInternals.get()
            .connection(sample.reading().codec(), sample.layout().sender())
            .frames()
            .stream()
            .anyMatch(frame -> frame.plan().has(Step.Assign.class));
  }

  private void variables(Packet packet, JsonNode after) {
    Framed framed = Framed.of(packet);
    if (framed != null) {
      long[] state = framed.frames().stateAfter(packet);
      for (int i = 0; i < state.length; i++) {
        String name = framed.frames().variables().get(i).name();
        JsonNode value = byPlainName(after).get(plain(name));
        differences.compare(
            sample, name + " afterwards", state[i], value == null ? null : value.asLong());
      }
    }
  }

  /** C#'s names differ from the layout's only in case, underscores and the suffix of a clash. */
  private static String plain(String name) {
    return name.replace("_", "").toLowerCase(Locale.ROOT);
  }

  private static Map<String, JsonNode> byPlainName(JsonNode object) {
    var values = new HashMap<String, JsonNode>();
    object
        .properties()
        .forEach(each -> values.merge(
            plainProperty(each.getKey()),
            each.getValue(),
            (one, other) -> one.isNull() ? other : one));
    return values;
  }

  private void value(Node node, JsonNode value, String path) {
    if (node.type() instanceof Type.Struct) {
      struct(node, value, path);
    } else if (node.type() instanceof Type.Array array) {
      // A record fills up a fixed array within which the body ended.
      if (!(array.extent() instanceof Extent.Fixed && endedEarly())) {
        differences.compare(sample, path + " entries", node.children().size(), value.size());
      }
      for (int i = 0; i < Math.min(value.size(), node.children().size()); i++) {
        value(node.children().get(i), value.get(i), path + "[" + i + "]");
      }
    } else if (node.type() instanceof Type.Int number) {
      String expected = number.bool()
          ? Boolean.toString(node.number() != 0)
          : number.unsigned64() && number.names() == null
              ? Long.toUnsignedString(node.number())
              : Long.toString(node.number());
      differences.compare(
          sample,
          path,
          expected,
          number.names() == null
              ? value.asText()
              : Long.toString(value.bigIntegerValue().longValue()));
    } else if (node.type() instanceof Type.Real real) {
      differences.compare(
          sample,
          path,
          node.value(),
          real.bits() == 32
              ? (Object) Float.intBitsToFloat(value.asInt())
              : (Object) Double.longBitsToDouble(value.asLong()));
    } else if (node.type() instanceof Type.Blob) {
      differences.compare(
          sample, path, node.value().toString().toUpperCase(Locale.ROOT), value.asText());
    } else {
      differences.compare(sample, path, node.value(), value.asText());
    }
  }

  private boolean endedEarly() {
    return sample.reading().tree().outcome().endedEarly();
  }

  private void struct(Node node, JsonNode record, String path) {
    Map<String, JsonNode> held = byPlainName(record);
    for (Node child : node.children()) {
      JsonNode value = child.field() == null ? null : held.remove(plain(child.name()));
      if (value != null && !value.isNull()) {
        value(child, value, path + "." + child.name());
      } else if (child.field() != null && (value != null || !isWorkedOut(child))) {
        differences.add(sample, path + " lacks " + child.name());
      }
    }
    // What the engine did not read may only be what lies past an early end.
    held.values().removeIf(JsonNode::isNull);
    if (!endedEarly()) {
      differences.compare(sample, path + " has more", Map.of(), held);
    }
  }

  private static boolean isWorkedOut(Node node) {
    return node.field().counts() || node.name().startsWith(RandomBodies.LENGTH);
  }

  private void view(Node root, JsonNode view) {
    var nodes = new HashMap<String, Node>();
    flatten(root, "", nodes);
    byPlainName(view).forEach((name, value) -> {
      Node node = nodes.get(name);
      if (node == null) {
        differences.compare(
            sample,
            "view." + name + " is absent past the end",
            true,
            value.isNull() || value.isTextual() && endedEarly());
      } else if (node.type() instanceof Type.Text text) {
        byte[] bytes = HEX.parseHex(value.asText());
        differences.compare(
            sample, "view." + name, node.value(), text.codec().decode(bytes, 0, bytes.length));
      } else {
        value(node, value, "view." + name);
      }
    });
  }

  private static void flatten(Node struct, String prefix, Map<String, Node> nodes) {
    for (Node child : struct.children()) {
      if (child.type() instanceof Type.Struct) {
        flatten(child, prefix + plain(child.name()), nodes);
      } else {
        nodes.putIfAbsent(prefix + plain(child.name()), child);
      }
    }
  }
}
