package dev.wirelore.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import dev.wirelore.core.layout.Names;
import dev.wirelore.core.layout.Type;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A packet encoded again, with some fields set to what was typed. */
final class PacketEdit {
  private static final Pattern WHOLE =
      Pattern.compile("(?i)([-+]?)(?:0x([\\da-f]{1,32})|0b([01]{1,64})|(\\d{1,40}))");
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?");

  private PacketEdit() {}

  /** The keys of {@code edits} are paths such as {@code players.0.name}. */
  static Object encode(Reading reading, Map<String, Object> edits, Definitions definitions) {
    var text = new ByteArrayOutputStream();
    var writer = new JsonLinesWriter(text, false);
    writer.write(reading);
    writer.flush();
    Map<String, Object> record = Json.parseObject(text.toString(UTF_8));
    Node root = reading.tree().root();
    edits.forEach((path, typed) -> set(record.get("fields"), root, path, typed.toString()));
    Packet packet = new JsonLinesEncoder(new ReadOptions().definitions(definitions))
        .encode(Json.write(record), Origin.NONE);
    return Json.object(
        "hex",
        HexFormat.ofDelimiter(" ").formatHex(packet.framing().wire(packet)),
        "masked",
        Entry.isMasked(reading));
  }

  @SuppressWarnings("unchecked")
  private static void set(@Nullable Object fields, Node root, String path, String typed) {
    Object holder = fields;
    Node parent = root;
    String[] steps = path.split("\\.", -1);
    for (int i = 0; i < steps.length; i++) {
      Node node = child(parent, steps[i]);
      boolean last = i == steps.length - 1;
      if (node != null && holder instanceof List<?> list) {
        int index = Integer.parseInt(steps[i]);
        holder = last ? ((List<Object>) list).set(index, value(node, typed)) : list.get(index);
      } else if (node != null && holder instanceof Map<?, ?> map && map.containsKey(steps[i])) {
        holder = last
            ? ((Map<String, Object>) map).put(steps[i], value(node, typed))
            : map.get(steps[i]);
      } else {
        throw new InputException("the packet has no field " + path);
      }
      parent = Objects.requireNonNull(node);
    }
  }

  private static @Nullable Node child(Node parent, String step) {
    if (!(parent.type() instanceof Type.Array)) {
      return parent.child(step);
    }
    return step.matches("\\d{1,9}")
            && Integer.parseInt(step) < parent.children().size()
        ? parent.children().get(Integer.parseInt(step))
        : null;
  }

  /** What is not understood stays text, for the encoder to refuse in its own words. */
  private static Object value(Node node, String typed) {
    String word = typed.strip();
    if (node.type() instanceof Type.Int whole) {
      if (whole.names() == null && (word.equals("true") || word.equals("false"))) {
        return Boolean.valueOf(word);
      }
      Names names = whole.names();
      BigInteger combined = BigInteger.ZERO;
      for (String part : word.split("\\|", names != null && names.flags() ? -1 : 1)) {
        BigInteger number = whole(part.strip(), whole);
        if (number == null) {
          return names == null ? word : part.strip();
        }
        combined = combined.or(number);
      }
      return combined;
    }
    if (node.type() instanceof Type.Real && DECIMAL.matcher(word).matches()) {
      var exact = new BigDecimal(word);
      // BigDecimal has no negative zero.
      return exact.signum() == 0 ? (Object) Double.valueOf(word) : exact;
    }
    return node.type() instanceof Type.Text ? typed : word.replaceAll("\\s", "");
  }

  private static @Nullable BigInteger whole(String word, Type.Int type) {
    Matcher digits = WHOLE.matcher(word);
    if (digits.matches()) {
      int group = digits.group(2) != null ? 2 : digits.group(3) != null ? 3 : 4;
      return new BigInteger(
          digits.group(1) + digits.group(group), group == 2 ? 16 : group == 3 ? 2 : 10);
    }
    Names.Entry entry = type.names() == null ? null : type.names().named(word);
    if (entry == null) {
      return null;
    }
    return type.unsigned64()
        ? new BigInteger(Long.toUnsignedString(entry.value()))
        : BigInteger.valueOf(entry.value());
  }
}
