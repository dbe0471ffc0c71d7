package dev.wirelore.core.internal.syntax;

import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.internal.text.Spelling;
import dev.wirelore.core.layout.Names;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the declarations of a {@code .wire} file. */
public final class Parser {
  private static final List<String> DECLARATIONS =
      List.of("message", "struct", "enum", "flags", "type", "example", "frame", "table");
  private static final List<String> SETTINGS = List.of(
      "endian",
      "charset",
      "codecs",
      "origin",
      "ids",
      "versions",
      "default",
      "messages",
      "padding",
      "build",
      "tcp",
      "udp",
      "bits",
      "var");
  private final Tokens tokens;
  private final BodyParser bodies;

  private Parser(Tokens tokens) {
    this.tokens = tokens;
    bodies = new BodyParser(tokens);
  }

  /** A file of former layouts is rarely needed, and comes back empty. */
  public static Syntax.WireFile parse(WireSource source) {
    return new Parser(new Tokens(source, 0, false)).file(false);
  }

  /**
   * For a game's own files, of which a run needs little: leaves out the examples, and parses each
   * body when it is first used. Only {@link #parse} finds every mistake.
   */
  public static Syntax.WireFile skim(WireSource source) {
    return new Parser(new Tokens(source, 0, true)).file(false);
  }

  static Syntax.WireFile parse(WireSource source, Places places) {
    return new Parser(new Tokens(source, 0, false).recording(places)).file(false);
  }

  public static Syntax.WireFile parseFormer(Syntax.WireFile unread) {
    return new Parser(new Tokens(unread.protocol().source(), 0, false)).file(true);
  }

  private Syntax.WireFile file(boolean evenIfFormer) {
    if (!tokens.accept("protocol")) {
      throw tokens.expected("'protocol'", "a file starts with a line such as: protocol mygame");
    }
    Token protocol = tokens.expect(Token.Kind.NAME, "the protocol's name");
    if (tokens.acceptOnLine("former") && !evenIfFormer) {
      return new Syntax.WireFile(
          protocol, true, List.of(), List.of(), List.of(), List.of(), List.of(), List.of(),
          List.of());
    }
    List<Syntax.Setting> settings = new ArrayList<>();
    var variables = new ArrayList<Syntax.Variable>();
    if (tokens.accept("{")) {
      Token opening = tokens.previous();
      tokens.list(
          "}", () -> tokens.accept("var") ? variables.add(variable()) : settings.add(setting()));
      tokens.placed(opening, protocol);
    }
    var file = new Syntax.WireFile(
        protocol,
        false,
        settings,
        new ArrayList<>(),
        new ArrayList<>(),
        new ArrayList<>(),
        variables,
        new ArrayList<>(),
        new ArrayList<>());
    while (!tokens.at(Token.Kind.END)) {
      Token keyword = tokens.next();
      if (keyword.kind() != Token.Kind.NAME || !DECLARATIONS.contains(keyword.text())) {
        throw keyword.error(
            "expected a declaration, found '" + keyword.text() + "'",
            Spelling.advice(keyword.text(), DECLARATIONS));
      }
      if (keyword.is("frame")) {
        file.frames()
            .add(new Syntax.Frame(
                keyword,
                keyword.doc(),
                scope(),
                tokens.accept("when") ? bodies.condition() : null,
                bodies.block()));
        tokens.placed(keyword, keyword);
        continue;
      }
      Token name = tokens.expect(Token.Kind.NAME, "a name");
      switch (keyword.text()) {
        case "message" -> file.messages().add(message(name, keyword.doc()));
        case "table" -> file.tables().add(new NoteParser(tokens, bodies).table(name));
        case "struct" ->
          file.types().add(new Syntax.Struct(name, scope(), keyword.doc(), bodies.block()));
        case "type" -> {
          Syntax.Scope scope = scope();
          tokens.expect("=");
          file.types().add(new Syntax.Alias(name, scope, bodies.type()));
        }
        case "example" -> {
          if (tokens.skimming()) {
            skipExample();
          } else {
            file.examples().add(example(name));
          }
        }
        default -> file.types().add(enumeration(name, keyword));
      }
      tokens.placed(keyword, name);
    }
    return file;
  }

  private Syntax.Variable variable() {
    Token name = tokens.expect(Token.Kind.NAME, "the variable's name");
    tokens.expect(":");
    Syntax.TypeRef type = bodies.type();
    if (!tokens.accept("=")) {
      throw tokens.expected("'='", "give its first value, as in: var playing: bool = false");
    }
    return new Syntax.Variable(name, type, bodies.condition().term());
  }

  private Syntax.Setting setting() {
    Token name = tokens.next();
    if (!SETTINGS.contains(name.text())) {
      throw name.error(
          "unknown setting '" + name.text() + "'", Spelling.advice(name.text(), SETTINGS));
    }
    var values = new ArrayList<Token>();
    while (!tokens.at(Token.Kind.END)
        && !tokens.peek().is("}")
        && !tokens.peek().is(";")
        && !tokens.peek().is("versions")
        && (values.isEmpty() || !startsSetting())
        && (!tokens.peek().firstOnLine() || tokens.previous().is(","))) {
      if (!tokens.accept(",")) {
        values.add(tokens.next());
      }
    }
    if (values.isEmpty()) {
      throw name.error("'" + name.text() + "' needs a value", "write it on the same line");
    }
    return new Syntax.Setting(
        name, values, tokens.acceptOnLine("versions") ? bodies.ranges() : List.of());
  }

  /** Whether another setting follows on the same line. A version may have a setting's name, but no value after it. */
  private boolean startsSetting() {
    return tokens.at(Token.Kind.NAME)
        && SETTINGS.contains(tokens.peek().text())
        && tokens.second().kind() != Token.Kind.SYMBOL
        && !tokens.second().firstOnLine();
  }

  private Syntax.Scope scope() {
    Sender sender = null;
    if (tokens.accept("from")) {
      Token side = tokens.next();
      if (side.is("client") || side.is("server")) {
        sender = Sender.named(side.text());
      } else if (!side.is("both")) {
        throw side.error(
            "unknown sender '" + side.text() + "'",
            Spelling.advice(side.text(), List.of("client", "server", "both")));
      }
    }
    return new Syntax.Scope(sender, tokens.accept("versions") ? bodies.ranges() : List.of());
  }

  private Syntax.Message message(Token name, String doc) {
    int id = tokens.accept("=")
        ? tokens.expect(Token.Kind.NUMBER, "the message's id").number(0, Integer.MAX_VALUE)
        : Packet.NO_ID;
    if (!tokens.peek().is("from")) {
      throw tokens.expected(
          "'from'", "say who sends it: message Name = 12 from client, server or both");
    }
    Syntax.Scope scope = tokens.placed(tokens.peek(), scope());
    String variant = null;
    var aliases = new ArrayList<String>();
    boolean mayEndEarly = false;
    List<Syntax.Range> checked = null;
    List<Syntax.Range> confirmed = null;
    Syntax.Condition when = null;
    var dialects = new ArrayList<String>();
    while (true) {
      if (tokens.accept("when")) {
        when = bodies.condition();
      } else if (tokens.accept("confirmed")) {
        tokens.expect("in");
        confirmed = bodies.ranges();
      } else if (tokens.accept("unconfirmed")) {
        confirmed = List.of();
      } else if (tokens.accept("dialect")) {
        do {
          dialects.add(tokens.expect(Token.Kind.NAME, "the dialect's name").text());
        } while (tokens.accept(","));
      } else if (tokens.accept("variant")) {
        variant = tokens.expect(Token.Kind.NAME, "the variant's name").text();
      } else if (tokens.accept("aka")) {
        do {
          aliases.add(tokens.expect(Token.Kind.STRING, "a name in quotes").text());
        } while (tokens.accept(","));
      } else if (tokens.accept("may")) {
        tokens.expect("end");
        tokens.expect("early");
        mayEndEarly = true;
      } else if (tokens.accept("checked")) {
        checked = tokens.accept("in") ? bodies.ranges() : List.of();
      } else {
        return new Syntax.Message(
            name,
            doc,
            id,
            scope,
            variant,
            aliases,
            mayEndEarly,
            checked,
            new Syntax.Provenance(confirmed, dialects),
            when,
            tokens.peek().is("{") ? bodies.block() : null);
      }
    }
  }

  private Syntax.Enumeration enumeration(Token name, Token keyword) {
    if (!tokens.accept(":")) {
      throw tokens.expected(
          "':'", "say how it is stored, as in: " + keyword.text() + " " + name.text() + " : u8");
    }
    Syntax.TypeRef base = bodies.plainType();
    Syntax.Scope scope = scope();
    List<Names.Entry> entries = tokens.skimming()
        ? new DeferredBlock<>(tokens.skipBlock(), later -> new Parser(later).entries())
        : entries();
    return new Syntax.Enumeration(
        name, scope, base, new Names(name.text(), keyword.doc(), keyword.is("flags"), entries));
  }

  private List<Names.Entry> entries() {
    tokens.expect("{");
    var seen = new HashSet<String>();
    return List.copyOf(tokens.list("}", () -> {
      Token entry = tokens.expect(Token.Kind.NAME, "the name of a value");
      if (!seen.add(entry.text())) {
        throw entry.error("'" + entry.text() + "' is listed twice", "rename one of them");
      }
      tokens.expect("=");
      return new Names.Entry(entry.text(), bodies.signedNumber(), entry.doc());
    }));
  }

  /** An example ends with the first string outside its braces. */
  private void skipExample() {
    while (!tokens.at(Token.Kind.STRING) && !tokens.at(Token.Kind.END)) {
      if (tokens.peek().is("{")) {
        tokens.skipBlock();
      } else {
        tokens.next();
      }
    }
    tokens.next();
  }

  private Syntax.Example example(Token message) {
    Syntax.Scope scope = scope();
    String variant = tokens.accept("variant")
        ? tokens.expect(Token.Kind.NAME, "the variant's name").text()
        : null;
    Map<String, Object> given = Map.of();
    if (tokens.accept("given")) {
      tokens.expect("{");
      given = values();
    }
    tokens.expect("{");
    Map<String, Object> values = values();
    tokens.expect("=");
    boolean hex = tokens.accept("hex");
    Token body = tokens.expect(Token.Kind.STRING, "the body, as \"text\" or hex \"00 01\"");
    try {
      return new Syntax.Example(
          message,
          scope,
          variant,
          given,
          values,
          hex ? HexFormat.of().parseHex(body.text().replace(" ", "")) : body.bytes());
    } catch (IllegalArgumentException e) {
      throw body.error("this is not hex", "write pairs of hex digits");
    }
  }

  private Map<String, Object> values() {
    var values = new LinkedHashMap<String, Object>();
    tokens.list("}", () -> {
      Token name = tokens.expect(Token.Kind.NAME, "a field's name");
      tokens.expect("=");
      values.put(name.text(), value());
      return name;
    });
    return values;
  }

  private Object value() {
    if (tokens.accept("{")) {
      return values();
    }
    if (tokens.accept("[")) {
      return tokens.list("]", this::value);
    }
    if (tokens.at(Token.Kind.STRING) || tokens.at(Token.Kind.NAME)) {
      Token word = tokens.next();
      return word.is("true") || word.is("false") ? (Object) word.is("true") : word.text();
    }
    boolean negative = tokens.accept("-");
    Token number = tokens.expect(Token.Kind.NUMBER, "a value");
    if (number.text().matches("\\d+\\.\\d+")) {
      return Double.parseDouble((negative ? "-" : "") + number.text());
    }
    var magnitude = new BigInteger(Long.toUnsignedString(number.number()));
    return negative ? magnitude.negate() : magnitude;
  }
}
