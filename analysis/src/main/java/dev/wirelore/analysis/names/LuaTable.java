package dev.wirelore.analysis.names;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.core.InputException;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads {@code return { [1] = {en="Cure", …}, [2] = "Fire" }}, as Windower's resources have it. It
 * knows only literals, so nothing in the file can run.
 */
final class LuaTable {
  /** The best first. */
  private static final List<String> NAME_KEYS = List.of("en", "english", "name");

  private static final Pattern LONG_COMMENT = Pattern.compile("--\\[(=*)\\[");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:(\\d{1,3})|x(\\p{XDigit}{2})|(.))");

  private final String text;
  private final Rows rows;
  private int at;
  private long line = 1;
  private String token = "";

  private LuaTable(String text, Rows rows) {
    this.text = text;
    this.rows = rows;
  }

  static void read(String text, Rows rows) {
    new LuaTable(text.replace("\r\n", "\n").replace('\r', '\n'), rows).table();
  }

  private void table() {
    next();
    expect("return");
    expect("{");
    while (!token.equals("}")) {
      expect("[");
      long start = line;
      String id = next();
      expect("]");
      expect("=");
      rows.add(start, id, token.equals("{") ? nameAmongFields() : string());
      endOfEntry();
    }
  }

  private String nameAmongFields() {
    expect("{");
    String name = "";
    int best = NAME_KEYS.size();
    while (!token.equals("}")) {
      int rank = NAME_KEYS.indexOf(next());
      expect("=");
      if (rank >= 0 && rank < best) {
        best = rank;
        name = string();
      } else {
        skipValue();
      }
      endOfEntry();
    }
    next();
    return name;
  }

  private void skipValue() {
    int depth = 0;
    do {
      if (token.isEmpty()) {
        throw unexpected("}");
      }
      depth += token.equals("{") ? 1 : token.equals("}") ? -1 : 0;
      next();
    } while (depth > 0);
  }

  private void endOfEntry() {
    if (token.equals(",") || token.equals(";")) {
      next();
    } else if (!token.equals("}")) {
      throw unexpected(", or }");
    }
  }

  private String string() {
    if (!token.startsWith("\"") && !token.startsWith("'")) {
      throw unexpected("a name in quotes");
    }
    String body = token.substring(1, token.length() - 1);
    var bytes = new ByteArrayOutputStream();
    Matcher escape = ESCAPE.matcher(body);
    int plain = 0;
    for (; escape.find(); plain = escape.end()) {
      bytes.writeBytes(body.substring(plain, escape.start()).getBytes(UTF_8));
      bytes.write(escaped(escape));
    }
    bytes.writeBytes(body.substring(plain).getBytes(UTF_8));
    next();
    return bytes.toString(UTF_8);
  }

  private int escaped(Matcher escape) {
    if (escape.group(2) != null) {
      return Integer.parseInt(escape.group(2), 16);
    }
    int simple = "\\\"'nrt".indexOf(escape.group().charAt(1));
    if (simple >= 0) {
      return "\\\"'\n\r\t".charAt(simple);
    }
    if (escape.group(1) == null || Integer.parseInt(escape.group(1)) > 0xFF) {
      throw rows.mistake(line, "unknown escape " + Rows.shown(escape.group()));
    }
    return Integer.parseInt(escape.group(1));
  }

  private void expect(String wanted) {
    if (!token.equals(wanted)) {
      throw unexpected(wanted);
    }
    next();
  }

  private InputException unexpected(String wanted) {
    return rows.mistake(
        line,
        "expected " + wanted + " but found "
            + (token.isEmpty() ? "the end of the file" : Rows.shown(token))
            + "; Lua is read as data, in the form return { [1] = {en=\"Name\"} }");
  }

  /** Moves on, and returns the token that it leaves. At the end the token is empty. */
  private String next() {
    String left = token;
    skipBlanks();
    int start = at;
    if (at < text.length()) {
      char first = text.charAt(at++);
      if (first == '"' || first == '\'') {
        skipString(first);
      }
      while (isWord(first) && at < text.length() && isWord(text.charAt(at))) {
        at++;
      }
    }
    token = text.substring(start, at);
    return left;
  }

  private static boolean isWord(char c) {
    return Character.isLetterOrDigit(c) || "_.+-".indexOf(c) >= 0;
  }

  private void skipString(char quote) {
    while (at < text.length() && text.charAt(at) != '\n') {
      char c = text.charAt(at);
      at += c == '\\' ? 2 : 1;
      if (c == quote) {
        return;
      }
    }
    throw rows.mistake(line, "a string is not closed");
  }

  private void skipBlanks() {
    while (at < text.length()) {
      int end = at + 1;
      if (text.startsWith("--", at)) {
        Matcher opening = LONG_COMMENT.matcher(text).region(at, text.length());
        String closing = opening.lookingAt() ? "]" + opening.group(1) + "]" : "\n";
        int found = text.indexOf(closing, at);
        end = found < 0 ? text.length() : found + closing.length();
      } else if (!Character.isWhitespace(text.charAt(at))) {
        return;
      }
      for (; at < end; at++) {
        line += text.charAt(at) == '\n' ? 1 : 0;
      }
    }
  }
}
