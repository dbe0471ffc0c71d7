package dev.wirelore.codegen.csharp;

import dev.wirelore.codegen.walk.Component;
import dev.wirelore.codegen.walk.Struct;
import dev.wirelore.codegen.walk.ValueType;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.layout.Type;
import java.util.List;

/**
 * A value's type in C#, which has a type for each width and sign.
 *
 * @param integer the type of its whole numbers, inside all its lists
 */
record Held(ValueType type, String integer) {
  /** Wide enough for every field that goes into the component. */
  static Held of(Struct owner, Component component) {
    List<Step.Read> reads = owner.plan().reads().stream()
        .filter(read -> read.field().name().equals(component.field().name()))
        .filter(read -> read.shape().innermost() instanceof Shape.Number number
            && ValueType.of(number.type()).equals(innermost(component.type())))
        .toList();
    boolean signed = reads.stream().anyMatch(Held::isSigned);
    int bits = reads.stream()
        .mapToInt(read -> bits(number(read)) + (signed && !isSigned(read) ? 1 : 0))
        .max()
        .orElse(Long.SIZE);
    return new Held(component.type(), integer(bits, signed));
  }

  static Held of(Type.Int type) {
    return new Held(ValueType.of(type), integer(bits(type), isSigned(type)));
  }

  private static ValueType innermost(ValueType type) {
    return type instanceof ValueType.ListOf list ? innermost(list.element()) : type;
  }

  private static Type.Int number(Step.Read read) {
    return ((Shape.Number) read.shape().innermost()).type();
  }

  private static boolean isSigned(Step.Read read) {
    return isSigned(number(read));
  }

  private static boolean isSigned(Type.Int type) {
    return type.signed() || type.coding() == Type.Coding.B64;
  }

  private static int bits(Type.Int type) {
    return switch (type.coding()) {
      case BYTES, BITS -> type.bits();
      case VL64, B64 -> Integer.SIZE;
      case VARINT -> Long.SIZE;
    };
  }

  private static String integer(int bits, boolean signed) {
    if (bits <= Byte.SIZE) {
      return signed ? "sbyte" : "byte";
    }
    return (signed ? "" : "u")
        + (bits <= Short.SIZE ? "short" : bits <= Integer.SIZE ? "int" : "long");
  }

  Held element() {
    return new Held(((ValueType.ListOf) type).element(), integer);
  }

  boolean isInteger() {
    return type == ValueType.Plain.INT || type == ValueType.Plain.LONG;
  }

  boolean isReference() {
    return type == ValueType.Plain.TEXT || type instanceof ValueType.RecordOf;
  }
}
