package dev.wirelore.scout;

/** The kinds of value that a body of self-delimiting fields is made of. */
enum Token {
  VL64("vl64", "vl64"),
  /** Ends with a terminator. */
  STRING("string", "string"),
  /** Starts with a B64 count. */
  B64_STRING("lstring", "string"),
  B64("b64", "b64"),
  FLAG("flag", "bool(b64(1))"),
  /** Runs to the end of the body. */
  TEXT("text", "text(..)"),
  INT("int", "i32be"),
  SHORT("short", "i16be"),
  DOUBLE("double", "f64be"),
  BYTE("byte", "u8"),
  BOOL("bool", "bool(u8)"),
  /** Starts with a 16-bit count. */
  SHORT_STRING("string", "string");

  final String label;
  final String wireType;

  Token(String label, String wireType) {
    this.label = label;
    this.wireType = wireType;
  }

  boolean canCount() {
    return this == VL64 || this == INT;
  }
}
