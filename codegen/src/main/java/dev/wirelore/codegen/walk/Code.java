package dev.wirelore.codegen.walk;

import dev.wirelore.core.layout.Names;
import dev.wirelore.core.layout.Type;
import java.util.Arrays;
import java.util.List;

/** An expression of generated code, in no language yet. */
public sealed interface Code {
  /** A Boolean, Integer, Long, Float, Double or String. */
  record Literal(Object value) implements Code {}

  /** A local variable, a parameter, or a component of the record in hand. */
  record Local(String name) implements Code {}

  /** A method of the reader, the writer, a text code, the context or a struct. */
  record Call(Code target, String method, List<Code> arguments) implements Code {}

  record Apply(Builtin function, List<Code> operands) implements Code {}

  /** With one of C's operators. */
  record Infix(Code left, String operator, Code right) implements Code {}

  record Lambda(Local parameter, Code body) implements Code {}

  record ByteConstant(byte[] bytes) implements Code {}

  /** The text code of this name. */
  record TextCode(String charset) implements Code {}

  /** The values that an enum names, sorted. */
  record NamedValues(Names names) implements Code {}

  record EnumOf(Names names, Code number) implements Code {}

  record Absent(ValueType type) implements Code {}

  record NewList(ValueType element, Code capacity) implements Code {}

  record NewRecord(Struct struct, List<Code> components) implements Code {}

  record ReadRecord(Struct struct, List<Code> arguments) implements Code {}

  record ComponentOf(Code struct, Component component) implements Code {}

  /** Each is an expression or the value of a literal. */
  static List<Code> all(Object... operands) {
    return Arrays.stream(operands).map(Code::of).toList();
  }

  static Code of(Object operand) {
    return operand instanceof Code code ? code : new Literal(operand);
  }

  default Code call(String method, Object... arguments) {
    return new Call(this, method, all(arguments));
  }

  default Code infix(String operator, Object right) {
    return new Infix(this, operator, of(right));
  }

  /** This number as a value of the type. */
  default Code as(ValueType type) {
    if (type instanceof ValueType.Enumeration enumeration) {
      return new EnumOf(enumeration.names(), this);
    }
    return type == ValueType.Plain.BOOLEAN
        ? infix("!=", 0)
        : type == ValueType.Plain.INT ? Builtin.TO_INT.of(this) : this;
  }

  /** This value of the type as a 64-bit number. */
  default Code number(ValueType type) {
    if (type instanceof ValueType.Enumeration) {
      return Builtin.ENUM_VALUE.of(this);
    }
    return type == ValueType.Plain.BOOLEAN
        ? Builtin.CHOOSE.of(this, 1L, 0L)
        : Builtin.TO_LONG.of(this);
  }

  /** These bits as a floating-point number. */
  default Code real(Type.Real type) {
    return (type.bits() == 32 ? Builtin.FLOAT_OF_BITS : Builtin.DOUBLE_OF_BITS).of(this);
  }
}
