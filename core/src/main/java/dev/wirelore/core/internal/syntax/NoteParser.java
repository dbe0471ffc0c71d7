package dev.wirelore.core.internal.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the lines that say what values mean, and the tables of names that they use. */
final class NoteParser {
  static final List<String> KEYWORDS = List.of("label", "also", "sent", "entity");

  private final Tokens tokens;
  private final BodyParser bodies;

  NoteParser(Tokens tokens, BodyParser bodies) {
    this.tokens = tokens;
    this.bodies = bodies;
  }

  Note note(Token keyword) {
    return switch (keyword.text()) {
      case "label" -> {
        Syntax.Term subject = term();
        tokens.expect("in");
        yield label(subject);
      }
      case "also" -> also(keyword);
      case "sent" -> sent(keyword);
      default -> entity(keyword);
    };
  }

  /** What follows {@code in}. */
  Note.Label label(Syntax.Term subject) {
    Token table = tokens.expect(Token.Kind.NAME, "a table's name");
    return new Note.Label(table, subject, table, when());
  }

  static Syntax.Term named(Token name) {
    return new Syntax.Term(name, "", List.of());
  }

  private Syntax.Term term() {
    return bodies.condition().term();
  }

  private Syntax.@Nullable Term when() {
    return tokens.acceptOnLine("when") ? term() : null;
  }

  private Note also(Token keyword) {
    Token name = tokens.expect(Token.Kind.NAME, "a name");
    Syntax.TypeRef type = tokens.accept(":") ? bodies.type() : null;
    tokens.expect("=");
    Syntax.Term value = term();
    return new Note.Also(name, keyword.doc(), type, value, table(), when());
  }

  private @Nullable Token table() {
    return tokens.acceptOnLine("in") ? tokens.expect(Token.Kind.NAME, "a table's name") : null;
  }

  private Note sent(Token keyword) {
    var fields = new ArrayList<Token>();
    do {
      fields.add(tokens.expect(Token.Kind.NAME, "a field's name"));
    } while (tokens.accept(","));
    tokens.expect("when");
    return new Note.Sent(keyword, fields, term());
  }

  private Note entity(Token keyword) {
    tokens.expect("{");
    List<Optional<Note.Attribute>> items = tokens.list("}", () -> {
      if (tokens.accept("..")) {
        return Optional.empty();
      }
      Token name = tokens.expect(Token.Kind.NAME, "a value's name");
      return Optional.of(
          new Note.Attribute(name, tokens.accept("=") ? term() : named(name), table()));
    });
    List<Note.Attribute> attributes = items.stream().flatMap(Optional::stream).toList();
    if (attributes.stream().noneMatch(attribute -> attribute.name().is("id"))) {
      throw keyword.error(
          "an entity needs an id", "write it like: entity { id = character, name, x, y }");
    }
    return new Note.Entity(keyword, attributes, attributes.size() < items.size(), when());
  }

  /** What follows a table's name. */
  Syntax.Table table(Token name) {
    var aliases = new ArrayList<String>();
    for (boolean more = tokens.accept("aka"); more; more = tokens.accept(",")) {
      aliases.add(tokens.expect(Token.Kind.STRING, "a name in quotes").text());
    }
    if (!tokens.peek().is("{")) {
      return new Syntax.Table(name, aliases, List.of());
    }
    return new Syntax.Table(
        name,
        aliases,
        tokens.skimming()
            ? new DeferredBlock<>(
                tokens.skipBlock(), later -> new NoteParser(later, new BodyParser(later)).rows())
            : rows());
  }

  private List<Syntax.Row> rows() {
    var rows = new ArrayList<Syntax.Row>();
    tokens.expect("{");
    tokens.list("}", () -> {
      var ranges = new ArrayList<long[]>();
      do {
        long first = bodies.signedNumber();
        ranges.add(new long[] {first, tokens.accept("..") ? bodies.signedNumber() : first});
      } while (tokens.accept(","));
      tokens.expect("=");
      String text = tokens.expect(Token.Kind.STRING, "a name in quotes").text();
      ranges.forEach(range -> rows.add(new Syntax.Row(range[0], range[1], text)));
      return text;
    });
    return rows;
  }
}
