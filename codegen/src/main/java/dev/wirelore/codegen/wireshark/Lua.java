package dev.wirelore.codegen.wireshark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The generated part of a script, and Lua's literals. */
final class Lua {
  private static final long EXACT = 1L << 53;

  private final StringBuilder text = new StringBuilder();
  private int parts;

  void line(String statement) {
    text.append(statement).append('\n');
  }

  /** Gives a value a statement of its own and returns its name, since Lua refuses source that is nested 200 deep. */
  String part(String value) {
    String name = "parts[" + ++parts + "]";
    line(name + " = " + value);
    return name;
  }

  String text() {
    return text.toString();
  }

  static String table(Stream<String> entries) {
    return entries.collect(Collectors.joining(",", "{", "}"));
  }

  static boolean isExact(long value) {
    return -EXACT < value && value < EXACT;
  }

  /** In the one form that numbers.lua gives this value. */
  static String number(long value) {
    return isExact(value)
        ? Long.toString(value)
        : "Int64.new(" + (value & 0xFFFF_FFFFL) + "," + (value >>> 32) + ")";
  }

  /** The start of a table's entry that {@code table_key} finds. */
  static String key(long value) {
    return "[" + (isExact(value) ? Long.toString(value) : quote(Long.toString(value))) + "]=";
  }

  /** An entry to add to a table, or nothing where it would be false. */
  static String flag(String name, boolean set) {
    return set ? "," + name + "=true" : "";
  }

  static String quote(String text) {
    return quote(text.getBytes(UTF_8));
  }

  static String quote(byte[] bytes) {
    var quoted = new StringBuilder("\"");
    for (byte each : bytes) {
      boolean plain = each >= ' ' && each < 127 && each != '"' && each != '\\';
      quoted.append(
          plain ? Character.toString(each) : String.format(Locale.ROOT, "\\%03d", each & 0xFF));
    }
    return quoted.append('"').toString();
  }
}
