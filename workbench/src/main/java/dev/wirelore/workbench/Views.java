package dev.wirelore.workbench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.analysis.NumberLesson;
import dev.wirelore.capture.JsonLinesEncoder;
import dev.wirelore.capture.JsonLinesWriter;
import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Node;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.catalogue.OffsetTable;
import dev.wirelore.core.internal.declared.DeclaredGame;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.internal.frame.Headers;
import dev.wirelore.core.internal.text.Paths;
import dev.wirelore.core.internal.text.Printable;
import dev.wirelore.core.internal.text.Times;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.Vl64;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import java.io.ByteArrayOutputStream;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Packets in the shapes that the page draws. Values go as text, since JavaScript's numbers hold only 53 bits. */
final class Views {
  private static final int MOST_COLUMNS = 64;
  private static final int MOST_HEAT_BYTES = 512;

  private Views() {}

  static String name(Reading reading) {
    return reading.layout() == null ? "(unknown)" : reading.layout().title();
  }

  static @Nullable Long millis(Reading reading) {
    Temporal time = reading.packet().origin().time();
    return time == null ? null : Times.millis(time);
  }

  private static boolean masked(Reading reading) {
    return reading.packet().origin().tags().contains(Origin.Tag.MASKED);
  }

  static Map<String, @Nullable Object> row(Reading reading) {
    Packet packet = reading.packet();
    Tree tree = reading.tree();
    String fields = Printable.inline(tree.root(), masked(reading));
    String summary = tree.root().children().isEmpty()
        ? HexFormat.ofDelimiter(" ")
            .formatHex(
                packet.bytes(),
                packet.bodyStart(),
                Math.min(packet.bodyEnd(), packet.bodyStart() + 60))
        : fields.substring(1, Math.min(fields.length() - 1, 240));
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
        summary,
        "error",
        tree.outcome().error(),
        "doubt",
        tree.doubt());
  }

  static Object packet(Reading reading) {
    Packet packet = reading.packet();
    Tree tree = reading.tree();
    Map<String, @Nullable Object> view = row(reading);
    view.putAll(Json.object(
        "game",
        packet.game().name(),
        "patch",
        reading.codec().patch(),
        "hex",
        HexFormat.of().formatHex(packet.bytes()),
        "bodyStart",
        packet.bodyStart(),
        "bodyEnd",
        packet.bodyEnd(),
        "restStart",
        tree.outcome().restStart(),
        "tags",
        packet.origin().tags().stream().map(Origin.Tag::key).toList(),
        "context",
        context(packet),
        "fields",
        fields(tree.root(), "", 0, reading)));
    return view;
  }

  /** The header and the variables of a declared frame, each as its name and value. */
  private static List<String> context(Packet packet) {
    Framed framed = Framed.of(packet);
    return framed == null || !(packet.game() instanceof DeclaredGame)
        ? List.of()
        : Stream.of(Headers.shown(packet), framed.shownState())
            .flatMap(values -> values.entrySet().stream())
            .map(entry -> entry.getKey() + " " + Json.write(entry.getValue()))
            .toList();
  }

  /** The tree as a flat list, each node with its depth. */
  private static List<Object> fields(Node parent, String path, int depth, Reading reading) {
    var rows = new ArrayList<Object>();
    for (int i = 0; i < Math.min(parent.children().size(), 2000); i++) {
      Node node = parent.children().get(i);
      String step = parent.type() instanceof Type.Array ? Integer.toString(i) : node.name();
      boolean leaf = !(node.type() instanceof Type.Struct || node.type() instanceof Type.Array);
      Field field = node.field();
      rows.add(Json.object(
          "path",
          path + step,
          "label",
          parent.type() instanceof Type.Array ? "[" + i + "]" : step,
          "depth",
          depth,
          "type",
          field == null ? "derived" : OffsetTable.describe(node.type()),
          "start",
          node.start(),
          "end",
          node.end(),
          "shown",
          leaf ? Printable.value(node, masked(reading)) : "",
          "value",
          leaf && field != null && !field.counts() ? node.value().toString() : null,
          "doc",
          field == null ? "" : field.doc(),
          "unknown",
          field != null && field.unknown()));
      rows.addAll(fields(node, path + step + ".", depth + 1, reading));
    }
    return rows;
  }

  /** Some bytes read in every way that their length allows. */
  static Object inspect(Reading reading, int from, int length) {
    byte[] bytes = reading.packet().bytes();
    if (from < 0 || length < 1 || length > bytes.length - from) {
      throw new InputException("those bytes are not in the packet");
    }
    var readings = new ArrayList<List<String>>();
    for (int size = 1; size <= 8 && from + size <= bytes.length; size *= 2) {
      long little = Bytes.unsigned(bytes, from, size, false);
      long big = Bytes.unsigned(bytes, from, size, true);
      readings.add(
          List.of("u" + size * 8, Long.toUnsignedString(little), Long.toUnsignedString(big)));
      readings.add(List.of(
          "i" + size * 8,
          Long.toString(Bytes.signed(little, size * 8)),
          Long.toString(Bytes.signed(big, size * 8))));
      if (size >= 4) {
        readings.add(List.of("f" + size * 8, real(little, size), real(big, size)));
      }
    }
    boolean vl64 = Vl64.length(bytes[from]) > 0
        && Vl64.length(bytes[from]) <= bytes.length - from
        && B64.isValid(bytes, from, Vl64.length(bytes[from]));
    readings.add(List.of(
        "vl64", vl64 ? Long.toString(Vl64.decode(bytes, from, bytes.length)) : "not valid", ""));
    readings.add(List.of("text", Printable.quote(new String(bytes, from, length, ISO_8859_1)), ""));
    return Json.object(
        "readings",
        readings,
        "lesson",
        vl64
            ? String.join(
                "\n",
                NumberLesson.vl64(Arrays.copyOfRange(bytes, from, from + Vl64.length(bytes[from]))))
            : "");
  }

  private static String real(long bits, int size) {
    return size == 4
        ? Float.toString(Float.intBitsToFloat((int) bits))
        : Double.toString(Double.longBitsToDouble(bits));
  }

  /** One message across the capture. */
  static Object message(List<Reading> samples) {
    var columns = new LinkedHashSet<String>();
    var rows = new ArrayList<Object>();
    for (Reading reading : samples) {
      var values = new HashMap<String, Object>();
      Paths.leaves(reading.tree().root(), (path, node) -> {
        if (columns.size() < MOST_COLUMNS) {
          columns.add(path);
        }
        if (columns.contains(path)) {
          values.put(
              path,
              node.value() instanceof Number
                  ? node.value().toString()
                  : Printable.value(node, masked(reading)));
        }
      });
      rows.add(Json.object("n", reading.number(), "millis", millis(reading), "values", values));
    }
    List<byte[]> bodies = samples.stream().map(sample -> sample.packet().body()).toList();
    int width = Math.min(
        MOST_HEAT_BYTES, bodies.stream().mapToInt(body -> body.length).max().orElse(0));
    return Json.object(
        "columns",
        columns,
        "rows",
        rows,
        "origin",
        samples.isEmpty() ? 0 : samples.get(0).codec().origin(),
        "distinct",
        IntStream.range(0, width)
            .mapToObj(at -> bodies.stream()
                .filter(body -> at < body.length)
                .map(body -> body[at])
                .distinct()
                .count())
            .toList());
  }

  /** The packet with some fields, named by their paths, set to what was typed. */
  @SuppressWarnings("unchecked")
  static Object encode(Reading reading, Map<String, Object> edits, Definitions definitions) {
    var text = new ByteArrayOutputStream();
    var writer = new JsonLinesWriter(text, false);
    writer.write(reading);
    writer.flush();
    Map<String, Object> record = Json.parseObject(text.toString(UTF_8));
    edits.forEach((path, typed) -> {
      Object parent = record;
      String last = "fields";
      for (String step : path.split("\\.")) {
        parent = Objects.requireNonNullElse(child(parent, last), Map.of());
        last = step;
      }
      Object old = child(parent, last);
      if (old == null) {
        throw new InputException("the packet has no field " + path);
      }
      boolean literal = !(old instanceof String)
          && typed.toString().matches("true|false|-?(0|[1-9]\\d*)(\\.\\d+)?([eE]-?\\d+)?");
      Object value = literal
          ? Objects.requireNonNull(Json.parseObject("{\"v\":" + typed + "}").get("v"))
          : typed;
      if (parent instanceof List<?> list) {
        ((List<Object>) list).set(Integer.parseInt(last), value);
      } else {
        ((Map<String, Object>) parent).put(last, value);
      }
    });
    Packet packet = new JsonLinesEncoder(new ReadOptions().definitions(definitions))
        .encode(Json.write(record), Origin.NONE);
    return Json.object(
        "hex",
        HexFormat.ofDelimiter(" ").formatHex(packet.framing().wire(packet)),
        "masked",
        masked(reading));
  }

  private static @Nullable Object child(Object parent, String step) {
    return parent instanceof List<?> list
        ? step.matches("\\d{1,6}") && Integer.parseInt(step) < list.size()
            ? list.get(Integer.parseInt(step))
            : null
        : parent instanceof Map<?, ?> map ? map.get(step) : null;
  }
}
