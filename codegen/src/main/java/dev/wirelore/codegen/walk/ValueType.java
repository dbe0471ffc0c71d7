package dev.wirelore.codegen.walk;

import dev.wirelore.core.layout.Names;
import dev.wirelore.core.layout.Type;

/** What holds a value in a program. Shapes that differ only on the wire have the same one. */
public sealed interface ValueType {
  enum Plain implements ValueType {
    BOOLEAN,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    TEXT,
    BYTES
  }

  record Enumeration(Names names) implements ValueType {}

  record ListOf(ValueType element) implements ValueType {}

  record RecordOf(Struct struct) implements ValueType {}

  static ValueType of(Type.Int type) {
    return type.names() != null ? new Enumeration(type.names()) : primitive(type);
  }

  /** An enum comes as its number. */
  static Plain primitive(Type.Int type) {
    boolean fitsInt = type.coding() == Type.Coding.VL64
        || type.coding() == Type.Coding.B64
        || type.bits() != Type.VARIES && type.bits() <= (type.signed() ? 32 : 31);
    return type.bool() ? Plain.BOOLEAN : fitsInt ? Plain.INT : Plain.LONG;
  }
}
