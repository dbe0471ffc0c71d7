package dev.wirelore.core;

import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One decoded value and the bits that it came from. Structs and arrays have children. */
public final class Node {
  private final String name;
  private final @Nullable Field field;
  private final Type type;
  private final int start;
  private final int inner;
  private int end;
  private int innerEnd;
  private @Nullable Object scalar;
  private final List<Node> children;

  Node(String name, @Nullable Field field, Type type, int start, int inner) {
    this.name = name;
    this.field = field;
    this.type = type;
    this.start = start;
    this.inner = inner;
    this.children =
        type instanceof Type.Struct || type instanceof Type.Array ? new ArrayList<>() : List.of();
  }

  void close(@Nullable Object value, int valueEnd, int fieldEnd) {
    scalar = value;
    innerEnd = valueEnd;
    end = fieldEnd;
  }

  void add(Node child) {
    children.add(child);
  }

  /** The field's name. An array's entries have the array's name. */
  public String name() {
    return name;
  }

  /** Null for the whole body, and for a derived value, which is not on the wire. */
  public @Nullable Field field() {
    return field;
  }

  public Type type() {
    return type;
  }

  /** The first bit, from the start of the packet. */
  public int start() {
    return start;
  }

  /** The bit after the last. */
  public int end() {
    return end;
  }

  /** The first bit of the value itself, after any length or count. */
  public int valueStart() {
    return inner;
  }

  /** The bit after the value itself, before any terminator or filler. */
  public int valueEnd() {
    return innerEnd;
  }

  public List<Node> children() {
    return Collections.unmodifiableList(children);
  }

  public @Nullable Node child(String childName) {
    for (Node child : children) {
      if (child.name.equals(childName)) {
        return child;
      }
    }
    return null;
  }

  /** The bits of a whole number, boolean or enum. */
  public long number() {
    return (Long) Objects.requireNonNull(scalar);
  }

  /**
   * The value as JSON would hold it: a Long (BigInteger above that), Boolean, Float, Double, String
   * (hex for bytes), List or Map. Derived values are left out of a Map.
   */
  public Object value() {
    if (type instanceof Type.Array) {
      return children.stream().map(Node::value).toList();
    }
    if (type instanceof Type.Struct) {
      return fields();
    }
    if (type instanceof Type.Int integer) {
      long number = number();
      if (integer.bool() && number >>> 1 == 0) {
        return number == 1;
      }
      return integer.unsigned64() && number < 0
          ? new BigInteger(Long.toUnsignedString(number))
          : (Object) number;
    }
    return Objects.requireNonNull(scalar);
  }

  /** The values of a struct's fields, in a map that the caller may change. */
  public Map<String, Object> fields() {
    var fields = new LinkedHashMap<String, Object>();
    for (Node child : children) {
      if (child.field != null) {
        fields.put(child.name, child.value());
      }
    }
    return fields;
  }
}
