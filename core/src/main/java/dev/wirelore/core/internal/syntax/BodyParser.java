package dev.wirelore.core.internal.syntax;

import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.internal.text.Spelling;
import dev.wirelore.core.layout.Expr;
import dev.wirelore.core.layout.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads what stands between the braces of a message or struct. */
final class BodyParser {
  private static final List<String> STATEMENTS = List.of(
      "pad",
      "expect",
      "include",
      "let",
      "require",
      "if",
      "switch",
      "versions",
      "keyed",
      "protobuf",
      "sized",
      "zlib",
      "set");
  private static final List<String> MODIFIERS = List.of(
      "secret",
      "chat",
      "player",
      "versions",
      "was",
      "likely",
      "digits",
      "decimal",
      "build",
      "public",
      "private");
  private final Tokens tokens;

  BodyParser(Tokens tokens) {
    this.tokens = tokens;
  }

  List<Syntax.Item> block() {
    if (tokens.skimming()) {
      return new DeferredBlock<>(tokens.skipBlock(), later -> new BodyParser(later).block());
    }
    tokens.expect("{");
    return tokens.list("}", this::item);
  }

  private Syntax.Item item() {
    if (tokens.accept("@")) {
      return new Syntax.Offset(tokens.expect(Token.Kind.NUMBER, "an offset"));
    }
    if (tokens.at(Token.Kind.NAME) && tokens.second().is(":")) {
      return field(null);
    }
    Token keyword = tokens.next();
    if (keyword.kind() == Token.Kind.NAME && STATEMENTS.contains(keyword.text())) {
      return statement(keyword);
    }
    if (keyword.kind() == Token.Kind.NAME && NoteParser.KEYWORDS.contains(keyword.text())) {
      return new NoteParser(tokens, this).note(keyword);
    }
    String advice = keyword.is("message") || keyword.is("struct")
        ? "is a '}' missing above?"
        : "a field is written name: type";
    throw keyword.error("expected a field, found '" + keyword.text() + "'", advice);
  }

  private Syntax.Item statement(Token keyword) {
    return switch (keyword.text()) {
      case "pad" ->
        new Syntax.Pad(
            tokens.expect(Token.Kind.NUMBER, "a number of bytes").number(1, Limits.PACKET_BYTES)
                * (tokens.acceptOnLine("bits") ? 1 : 8));
      case "expect" ->
        new Syntax.Expect(tokens.expect(Token.Kind.STRING, "bytes in quotes").bytes());
      case "include" -> new Syntax.Include(tokens.expect(Token.Kind.NAME, "a struct's name"));
      case "let" -> {
        Token name = tokens.expect(Token.Kind.NAME, "a name");
        Token names = tokens.accept(":") ? tokens.expect(Token.Kind.NAME, "an enum's name") : null;
        tokens.expect("=");
        yield new Syntax.Let(name, keyword.doc(), names, term(0));
      }
      case "require" -> {
        Token first = tokens.peek();
        yield new Syntax.Require(term(0), tokens.textSince(first));
      }
      case "sized", "zlib" -> {
        Syntax.Condition size = null;
        if (keyword.is("sized") || tokens.peek().is("(")) {
          tokens.expect("(");
          size = condition();
          tokens.expect(")");
        }
        yield new Syntax.Block(keyword, size, block());
      }
      case "set" -> {
        Token name = tokens.expect(Token.Kind.NAME, "a variable's name");
        tokens.expect("=");
        Syntax.Condition value = condition();
        yield new Syntax.Assign(name, value.term(), value.source());
      }
      case "if" -> conditional();
      case "switch" -> switchChain();
      case "versions" -> new Syntax.Versioned(ranges(), block());
      default -> {
        tokens.expect("{");
        yield new Syntax.Keyed(
            keyword,
            tokens.list(
                "}",
                () -> field(
                    keyword.is("keyed")
                        ? tokens.expect(Token.Kind.STRING, "a key in quotes")
                        : tokens.expect(Token.Kind.NUMBER, "a field number"))));
      }
    };
  }

  private Syntax.Item field(@Nullable Token key) {
    Token name = tokens.expect(Token.Kind.NAME, "a field's name");
    tokens.expect(":");
    Syntax.TypeRef type = type();
    Syntax.Term scramble = tokens.accept("=") ? term(0) : null;
    Field.Mark mark = Field.Mark.NONE;
    List<Syntax.Range> versions = List.of();
    FieldHints hints = FieldHints.NONE;
    var labels = new ArrayList<Note.Label>();
    while (tokens.at(Token.Kind.NAME)
        && !tokens.peek().firstOnLine()
        && !tokens.second().is(":")
        && !NoteParser.KEYWORDS.contains(tokens.peek().text())
        && (tokens.peek().is("versions") || !STATEMENTS.contains(tokens.peek().text()))) {
      Token modifier = tokens.next();
      if (modifier.is("versions")) {
        versions = tokens.placed(modifier, ranges());
      } else if (modifier.is("in")) {
        labels.add(new NoteParser(tokens, this).label(NoteParser.named(name)));
      } else if (modifier.is("was")) {
        hints = hints.formerly(
            tokens.expect(Token.Kind.STRING, "the earlier name in quotes").text());
      } else if (modifier.is("digits")) {
        hints = hints.inDigits();
      } else if (modifier.is("decimal")) {
        hints = hints.asDecimal();
      } else if (modifier.is("build")) {
        hints = hints.namingBuild();
      } else if (modifier.is("likely")) {
        long least = signedNumber();
        tokens.expect("..");
        hints = hints.likely(least, signedNumber());
      } else if (modifier.is("public") || modifier.is("private")) {
        if (hints.exposure().kind() != Exposure.Kind.UNSTATED) {
          throw modifier.error("a field takes only one of 'public' and 'private'", "remove one");
        }
        hints = hints.exposing(modifier.is("public") ? publicValues() : Exposure.PRIVATE);
      } else if (MODIFIERS.contains(modifier.text())) {
        mark = Field.Mark.valueOf(modifier.text().toUpperCase(Locale.ROOT));
      } else {
        throw modifier.error(
            "unknown mark '" + modifier.text() + "'", Spelling.advice(modifier.text(), MODIFIERS));
      }
    }
    if (hints.digits() && hints.decimal()) {
      throw name.error(
          "a field takes only one of 'digits' and 'decimal'",
          "keep 'decimal' if the number can have a fraction");
    }
    Exposure.Kind exposure = hints.exposure().kind();
    // Some servers write an id where a name belongs, so a name may have public numbers.
    if (exposure == Exposure.Kind.PUBLIC && mark != Field.Mark.NONE
        || exposure == Exposure.Kind.PUBLIC_NUMBERS
            && (mark == Field.Mark.SECRET || mark == Field.Mark.CHAT)) {
      throw name.error(
          "'" + name.text() + "' cannot be both public and " + mark.name().toLowerCase(Locale.ROOT),
          "remove one of the marks");
    }
    var field = new Syntax.FieldItem(
        name, (key == null ? name : key).doc(), type, mark, scramble, key, hints, labels);
    tokens.placed(name, field);
    return versions.isEmpty() ? field : new Syntax.Versioned(versions, List.of(field));
  }

  private Exposure publicValues() {
    // A number alone is the key of the next protobuf entry.
    if (!tokens.peek().is("-")
        && !(tokens.at(Token.Kind.NUMBER) && tokens.second().is(".."))) {
      return Exposure.PUBLIC;
    }
    long least = signedNumber();
    tokens.expect("..");
    return new Exposure(Exposure.Kind.PUBLIC_NUMBERS, least, signedNumber());
  }

  Syntax.Condition condition() {
    Token first = tokens.peek();
    return new Syntax.Condition(term(0), tokens.textSince(first));
  }

  long signedNumber() {
    long sign = tokens.accept("-") ? -1 : 1;
    return sign * tokens.expect(Token.Kind.NUMBER, "a number").number();
  }

  private Syntax.Item conditional() {
    Token first = tokens.peek();
    Syntax.Term condition = term(0);
    String source = tokens.textSince(first);
    List<Syntax.Item> then = block();
    if (tokens.second().is(":") || !tokens.accept("else")) {
      return new Syntax.If(condition, source, then, List.of());
    }
    return new Syntax.If(
        condition,
        source,
        then,
        tokens.accept("if") ? List.of(tokens.nested(this::conditional)) : block());
  }

  private record Case(
      Token start, Syntax.@Nullable Term condition, String source, List<Syntax.Item> items) {}

  private Syntax.Item switchChain() {
    Token first = tokens.peek();
    Syntax.Term subject = term(0);
    String subjectSource = tokens.textSince(first);
    tokens.expect("{");
    List<Case> cases = tokens.list("}", () -> switchCase(subject, subjectSource));
    if (cases.size() > 256) {
      throw first.error("more than 256 cases", "split the switch");
    }
    List<Syntax.Item> chain = List.of();
    for (int i = cases.size() - 1; i >= 0; i--) {
      Case next = cases.get(i);
      if (next.condition == null && i < cases.size() - 1) {
        throw next.start.error("'else' is not the last case", "move it to the end");
      }
      chain = next.condition == null
          ? next.items
          : List.of(new Syntax.If(next.condition, next.source, next.items, chain));
    }
    return new Syntax.Versioned(List.of(), chain);
  }

  private Case switchCase(Syntax.Term subject, String subjectSource) {
    Token start = tokens.peek();
    if (tokens.accept("else")) {
      return new Case(start, null, "", block());
    }
    Syntax.Term condition = new Syntax.Term(start, "==", List.of(subject, operand()));
    for (int values = 1; tokens.accept(","); values++) {
      tokens.checkDepth(values);
      condition = new Syntax.Term(
          start,
          "||",
          List.of(condition, new Syntax.Term(start, "==", List.of(subject, operand()))));
    }
    return new Case(start, condition, subjectSource + " is " + tokens.textSince(start), block());
  }

  List<Syntax.Range> ranges() {
    var ranges = new ArrayList<Syntax.Range>();
    do {
      Token first = tokens.peek().is("..") ? null : version();
      Token last = first;
      if (tokens.accept("..")) {
        boolean touching = tokens.peek().start() == tokens.previous().end();
        last = tokens.at(Token.Kind.NAME) && touching
                || tokens.at(Token.Kind.NUMBER) && !tokens.peek().firstOnLine()
            ? version()
            : null;
      }
      ranges.add(new Syntax.Range(first, last));
    } while (tokens.peek().is(",") && continuesRanges(tokens.second()) && tokens.accept(","));
    return ranges;
  }

  /** After a comma comes either another version or, on a crowded line, the next field. */
  private static boolean continuesRanges(Token next) {
    String text = next.source().text();
    return !next.firstOnLine() && !next.is("}") && !text.startsWith(":", next.end());
  }

  private Token version() {
    return tokens.at(Token.Kind.NUMBER)
        ? tokens.next()
        : tokens.expect(Token.Kind.NAME, "a version");
  }

  Syntax.TypeRef type() {
    Syntax.TypeRef plain = plainType();
    Token names =
        tokens.acceptOnLine("as") ? tokens.expect(Token.Kind.NAME, "an enum's name") : null;
    var dimensions = new ArrayList<Syntax.Size>();
    while (tokens.accept("[")) {
      tokens.checkDepth(dimensions.size());
      if (tokens.peek().is("]")) {
        throw tokens.expected(
            "a count", "write [4], [earlierField], [prefix u8] or [..] for all that is left");
      }
      dimensions.add(size(false));
      tokens.expect("]");
    }
    return new Syntax.TypeRef(
        plain.name(),
        plain.size(),
        plain.charset(),
        plain.padded(),
        plain.bitOrder(),
        names,
        dimensions);
  }

  Syntax.TypeRef plainType() {
    Token name = tokens.expect(Token.Kind.NAME, "a type");
    Syntax.Size size = null;
    Token charset = null;
    boolean padded = false;
    Token bitOrder = null;
    if (tokens.accept("(")) {
      size = size(name.is("bool"));
      while (tokens.accept(",")) {
        if (tokens.accept("padded")) {
          padded = true;
        } else if (tokens.accept("msb") || tokens.accept("lsb")) {
          bitOrder = tokens.previous();
        } else if (tokens.accept("charset")) {
          charset = tokens.expect(Token.Kind.STRING, "a character set in quotes");
        } else {
          throw tokens.expected("'padded', 'charset' or 'msb'", "");
        }
      }
      tokens.expect(")");
    }
    return new Syntax.TypeRef(name, size, charset, padded, bitOrder, null, List.of());
  }

  private Syntax.Size size(boolean holdsType) {
    Token form = tokens.peek();
    boolean argumentFollows = tokens.second().kind() != Token.Kind.SYMBOL;
    if (tokens.accept("..")) {
      return new Syntax.Size(form, null, null, -1, false);
    }
    if (holdsType || argumentFollows && tokens.accept("prefix")) {
      return new Syntax.Size(form, null, tokens.nested(this::plainType), -1, false);
    }
    if (argumentFollows && (tokens.accept("until") || tokens.accept("before"))) {
      Token closing = tokens.next();
      boolean quoted = closing.kind() == Token.Kind.STRING;
      if (quoted && closing.bytes().length != 1) {
        throw closing.error("a terminator is one byte", "write it like \"\\r\" or 0x02");
      }
      int terminator = quoted ? closing.bytes()[0] & 0xFF : closing.number(0, 255);
      boolean orEnd = tokens.accept("or");
      if (orEnd) {
        tokens.expect("end");
      }
      return new Syntax.Size(form, null, null, terminator, orEnd);
    }
    return new Syntax.Size(form, term(0), null, -1, false);
  }

  private Syntax.Term term(int weakest) {
    Syntax.Term left = operand();
    for (int length = 1; ; length++) {
      Expr.Operator operator = Arrays.stream(Expr.Operator.values())
          .filter(each -> tokens.peek().is(each.symbol()))
          .findAny()
          .orElse(null);
      if (operator == null || operator.precedence() <= weakest) {
        return left;
      }
      tokens.checkDepth(length);
      left = new Syntax.Term(
          tokens.next(),
          operator.symbol(),
          List.of(left, tokens.nested(() -> term(operator.precedence()))));
    }
  }

  private Syntax.Term operand() {
    Token first = tokens.peek();
    if (tokens.accept("(")) {
      Syntax.Term inner = tokens.nested(() -> term(0));
      tokens.expect(")");
      return inner;
    }
    if (tokens.accept("!") || tokens.accept("-")) {
      return new Syntax.Term(first, first.text(), List.of(tokens.nested(this::operand)));
    }
    if (tokens.at(Token.Kind.NUMBER) || tokens.at(Token.Kind.STRING)) {
      return new Syntax.Term(tokens.next(), "", List.of());
    }
    var name = new Syntax.Term(
        tokens.expect(Token.Kind.NAME, "a number or a field's name"), "", List.of());
    if (tokens.accept("(")) {
      return new Syntax.Term(first, "call", tokens.list(")", () -> term(0)));
    }
    for (int length = 1; tokens.peek().is(".") || tokens.peek().is("["); length++) {
      tokens.checkDepth(length);
      if (tokens.accept(".")) {
        name = new Syntax.Term(tokens.expect(Token.Kind.NAME, "a name"), ".", List.of(name));
      } else {
        name = new Syntax.Term(tokens.next(), "[", List.of(name, tokens.nested(() -> term(0))));
        tokens.expect("]");
      }
    }
    return name;
  }
}
