package dev.wirelore.core.internal.syntax;

import dev.wirelore.core.WireSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One file parsed anew, with where each of its parts is written, so that they can be copied or changed. */
public final class Places {
  private final IdentityHashMap<Object, Place> parts = new IdentityHashMap<>();
  private final Map<Integer, Place> declarations = new HashMap<>();
  private final Syntax.WireFile file;

  /** From one token to another, both included. */
  public record Place(Token first, Token last) {
    public int start() {
      return first.start();
    }

    public int end() {
      return last.end();
    }

    public String text() {
      return first.source().text().substring(start(), end());
    }

    /** The lines of comment right above it. */
    public String comment() {
      List<String> above =
          (first.source().text().substring(0, start()) + ".").lines().toList();
      int end = above.size() - 1;
      int from = end;
      while (first.firstOnLine() && from > 0 && above.get(from - 1).strip().startsWith("//")) {
        from--;
      }
      return from == end ? "" : String.join("\n", above.subList(from, end)) + "\n";
    }

    public List<Token> tokens() {
      var lexer = new Lexer(first.source(), start());
      var tokens = new ArrayList<Token>();
      for (Token next = lexer.next(); next.start() < end(); next = lexer.next()) {
        tokens.add(next);
      }
      return tokens;
    }
  }

  public Places(WireSource source) {
    file = Parser.parse(source, this);
  }

  void add(Object part, Token first, Token last) {
    if (part instanceof Token name) {
      declarations.put(name.start(), new Place(first, last));
    } else {
      parts.put(part, new Place(first, last));
    }
  }

  /** The whole declaration of that name. A frame goes by its keyword. */
  public Place declaration(Token name) {
    return Objects.requireNonNull(declarations.get(name.start()));
  }

  /** The protocol block with its braces, or null. */
  public @Nullable Place settings() {
    return declarations.get(file.protocol().start());
  }

  /** For an item of a body, a message's scope or a field's versions, as this parse has them. */
  public @Nullable Place of(Object part) {
    return parts.get(part);
  }

  /** The same message as this parse has it. */
  public Syntax.Message own(Syntax.Message message) {
    return file.messages().stream()
        .filter(each -> each.name().start() == message.name().start())
        .findAny()
        .orElseThrow();
  }

  /** The same struct as this parse has it. */
  public Syntax.Struct own(Syntax.Struct struct) {
    return (Syntax.Struct) file.types().stream()
        .filter(each -> each.name().start() == struct.name().start())
        .findAny()
        .orElseThrow();
  }

  /** The line of a token, from 1. */
  public static int line(Token token) {
    return (int)
        (token.source().text().substring(0, token.start()) + ".").lines().count();
  }
}
