package dev.wirelore.core.internal.engine;

import dev.wirelore.core.Node;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Size;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.internal.text.Spelling;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.layout.Names;
import dev.wirelore.core.layout.Type;
import java.math.BigInteger;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes values as JSON or an example block gives them, and says clearly when one is of the wrong kind. */
public final class Values {
  private Values() {}

  public static long integer(Object value, Type.Int type) {
    if (value instanceof Boolean flag) {
      return flag ? 1 : 0;
    }
    if (value instanceof String name && type.names() != null) {
      long combined = 0;
      for (String part : type.names().flags() ? name.split("\\|") : new String[] {name}) {
        Names.Entry entry = type.names().named(part);
        if (entry == null) {
          throw new PacketException(type.names().name() + " has no '" + part + "'; "
              + Spelling.advice(
                  part, type.names().entries().stream().map(Names.Entry::name).toList()));
        }
        combined |= entry.value();
      }
      return combined;
    }
    BigInteger number;
    if (value instanceof BigInteger big) {
      number = big;
    } else if (value instanceof Number plain
        && Math.rint(plain.doubleValue()) == plain.doubleValue()
        && (value instanceof Long || Math.abs(plain.doubleValue()) < 1e15)) {
      number = BigInteger.valueOf(plain.longValue());
    } else {
      throw wrongKind(value, "a whole number");
    }
    if (type.unsigned64()
        ? number.signum() < 0 || number.bitLength() > 64
        : number.bitLength() > 63) {
      throw new PacketException(number + " does not fit the field");
    }
    return number.longValue();
  }

  /** The IEEE bits of a number, or of the words NaN, Infinity and -Infinity. */
  static long realBits(Object value, Type.Real type) {
    if (!(value instanceof Number) && !List.of("NaN", "Infinity", "-Infinity").contains(value)) {
      throw wrongKind(value, "a number");
    }
    // Through text, so that a decimal is rounded to a float once and not twice.
    String text = value.toString();
    double number = type.bits() == 32 ? Float.parseFloat(text) : Double.parseDouble(text);
    if (Double.isInfinite(number) && !text.endsWith("Infinity")) {
      throw new PacketException(text + " does not fit f" + type.bits());
    }
    return type.bits() == 32
        ? Float.floatToIntBits((float) number) & 0xFFFF_FFFFL
        : Double.doubleToLongBits(number);
  }

  /** The bytes of a text or bytes field, with no length or terminator. */
  static byte[] content(Object value, Type type) {
    if (value instanceof byte[] bytes && type instanceof Type.Blob) {
      return bytes;
    }
    if (!(value instanceof String text)) {
      throw wrongKind(value, type instanceof Type.Text ? "text" : "hex text");
    }
    if (type instanceof Type.Text textType) {
      return textType.codec().encode(text);
    }
    try {
      return HexFormat.of().parseHex(text);
    } catch (IllegalArgumentException e) {
      throw wrongKind(value, "pairs of hex digits");
    }
  }

  /** Zero, or empty. */
  static Object blank(Shape shape) {
    int count = StructPlan.sizeOf(shape) instanceof Size.Fixed fixed ? fixed.count() : 0;
    if (shape instanceof Shape.Array array) {
      return Collections.nCopies(count, blank(array.element()));
    }
    if (shape instanceof Shape.Text || shape instanceof Shape.Blob) {
      return shape instanceof Shape.Text ? "" : new byte[count];
    }
    return shape.type() instanceof Type.Struct ? Map.of() : (Object) 0L;
  }

  static List<?> list(Object value) {
    if (value instanceof List<?> list) {
      return list;
    }
    throw wrongKind(value, "an array");
  }

  static Map<?, ?> map(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map;
    }
    throw wrongKind(value, "an object");
  }

  private static PacketException wrongKind(Object value, String wanted) {
    String shown = value instanceof String text ? '"' + text + '"' : value.toString();
    return new PacketException("needs " + wanted + ", not "
        + (shown.length() > 40 ? shown.substring(0, 40) + "…" : shown));
  }

  /** Whether a value is the one that was decoded. Counts may be left out of it if asked. */
  public static boolean agree(@Nullable Object value, @Nullable Node node, boolean countsOptional) {
    if (node == null || value == null) {
      return node == null && value == null;
    }
    if (node.type() instanceof Type.Int type) {
      return integer(value, type) == node.number();
    }
    if (node.type() instanceof Type.Real type) {
      return realBits(value, type) == realBits(node.value(), type);
    }
    List<Node> children = node.children();
    if (node.type() instanceof Type.Array) {
      List<?> list = list(value);
      return list.size() == children.size()
          && IntStream.range(0, list.size())
              .allMatch(i -> agree(list.get(i), children.get(i), countsOptional));
    }
    if (node.type() instanceof Type.Struct) {
      Map<?, ?> map = map(value);
      return map.keySet().stream().allMatch(key -> node.child(key.toString()) != null)
          && children.stream()
              .allMatch(child -> child.field() == null
                  || countsOptional && child.field().counts()
                  || agree(map.get(child.name()), child, countsOptional));
    }
    return node.value().equals(value);
  }

  /** How many fields are missing, extra, or other than those that were decoded. */
  public static int differences(Map<?, ?> values, Node struct) {
    int count = (int) values.keySet().stream()
        .filter(key -> struct.child(key.toString()) == null)
        .count();
    for (Node child : struct.children()) {
      count += child.field() == null ? 0 : differences(values.get(child.name()), child);
    }
    return count;
  }

  private static int differences(@Nullable Object value, Node node) {
    if (value instanceof Map<?, ?> map && node.type() instanceof Type.Struct) {
      return differences(map, node);
    }
    List<Node> entries = node.children();
    if (value instanceof List<?> list && node.type() instanceof Type.Array) {
      return Math.abs(list.size() - entries.size())
          + IntStream.range(0, Math.min(list.size(), entries.size()))
              .map(i -> differences((Object) list.get(i), entries.get(i)))
              .sum();
    }
    try {
      return agree(value, node, false) ? 0 : 1;
    } catch (PacketException wrongKind) {
      return 1;
    }
  }
}
