package dev.wirelore.core.internal.gloss;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.core.internal.plan.Facade;
import dev.wirelore.core.internal.text.Printable;
import dev.wirelore.core.io.TextCodec;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Names;
import dev.wirelore.core.layout.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A value of a packet that a note is about or looks at, or that a note has derived. */
public final class Value {
  /** The ordinal of the whole body, and of what is derived. */
  public static final int NO_ORDINAL = -1;

  static final Type.Int NUMBER = Facade.workedOut(null);
  private static final byte[] NO_BYTES = {};

  final String name;
  final Type type;
  final @Nullable Field field;

  /** Of a real number, its bits as a double. */
  long number;

  byte[] bytes = NO_BYTES;
  List<Value> children = List.of();
  List<Rule> rules = List.of();

  @Nullable
  Value parent;

  /** Its place in its array. */
  int index;

  int ordinal = NO_ORDINAL;

  boolean derived;
  boolean unsent;
  private boolean holdsDerived;

  @Nullable
  String label;

  Value(String name, Type type, @Nullable Field field) {
    this.name = name;
    this.type = type;
    this.field = field;
  }

  static Value ofText(String name, String text) {
    var value = new Value(
        name, new Type.Text(new Extent.ToEnd(), "UTF-8", TextCodec.of(UTF_8), false), null);
    value.bytes = text.getBytes(UTF_8);
    return value;
  }

  void add(Value child) {
    children = children.isEmpty() ? new ArrayList<>() : children;
    children.add(child);
    child.parent = this;
  }

  @Nullable
  Value child(String wanted) {
    for (int i = 0; i < children.size(); i++) {
      String name = children.get(i).name;
      if (name.hashCode() == wanted.hashCode() && name.equals(wanted)) {
        return children.get(i);
      }
    }
    return null;
  }

  Value copy(String as) {
    var copy = new Value(as, type, field);
    copy.number = number;
    copy.bytes = bytes;
    copy.index = index;
    children.forEach(child -> copy.add(child.copy(child.name)));
    return copy;
  }

  void markAsHoldingDerived() {
    for (Value value = this; value != null && !value.holdsDerived; value = value.parent) {
      value.holdsDerived = true;
    }
  }

  /** Whether it is a struct or an array of the packet with a derived value somewhere inside. */
  public boolean holdsDerived() {
    return holdsDerived;
  }

  public boolean isDerived() {
    return derived;
  }

  public Type type() {
    return type;
  }

  /** Those that notes need. Do not change the list. */
  public List<Value> children() {
    return children;
  }

  /** Of text, or of a run of bytes. Do not change them. */
  public byte[] bytes() {
    return bytes;
  }

  public String name() {
    return name;
  }

  /** How many values, structs and arrays a {@code FieldVisitor} is told of before it. */
  public int ordinal() {
    return ordinal;
  }

  /** The struct or array that it is in; null for the whole body. */
  public @Nullable Value parent() {
    return parent;
  }

  /** Whether a note names it among the fields that were not sent. */
  public boolean isMarkedUnsent() {
    return unsent;
  }

  /** Whether it is neither derived nor part of a derived value. */
  public boolean isOnWire() {
    return !derived && (parent == null || parent.isOnWire());
  }

  public @Nullable String label() {
    return label;
  }

  /** As in {@code targets[0].id}. */
  public String path() {
    Value outer = parent;
    if (outer == null) {
      return "";
    }
    if (outer.type instanceof Type.Array) {
      return outer.path() + "[" + index + "]";
    }
    return outer.parent == null ? name : outer.path() + "." + name;
  }

  /** Whether it, or what it is part of, was not sent. */
  boolean isUnsent() {
    return unsent || parent != null && parent.isUnsent();
  }

  boolean isSecret() {
    return field != null && field.mark() == Field.Mark.SECRET
        || parent != null && parent.isSecret();
  }

  boolean isScalar() {
    return !(type instanceof Type.Struct || type instanceof Type.Array);
  }

  @Nullable
  String text() {
    return type instanceof Type.Text text ? text.codec().decode(bytes, 0, bytes.length) : null;
  }

  /** Null unless it is a whole number, or one written in digits. */
  @Nullable
  Long whole() {
    if (type instanceof Type.Int) {
      return number;
    }
    long value = 0;
    int first = bytes.length > 1 && bytes[0] == '-' ? 1 : 0;
    for (int i = first; i < bytes.length; i++) {
      if (bytes[i] < '0' || bytes[i] > '9') {
        return null;
      }
      value = value * 10 + bytes[i] - '0';
    }
    return type instanceof Type.Text && bytes.length > 0 && bytes.length <= 18
        ? Long.valueOf(first == 1 ? -value : value)
        : null;
  }

  /** What a second reading reads: a number's bytes in its own order. */
  byte[] raw() {
    if (!(type instanceof Type.Int integer)) {
      return bytes;
    }
    byte[] raw = new byte[integer.bits() == Type.VARIES ? Long.BYTES : (integer.bits() + 7) / 8];
    for (int i = 0; i < raw.length; i++) {
      raw[integer.bigEndian() ? raw.length - 1 - i : i] = (byte) (number >> 8 * i);
    }
    return raw;
  }

  /** As JSON would hold it: see {@code Node.value}. */
  public Object plain() {
    if (type instanceof Type.Array) {
      return children.stream().map(Value::plain).toList();
    } else if (type instanceof Type.Struct) {
      var members = new LinkedHashMap<String, Object>();
      children.forEach(child -> members.put(child.name, child.plain()));
      return members;
    } else if (type instanceof Type.Real real) {
      double value = Double.longBitsToDouble(number);
      return real.bits() == 32 ? (Object) (float) value : (Object) value;
    } else if (type instanceof Type.Int integer) {
      if (integer.bool() && number >>> 1 == 0) {
        return number == 1;
      }
      return integer.unsigned64() && number < 0
          ? new BigInteger(Long.toUnsignedString(number))
          : (Object) number;
    }
    return Objects.requireNonNullElseGet(text(), () -> HexFormat.of().formatHex(bytes));
  }

  /** Its label, or else the name that its enum gives it. */
  public @Nullable String words() {
    Names names = type instanceof Type.Int integer ? integer.names() : null;
    return label != null || names == null ? label : names.describe(number);
  }

  /** On one line, as people read it. */
  public String shown() {
    return show(new StringBuilder()).toString();
  }

  private StringBuilder show(StringBuilder text) {
    if (isScalar()) {
      String words = words();
      text.append(type instanceof Type.Text ? Printable.quote(plain().toString()) : plain());
      return words == null
          ? text
          : text.append(" (").append(Printable.escape(words)).append(')');
    }
    boolean array = type instanceof Type.Array;
    text.append(array ? '[' : '{');
    for (int i = 0; i < children.size(); i++) {
      text.append(i == 0 ? "" : ", ");
      children.get(i).show(array ? text : text.append(children.get(i).name).append(": "));
    }
    return text.append(array ? ']' : '}');
  }
}
