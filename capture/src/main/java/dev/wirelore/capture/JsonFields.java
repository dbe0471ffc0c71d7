package dev.wirelore.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Writes the fields of one packet as the members of a JSON object. */
final class JsonFields implements FieldVisitor, ObjLongConsumer<String> {
  private final JsonBuffer out;
  /** Names come from layouts, so they are few, and each is quoted only once. */
  private final Map<String, Key> keys = new HashMap<>();

  private Key latest = new Key("");

  private final Deque<Boolean> outer = new ArrayDeque<>();
  private boolean inArray;
  private @Nullable String doubt;

  /** A quoted name. The one that followed it last time nearly always follows again, which saves a look-up. */
  private static final class Key {
    final String name;
    final byte[] text;
    Key next = this;

    Key(String name) {
      this.name = name;
      this.text = (Json.quote(name) + ":").getBytes(UTF_8);
    }
  }

  JsonFields(JsonBuffer out) {
    this.out = out;
  }

  private void key(String name) {
    if (!inArray) {
      if (!latest.next.name.equals(name)) {
        latest.next = keys.computeIfAbsent(name, Key::new);
      }
      latest = latest.next;
      out.add(latest.text);
    }
  }

  /** Takes a field of the header. */
  @Override
  public void accept(String name, long value) {
    key(name);
    out.number(value);
  }

  @Override
  public void number(Field field, Type.Int type, long value, int start, int end) {
    key(field.name());
    if (type.bool() && value >>> 1 == 0) {
      out.add(value == 1 ? "true," : "false,");
    } else if (value < 0 && type.unsigned64()) {
      out.add(Long.toUnsignedString(value) + ",");
    } else {
      out.number(value);
    }
  }

  @Override
  public void real(Field field, Type.Real type, double value, int start, int end) {
    key(field.name());
    String digits = type.bits() == 32
        ? NumberOutput.toString((float) value, true)
        : NumberOutput.toString(value, true);
    out.add(Double.isFinite(value) ? digits : '"' + digits + '"');
    out.add(',');
  }

  @Override
  public void text(
      Field field, Type.Text type, byte[] bytes, int from, int to, int start, int end) {
    key(field.name());
    out.add(JsonBuffer.quoted(type.codec().decode(bytes, from, to)));
    out.add(',');
  }

  @Override
  public void blob(
      Field field, Type.Blob type, byte[] bytes, int from, int to, int start, int end) {
    key(field.name());
    out.hex(bytes, from, to);
  }

  @Override
  public void enter(Field field, Type type, int start, int inner) {
    key(field.name());
    outer.push(inArray);
    inArray = type instanceof Type.Array;
    out.add(inArray ? '[' : '{');
  }

  @Override
  public void leave(Field field, Type type, int end) {
    out.close(inArray ? ']' : '}');
    out.add(',');
    inArray = outer.pop();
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
