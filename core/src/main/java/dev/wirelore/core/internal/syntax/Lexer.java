package dev.wirelore.core.internal.syntax;

import dev.wirelore.core.WireException;
import dev.wirelore.core.WireSource;
import java.util.HexFormat;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cuts a {@code .wire} file into tokens, one at a time. */
final class Lexer {
  private static final Set<String> PAIRS =
      Set.of("..", "==", "!=", "<=", ">=", "<<", ">>", "&&", "||");
  private static final String SYMBOLS = "{}[]():=,.@+-*/%&|^<>!;";
  private final WireSource source;
  private final String text;
  private char @Nullable [] characters;
  private int at;

  Lexer(WireSource source, int start) {
    this.source = source;
    this.text = source.text();
    this.at = start;
  }

  /** Goes on after the brace that closes this one, and makes no tokens of what lies between. */
  void skipBlock(Token opening) {
    // This runs before the compiler has, and the interpreter is far quicker with an array.
    char[] all = characters == null ? text.toCharArray() : characters;
    characters = all;
    int depth = 0;
    for (int i = opening.start(); i < all.length; i++) {
      char c = all[i];
      if (c == '"') {
        for (i++; i < all.length && all[i] != '"'; i++) {
          i += all[i] == '\\' ? 1 : 0;
        }
      } else if (c == '/' && i + 1 < all.length && all[i + 1] == '/') {
        while (i < all.length && all[i] != '\n' && all[i] != '\r') {
          i++;
        }
      } else if (c == '{') {
        depth++;
      } else if (c == '}' && --depth == 0) {
        at = i + 1;
        return;
      }
    }
    throw opening.error("this '{' is never closed", "add '}'");
  }

  Token next() {
    boolean firstOnLine = at == 0;
    String doc = "";
    while (at < text.length()) {
      char c = text.charAt(at);
      if (c == '\n' || c == '\r') {
        firstOnLine = true;
        at++;
      } else if (c == ' ' || c == '\t' || c > 0x7F && (c == '\uFEFF' || Character.isSpaceChar(c))) {
        at++;
      } else if (c == '/' && peek(1) == '/') {
        int start = at;
        skipLine();
        // A comment after code on its line must not describe whatever comes next.
        if (firstOnLine && text.startsWith("///", start)) {
          String line = text.substring(start + 3, at).strip();
          doc = doc.isEmpty() ? line : (doc + " " + line).strip();
        }
      } else {
        break;
      }
    }
    int start = at;
    Token.Kind kind = scan();
    return new Token(
        kind,
        kind == Token.Kind.STRING ? unescape(start) : text.substring(start, at),
        source,
        start,
        at,
        firstOnLine,
        doc);
  }

  private void skipLine() {
    for (; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == '\n' || c == '\r') {
        return;
      }
    }
  }

  private char peek(int ahead) {
    return at + ahead < text.length() ? text.charAt(at + ahead) : 0;
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isWordPart(char c) {
    return c == '_' || isDigit(c) || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z';
  }

  private Token.Kind scan() {
    if (at == text.length()) {
      return Token.Kind.END;
    }
    char first = peek(0);
    if (isWordPart(first)) {
      for (char c = first;
          isWordPart(c) || c == '.' && isDigit(first) && isDigit(peek(1));
          c = peek(0)) {
        at++;
      }
      return isDigit(first) ? Token.Kind.NUMBER : Token.Kind.NAME;
    }
    if (first == '"') {
      int start = at++;
      for (; peek(0) != '"'; at += peek(0) == '\\' ? 2 : 1) {
        if (at >= text.length() || peek(0) == '\n') {
          throw new WireException(
              source, start, 1, "this string never ends", "close it with \" on the same line");
        }
      }
      at++;
      return Token.Kind.STRING;
    }
    if (SYMBOLS.indexOf(first) < 0) {
      String advice = first == '\uFFFD' || first == 0
          ? "save the file as UTF-8"
          : first == '#'
              ? "comments start with //"
              : "names are ASCII letters, digits and _; strings take plain double quotes";
      throw new WireException(
          source, at, 1, "unexpected character U+%04X".formatted((int) first), advice);
    }
    at += at + 1 < text.length() && PAIRS.contains(text.substring(at, at + 2)) ? 2 : 1;
    return Token.Kind.SYMBOL;
  }

  private String unescape(int quote) {
    var value = new StringBuilder();
    for (int i = quote + 1; i < at - 1; i++) {
      char c = text.charAt(i);
      if (c != '\\') {
        value.append(c);
        continue;
      }
      char escape = text.charAt(++i);
      int simple = "nrt0\\\"".indexOf(escape);
      if (simple >= 0) {
        value.append("\n\r\t\0\\\"".charAt(simple));
      } else if (escape == 'x'
          && i + 2 < at
          && HexFormat.isHexDigit(text.charAt(i + 1))
          && HexFormat.isHexDigit(text.charAt(i + 2))) {
        value.append((char) HexFormat.fromHexDigits(text, i + 1, i + 3));
        i += 2;
      } else {
        throw new WireException(
            source, i - 1, 2, "unknown escape", "use \\n, \\r, \\t, \\0, \\\\, \\\" or \\xNN");
      }
    }
    return value.toString();
  }
}
