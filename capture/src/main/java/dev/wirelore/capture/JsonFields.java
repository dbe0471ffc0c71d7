package dev.wirelore.capture;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.internal.gloss.Collector;
import dev.wirelore.core.internal.memo.FieldMemo;
import dev.wirelore.core.internal.text.TextBuffer;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Writes the fields of one packet as the members of a JSON object. Every value is followed by a comma. */
final class JsonFields implements FieldVisitor, ObjLongConsumer<String> {
  private static final byte[] TRUE = "true".getBytes(US_ASCII);
  private static final byte[] FALSE = "false".getBytes(US_ASCII);
  private final TextBuffer out;
  /** Names come from layouts, so they are few, and each is quoted only once. */
  private final FieldMemo<byte[]> keys = new FieldMemo<>(field -> key(field.name()));

  private final Map<String, byte[]> headerKeys = new HashMap<>();
  private boolean[] outerIsArray = new boolean[8];
  private int depth;
  private boolean inArray;
  private @Nullable String doubt;
  private @Nullable Collector collector;

  JsonFields(TextBuffer out) {
    this.out = out;
  }

  private static byte[] key(String name) {
    return (Json.quote(name) + ":").getBytes(UTF_8);
  }

  private void key(Field field) {
    if (!inArray) {
      out.add(keys.get(field));
    }
  }

  /** Takes back the last comma, and closes an object or array. */
  void close(char symbol) {
    if (out.endsWith(',')) {
      out.cut(out.length() - 1);
    }
    out.add(symbol);
  }

  void hex(byte[] bytes, int from, int to) {
    out.add('"');
    out.hex(bytes, from, to);
    out.add('"');
    out.add(',');
  }

  /** Takes a field of the header. */
  @Override
  public void accept(String name, long value) {
    out.add(headerKeys.computeIfAbsent(name, JsonFields::key));
    out.number(value);
    out.add(',');
  }

  /** Takes a variable, or a field of the header of any type. */
  void member(String name, Object value) {
    out.add(headerKeys.computeIfAbsent(name, JsonFields::key));
    plain(value);
  }

  void plain(Object value) {
    if (value instanceof Long number) {
      out.number(number);
    } else {
      out.add(value instanceof Boolean ? value.toString() : Json.write(value));
    }
    out.add(',');
  }

  /** From now on it is shown each value too, which spares the notes a reading of their own. */
  void share(@Nullable Collector with) {
    collector = with;
  }

  @Override
  public void derived(Member.Derived derived, long value) {
    if (collector != null) {
      collector.derived(derived, value);
    }
  }

  @Override
  public void number(Field field, Type.Int type, long value, int start, int end) {
    if (collector != null) {
      collector.number(field, type, value, start, end);
    }
    key(field);
    if (type.bool() && value >>> 1 == 0) {
      out.add(value == 1 ? TRUE : FALSE);
    } else if (value < 0 && type.unsigned64()) {
      out.add(Long.toUnsignedString(value));
    } else {
      out.number(value);
    }
    out.add(',');
  }

  @Override
  public void real(Field field, Type.Real type, double value, int start, int end) {
    if (collector != null) {
      collector.real(field, type, value, start, end);
    }
    key(field);
    String digits = type.bits() == 32
        ? NumberOutput.toString((float) value, true)
        : NumberOutput.toString(value, true);
    out.add(Double.isFinite(value) ? digits : '"' + digits + '"');
    out.add(',');
  }

  @Override
  public void text(
      Field field, Type.Text type, byte[] bytes, int from, int to, int start, int end) {
    if (collector != null) {
      collector.text(field, type, bytes, from, to, start, end);
    }
    key(field);
    if (!type.codec().keepsAscii() || !out.quoteAscii(bytes, from, to)) {
      out.add(Json.quote(type.codec().decode(bytes, from, to)));
    }
    out.add(',');
  }

  @Override
  public void blob(
      Field field, Type.Blob type, byte[] bytes, int from, int to, int start, int end) {
    if (collector != null) {
      collector.blob(field, type, bytes, from, to, start, end);
    }
    key(field);
    hex(bytes, from, to);
  }

  @Override
  public void enter(Field field, Type type, int start, int inner) {
    if (collector != null) {
      collector.enter(field, type, start, inner);
    }
    key(field);
    if (depth == outerIsArray.length) {
      outerIsArray = Arrays.copyOf(outerIsArray, depth * 2);
    }
    outerIsArray[depth++] = inArray;
    inArray = type instanceof Type.Array;
    out.add(inArray ? '[' : '{');
  }

  @Override
  public void leave(Field field, Type type, int end) {
    if (collector != null) {
      collector.leave(field, type, end);
    }
    close(inArray ? ']' : '}');
    out.add(',');
    inArray = outerIsArray[--depth];
  }

  @Override
  public void doubt(String why) {
    doubt = why;
  }

  /** The doubt about the packet just written, or null. */
  @Nullable
  String takeDoubt() {
    String taken = doubt;
    doubt = null;
    return taken;
  }
}
