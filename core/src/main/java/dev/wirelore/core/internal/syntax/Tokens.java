package dev.wirelore.core.internal.syntax;

import dev.wirelore.core.WireException;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.internal.limits.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A cursor over tokens with one of look-ahead, shared by the parsers. */
final class Tokens {
  private final Lexer lexer;
  private final boolean skimming;
  private Token previous;
  private Token current;
  private Token following;
  private int depth;
  private @Nullable Places places;

  /** While {@code skimming}, blocks are stepped over, and parsed only if they are used. */
  Tokens(WireSource source, int start, boolean skimming) {
    this.skimming = skimming;
    lexer = new Lexer(source, start);
    current = lexer.next();
    previous = current;
    following = lexer.next();
  }

  Tokens recording(Places into) {
    places = into;
    return this;
  }

  /** Notes that a part was written from a token to the last one taken. */
  <T> T placed(Token first, T part) {
    if (places != null) {
      places.add(part, first, previous);
    }
    return part;
  }

  boolean skimming() {
    return skimming;
  }

  /** Steps over the block that opens here, and returns its opening brace. */
  Token skipBlock() {
    if (!current.is("{")) {
      throw expected("'{'", "");
    }
    lexer.skipBlock(current);
    following = lexer.next();
    return next();
  }

  Token peek() {
    return current;
  }

  Token second() {
    return following;
  }

  Token previous() {
    return previous;
  }

  Token next() {
    previous = current;
    current = following;
    following = lexer.next();
    return previous;
  }

  boolean at(Token.Kind kind) {
    return current.kind() == kind;
  }

  boolean accept(String word) {
    boolean found = current.is(word);
    if (found) {
      next();
    }
    return found;
  }

  /** Accepts a word that carries on the present line and is not the name of the next field. */
  boolean acceptOnLine(String word) {
    return !current.firstOnLine() && !following.is(":") && accept(word);
  }

  Token expect(String word) {
    if (!current.is(word)) {
      throw expected("'" + word + "'", "");
    }
    return next();
  }

  Token expect(Token.Kind kind, String what) {
    if (!at(kind)) {
      throw expected(what, "");
    }
    return next();
  }

  WireException expected(String what, String advice) {
    String found = at(Token.Kind.END) ? "the end of the file" : "'" + current.text() + "'";
    return (at(Token.Kind.END) ? previous : current)
        .error(
            "expected " + what + ", found " + found,
            advice.isEmpty()
                ? "write " + what + (at(Token.Kind.END) ? " after this" : " here")
                : advice);
  }

  /** Items up to a closing symbol. Commas and semicolons between them are optional. */
  <T> List<T> list(String closing, Supplier<T> item) {
    Token opening = previous;
    var items = new ArrayList<T>();
    while (!accept(closing)) {
      if (at(Token.Kind.END)) {
        throw opening.error(
            "this '" + opening.text() + "' is never closed", "add '" + closing + "'");
      }
      items.add(placed(current, nested(item)));
      if (!accept(",")) {
        accept(";");
      }
    }
    return items;
  }

  <T> T nested(Supplier<T> part) {
    checkDepth(++depth);
    T result = part.get();
    depth--;
    return result;
  }

  void checkDepth(int levels) {
    if (levels > Limits.WIRE_NESTING) {
      throw current.error(
          "nested more than " + Limits.WIRE_NESTING + " deep", "split it into smaller parts");
    }
  }

  /** The source text from a token to the last one taken. */
  String textSince(Token first) {
    return first.source().text().substring(first.start(), previous.end()).replaceAll("\\s+", " ");
  }
}
