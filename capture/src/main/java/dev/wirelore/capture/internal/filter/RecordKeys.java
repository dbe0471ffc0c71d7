package dev.wirelore.capture.internal.filter;

import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.internal.frame.Headers;
import dev.wirelore.core.internal.gloss.Glosses;
import dev.wirelore.core.internal.gloss.Value;
import dev.wirelore.core.internal.text.Times;
import dev.wirelore.core.layout.Layout;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The keys of one packet's JSON record, each worked out only if it is asked for. */
public final class RecordKeys implements Function<String, @Nullable Object> {
  public static final List<String> NAMES = List.of(
      "n",
      "file",
      "time",
      "stream",
      "game",
      "patch",
      "from",
      "id",
      "name",
      "variant",
      "size",
      "header",
      "state",
      "fields",
      "derived",
      "labels",
      "unsent",
      "rest",
      "error",
      "doubt",
      "hex",
      "resend",
      "afterLoss",
      "injected",
      "blocked",
      "masked");

  /** JEXL keeps the word "size" for a function. */
  public static final String SIZE = "Size";

  private final Reading reading;
  private final FieldValues picker;
  private @Nullable Map<String, Object> fields;
  private @Nullable Glosses glosses;
  private @Nullable Map<String, Object> glossed;

  RecordKeys(Reading reading, FieldValues picker) {
    this.reading = reading;
    this.picker = picker;
  }

  public static boolean has(String key) {
    return key.equals(SIZE) || NAMES.contains(key) && !key.equals("size");
  }

  @Override
  public @Nullable Object apply(String name) {
    Packet packet = reading.packet();
    Layout layout = reading.layout();
    Origin origin = packet.origin();
    return switch (name) {
      case "n" -> reading.number();
      case "file" -> origin.file();
      case "time" -> origin.time() == null ? null : Times.iso(origin.time());
      case "stream" -> origin.stream();
      case "game" -> packet.game().name();
      case "patch" -> reading.codec().patch().name();
      case "from" -> Objects.toString(packet.sender(), null);
      case "id" -> packet.id() == Packet.NO_ID ? null : packet.id();
      case "name" -> layout == null ? null : layout.name();
      case "variant" -> layout == null ? null : layout.variant();
      case SIZE -> packet.framing().wire(packet).length;
      case "header" -> named(Headers.shown(packet));
      case "state" -> named(Headers.state(packet));
      case "fields" -> fields();
      case "derived", "labels", "unsent" -> glossed(name);
      case "rest" -> rest(packet, reading.decode(FieldVisitor.NONE).restStart());
      case "error" -> reading.decode(FieldVisitor.NONE).error();
      case "doubt" -> reading.doubt();
      case "hex" -> HexFormat.of().formatHex(packet.framing().wire(packet));
      default -> origin.tags().stream().anyMatch(tag -> tag.key().equals(name));
    };
  }

  private @Nullable Map<String, ?> named(@Nullable Map<String, ?> values) {
    Framed framed = Framed.of(reading.packet());
    if (values == null || framed == null) {
      return values;
    }
    var named = new HashMap<String, Object>();
    values.forEach((name, value) -> named.put(name, Named.of(value, framed.names(name))));
    return named;
  }

  boolean isUnsent(KeyPath field) {
    String path = field.names() + ".";
    return glosses().unsent().stream()
        .anyMatch(value -> path.startsWith(value.path().replaceAll("\\[\\d+]", "") + "."));
  }

  private Glosses glosses() {
    glosses = glosses == null ? Glosses.of(reading) : glosses;
    return glosses;
  }

  /** Kept, since a clause tells the arrays that it goes through by their identity. */
  private @Nullable Object glossed(String key) {
    glossed = glossed == null ? new HashMap<>() : glossed;
    return glossed.computeIfAbsent(key, this::gloss);
  }

  private @Nullable Object gloss(String key) {
    if (key.equals("unsent")) {
      return glosses().unsent().isEmpty()
          ? null
          : glosses().unsent().stream().map(Value::path).toList();
    }
    Map<String, Object> tree =
        key.equals("derived") ? glosses().derivedTree() : glosses().labelTree();
    if (key.equals("labels")) {
      // Both labels.targets.id and the record's own labels["targets[0].id"] work.
      tree.putAll(glosses().labels());
    }
    return tree.isEmpty() ? null : tree;
  }

  private Map<String, Object> fields() {
    if (fields == null) {
      fields = picker.of(reading);
      if (picker.wantsLabels() && !fields.isEmpty()) {
        Named.label(fields, glosses().labelTree());
      }
    }
    return fields;
  }

  private static @Nullable String rest(Packet packet, int start) {
    return start < packet.bodyEnd()
        ? HexFormat.of().formatHex(packet.bytes(), start, packet.bodyEnd())
        : null;
  }
}
