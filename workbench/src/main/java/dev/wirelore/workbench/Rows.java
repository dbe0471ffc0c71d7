package dev.wirelore.workbench;

import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.Node;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.gloss.Glosses;
import dev.wirelore.core.internal.gloss.Value;
import dev.wirelore.core.internal.text.Printable;
import dev.wirelore.core.internal.text.Times;
import dev.wirelore.core.layout.Type;
import java.time.temporal.Temporal;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A packet as one line of the list. */
final class Rows {
  private static final int LONGEST_SUMMARY = 300;
  private static final int MOST_BYTES = 100;

  private Rows() {}

  static String name(Reading reading) {
    return reading.layout() == null ? "(unknown)" : reading.layout().title();
  }

  static Map<String, @Nullable Object> of(Reading reading) {
    Packet packet = reading.packet();
    Tree tree = reading.tree();
    Temporal time = packet.origin().time();
    return Json.object(
        "n",
        reading.number(),
        "time",
        time == null ? "" : Times.iso(time).replaceAll(".*T|Z|(?<=\\.\\d{3})\\d+", ""),
        "from",
        Objects.toString(packet.sender(), "?"),
        "id",
        reading.codec().protocol().formatId(packet.id()),
        "name",
        name(reading),
        "size",
        packet.framing().wire(packet).length,
        "summary",
        tree.root().children().isEmpty() ? bytes(packet) : new Summary(reading).of(tree.root()),
        "error",
        inPageWords(tree.outcome().error()),
        "doubt",
        inPageWords(tree.doubt()));
  }

  static @Nullable String inPageWords(@Nullable String message) {
    return message == null ? null : Notices.inPageWords(message);
  }

  private static String bytes(Packet packet) {
    int end = Math.min(packet.bodyEnd(), packet.bodyStart() + MOST_BYTES);
    return HexFormat.ofDelimiter(" ").formatHex(packet.bytes(), packet.bodyStart(), end)
        + (end < packet.bodyEnd() ? " …" : "");
  }

  /** The fields with the names of their values. False bits and fields that were not sent are left out. */
  private static final class Summary {
    private final StringBuilder text = new StringBuilder();
    private final Map<String, String> labels;
    private final Set<String> unsent;
    private final boolean masked;

    Summary(Reading reading) {
      Glosses glosses = Glosses.of(reading);
      labels = glosses.labels();
      unsent = glosses.unsent().stream().map(Value::path).collect(Collectors.toSet());
      masked = reading.packet().origin().tags().contains(Origin.Tag.MASKED);
    }

    String of(Node root) {
      addChildren(root, "");
      return text.length() > LONGEST_SUMMARY
          ? text.substring(0, LONGEST_SUMMARY) + "…"
          : text.toString();
    }

    private void addChildren(Node parent, String path) {
      boolean array = parent.type() instanceof Type.Array;
      String comma = "";
      for (int i = 0; i < parent.children().size() && text.length() <= LONGEST_SUMMARY; i++) {
        Node child = parent.children().get(i);
        String inner =
            array ? path + "[" + i + "]" : (path.isEmpty() ? "" : path + ".") + child.name();
        boolean bit =
            !array && child.type() instanceof Type.Int type && type.bool() && type.bits() == 1;
        if (!unsent.contains(inner) && !(bit && child.number() == 0)) {
          text.append(comma).append(array ? "" : child.name());
          comma = ", ";
          if (!bit) {
            text.append(array ? "" : ": ");
            addValue(child, inner);
          }
        }
      }
    }

    private void addValue(Node node, String path) {
      boolean array = node.type() instanceof Type.Array;
      if (array || node.type() instanceof Type.Struct) {
        text.append(array ? '[' : '{');
        addChildren(node, path);
        text.append(array ? ']' : '}');
      } else {
        String label = labels.get(path);
        text.append(Printable.value(node, masked))
            .append(label == null ? "" : " (" + Printable.escape(label) + ")");
      }
    }
  }
}
