package dev.wirelore.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.analysis.NumberLesson;
import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Node;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.text.Printable;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.TextCodec;
import dev.wirelore.core.io.Vl64;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A selection read as each type that takes all of it, and nothing outside it. */
final class Inspector {
  private static final int MOST_ENTRIES = 16;
  private final byte[] bytes;

  /** Each is a type, and the value in little-endian and big-endian order. */
  private final List<List<String>> readings = new ArrayList<>();

  /** What a field of exactly these bytes could be declared as. */
  private final List<String> types = new ArrayList<>();

  private Inspector(byte[] bytes) {
    this.bytes = bytes;
  }

  static Object ofBytes(Reading reading, int from, int length) {
    byte[] packet = reading.packet().bytes();
    if (from < 0 || length < 1 || length > packet.length - from) {
      throw new InputException("those bytes are not in the packet");
    }
    var inspector = new Inspector(Arrays.copyOfRange(packet, from, from + length));
    inspector.numbers(reading.codec().bigEndian() ? "le" : "be");
    String lesson = inspector.printableNumbers();
    String charset = charset(reading, from * 8, (from + length) * 8);
    inspector.text(charset);
    inspector.types.add("bytes(" + length + ")");
    return inspector.answer(lesson, charset);
  }

  /** With {@code msb}, a byte's first bit is its highest. */
  static Object ofBits(Reading reading, int start, int count, boolean msb) {
    byte[] packet = reading.packet().bytes();
    if (start < 0 || count < 1 || count > packet.length * 8L - start) {
      throw new InputException("those bits are not in the packet");
    }
    var inspector = new Inspector(packet);
    if (count <= Long.SIZE) {
      long value = 0;
      for (int i = 0; i < count; i++) {
        int place = (start + i) % 8;
        long bit = packet[(start + i) / 8] >> (msb ? 7 - place : place) & 1;
        value |= bit << (msb ? count - 1 - i : i);
      }
      String size = "(" + count + (msb ? ", msb)" : ")");
      inspector.add("bits" + size, Long.toUnsignedString(value));
      inspector.add("sbits" + size, Long.toString(Bytes.signed(value, count)));
      inspector.add("hex", "0x" + Long.toHexString(value));
    }
    return inspector.answer("", "");
  }

  private Object answer(String lesson, String charset) {
    return Json.object("readings", readings, "lesson", lesson, "charset", charset, "types", types);
  }

  private void add(String type, String value) {
    readings.add(List.of(type, value, ""));
  }

  private void numbers(String otherOrder) {
    for (int size : new int[] {8, 4, 3, 2, 1}) {
      int count = bytes.length / size;
      if (bytes.length % size != 0 || count > (size == 3 ? 1 : MOST_ENTRIES)) {
        continue;
      }
      int bits = size * 8;
      numbers("u", size, otherOrder, Long::toUnsignedString);
      numbers("i", size, otherOrder, raw -> Long.toString(Bytes.signed(raw, bits)));
      if (size == 4) {
        numbers("f", size, otherOrder, raw -> Float.toString(Float.intBitsToFloat((int) raw)));
      } else if (size == 8) {
        numbers("f", size, otherOrder, raw -> Double.toString(Double.longBitsToDouble(raw)));
      }
    }
  }

  private void numbers(String letter, int size, String otherOrder, LongFunction<String> shown) {
    String type = letter + size * 8;
    String count = size == bytes.length ? "" : "[" + bytes.length / size + "]";
    readings.add(
        List.of(type + count, each(size, false, shown), size == 1 ? "" : each(size, true, shown)));
    types.add(type + count);
    if (size > 1) {
      types.add(type + otherOrder + count);
    }
  }

  private String each(int size, boolean bigEndian, LongFunction<String> shown) {
    return IntStream.range(0, bytes.length / size)
        .mapToObj(i -> shown.apply(Bytes.unsigned(bytes, i * size, size, bigEndian)))
        .collect(Collectors.joining(", "));
  }

  /** Returns how the VL64 is worked out, if they are one. */
  private String printableNumbers() {
    if (!B64.isValid(bytes, 0, bytes.length)) {
      return "";
    }
    int needed = Vl64.length(bytes[0]);
    if (needed != bytes.length) {
      if (needed > bytes.length) {
        add("vl64", "needs " + needed + " bytes");
      }
      return "";
    }
    add("vl64", Long.toString(Vl64.decode(bytes, 0, bytes.length)));
    types.add("vl64");
    return String.join("\n", NumberLesson.vl64(bytes));
  }

  private void text(String charset) {
    String own = TextCodec.named(charset).decode(bytes, 0, bytes.length);
    add("text", Printable.quote(own));
    String unicode = new String(bytes, UTF_8);
    if (!unicode.equals(own) && unicode.indexOf('\uFFFD') < 0) {
      add("UTF-8", Printable.quote(unicode));
    }
    types.add("text(" + bytes.length + ")");
  }

  /** That of the text field which is selected, or else the game's. */
  private static String charset(Reading reading, int start, int end) {
    for (Entry entry : Entry.all(reading, reading.tree())) {
      Node node = entry.node();
      if (node != null
          && node.start() == start
          && node.end() == end
          && node.valueStart() == start
          && node.type() instanceof Type.Text text
          && (text.bits() == Type.VARIES || text.bits() == end - start)) {
        return text.charset();
      }
    }
    return CodecInternals.get().charset(reading.codec());
  }
}
