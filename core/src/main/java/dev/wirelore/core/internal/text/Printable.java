package dev.wirelore.core.internal.text;

import dev.wirelore.core.Node;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import java.util.HexFormat;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Makes text from packets and files safe to show: it must not steer a terminal or reorder a line. */
public final class Printable {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private Printable() {}

  public static boolean isControl(int c) {
    return Character.isISOControl(c) || c >= 0x2028 && c <= 0x202E || c >= 0x2066 && c <= 0x2069;
  }

  public static String escape(String text) {
    int clean = 0;
    while (clean < text.length() && !isControl(text.charAt(clean))) {
      clean++;
    }
    if (clean == text.length()) {
      return text;
    }
    var safe = new StringBuilder(text.length() + 8).append(text, 0, clean);
    for (int i = clean; i < text.length(); i++) {
      char c = text.charAt(i);
      int simple = "\n\r\t".indexOf(c);
      if (simple >= 0) {
        safe.append('\\').append("nrt".charAt(simple));
      } else if (isControl(c)) {
        safe.append(c < 256 ? "\\x" + HEX.toHexDigits((byte) c) : "\\u" + HEX.toHexDigits(c));
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }

  public static String quote(String text) {
    return '"' + escape(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
  }

  /** A scalar as people read it: text in quotes, an enum with its name, a secret hidden if it was masked. */
  public static String value(Node node, boolean masked) {
    Field field = node.field();
    if (masked && field != null && field.mark() == Field.Mark.SECRET) {
      return "(masked)";
    }
    if (node.type() instanceof Type.Int type && type.names() != null) {
      String name = type.names().describe(node.number());
      return (type.names().flags() ? "0x" + Long.toHexString(node.number()) : node.value())
          + (name == null ? "" : " (" + name + ")");
    }
    return node.type() instanceof Type.Text
        ? quote(node.value().toString())
        : node.value().toString();
  }

  /** Any node on one line. False bits are left out, as most of them are. */
  public static String inline(Node node, boolean masked) {
    if (node.type() instanceof Type.Array) {
      return node.children().stream()
          .map(child -> inline(child, masked))
          .collect(Collectors.joining(", ", "[", "]"));
    }
    if (!(node.type() instanceof Type.Struct)) {
      return value(node, masked);
    }
    var members = new StringJoiner(", ", "{", "}");
    for (Node child : node.children()) {
      if (!(child.type() instanceof Type.Int type && type.bool() && type.bits() == 1)) {
        members.add(child.name() + ": " + inline(child, masked));
      } else if (child.number() != 0) {
        members.add(child.name());
      }
    }
    return members.toString();
  }
}
