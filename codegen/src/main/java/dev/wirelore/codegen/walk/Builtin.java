package dev.wirelore.codegen.walk;

/** The operations that each language spells in its own way. A comment gives the operands where there are several. */
public enum Builtin {
  NOT,
  /** Condition, value if it holds, value otherwise. */
  CHOOSE,
  /** Whether a component that may be absent is there. */
  IS_PRESENT,
  /** Condition, and the error's text if it fails. */
  REQUIRE,
  TO_INT,
  TO_LONG,
  ENUM_VALUE,
  /** Two numbers. */
  MIN,
  POPCOUNT,
  /** Number, width in bits. */
  SIGN_EXTEND,
  /** Number, distance, width in bits. */
  ROTATE_LEFT,
  FLOAT_OF_BITS,
  DOUBLE_OF_BITS,
  BITS_OF_FLOAT,
  BITS_OF_DOUBLE,
  /** The number by which a condition compares a text's bytes. */
  TEXT_KEY,
  /** A byte array of this many zeros. */
  ZEROS,
  BYTE_COUNT,
  /** From a byte array to the immutable value that a record holds. */
  BLOB_OF_BYTES,
  BYTES_OF_BLOB,
  NEW_WRITER,
  EMPTY_LIST,
  /** Count, entry. */
  COPIES,
  LIST_SIZE,
  /** List, entry. */
  LIST_ADD,
  /** List, index, and the list's name for the error if it has no such entry. */
  LIST_ENTRY,
  /** List, and a function from an entry to a number. */
  LIST_SUM,
  /** Index and name, as for {@link #LIST_ENTRY}, of a list that is absent. It counts as a number, and always fails. */
  NO_ENTRY;

  public Code of(Object... operands) {
    return new Code.Apply(this, Code.all(operands));
  }
}
