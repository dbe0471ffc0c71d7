package dev.wirelore.core.internal.check;

import dev.wirelore.core.internal.engine.Notation;
import dev.wirelore.core.internal.engine.Texts;
import dev.wirelore.core.internal.plan.Arithmetic;
import dev.wirelore.core.internal.plan.Facade;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.Term;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.internal.syntax.Token;
import dev.wirelore.core.internal.text.Spelling;
import dev.wirelore.core.layout.Expr;
import dev.wirelore.core.layout.Names;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks expressions. A name is a field of the same struct, else of one around it, else of the header, else a variable. */
final class Terms {
  private final TypeResolver types;
  private final Sight sight;

  /** The word, if any, that stands for {@link Term.Input}. */
  private final String input;

  private final int width;

  Terms(TypeResolver types, Sight sight) {
    this(types, sight, "", Long.SIZE);
  }

  private Terms(TypeResolver types, Sight sight, String input, int width) {
    this.types = types;
    this.sight = sight;
    this.input = input;
    this.width = width;
  }

  /** {@code names} are those of the enum, if any, that the result belongs to. */
  Term number(Syntax.Term term, @Nullable Names names) {
    return numeric(term, names).term();
  }

  Term condition(Syntax.Term term) {
    return new Terms(types, sight, "remaining", Long.SIZE).number(term, null);
  }

  Step.Scramble scramble(Syntax.Term term, int bits) {
    Term read = new Terms(types, sight, "raw", bits).number(term, null);
    Term write = new Term.Input();
    // Peels the steps off from the outside, and applies the opposite of each to the value.
    for (Term step = read; !(step instanceof Term.Input); ) {
      if (step instanceof Term.Rotate rotate) {
        write = new Term.Rotate(write, -rotate.distance(), bits);
        step = rotate.value();
      } else if (step instanceof Term.Binary binary
          && !binary.right().uses(Term.Input.class)
          && opposite(binary.operator()) != null) {
        write = new Term.Binary(
            Objects.requireNonNull(opposite(binary.operator())), write, binary.right());
        step = binary.left();
      } else {
        throw term.token()
            .error(
                "this cannot be undone for encoding",
                "start from 'raw' and use only ^, +, -, rotl and rotr");
      }
    }
    return new Step.Scramble(read, write);
  }

  private static Expr.@Nullable Operator opposite(Expr.Operator operator) {
    return switch (operator) {
      case XOR -> Expr.Operator.XOR;
      case PLUS -> Expr.Operator.MINUS;
      case MINUS -> Expr.Operator.PLUS;
      default -> null;
    };
  }

  private Sight.Value numeric(Syntax.Term term, @Nullable Names names) {
    Sight.Value value = value(term, names);
    if (value.shape() != null && !(value.shape() instanceof Shape.Number)) {
      throw term.token()
          .error(
              "'" + Facade.source(value.term()) + "' is not a whole number",
              "only numbers, enums and booleans can be used here");
    }
    return value;
  }

  private static Sight.Value plain(Term term) {
    return new Sight.Value(term, null);
  }

  private Sight.Value value(Syntax.Term term, @Nullable Names names) {
    Names.Entry entry = names == null || !term.operator().isEmpty() || term.isText()
        ? null
        : names.named(term.token().text());
    if (entry != null) {
      return plain(new Term.Constant(entry.value()));
    }
    Sight.Value fromOutside = enclosing(term);
    if (fromOutside != null) {
      return fromOutside;
    }
    return switch (term.operator()) {
      case "" -> leaf(term.token(), names);
      case "." -> member(term.operands().get(0), term.token());
      case "[" -> entry(term);
      case "call" -> plain(call(term));
      default -> plain(operation(term, names));
    };
  }

  /** A path, or a function of one, that starts in a struct around this one is worked out there and passed in. */
  private Sight.@Nullable Value enclosing(Syntax.Term term) {
    boolean isTotal = term.operator().equals("call") && term.operands().size() == 1;
    Syntax.Term root = isTotal ? term.operands().get(0) : term;
    while (root.operator().equals(".") || root.operator().equals("[")) {
      root = root.operands().get(0);
    }
    String name = root.token().text();
    if (sight.outer == null
        || !root.operator().isEmpty()
        || root.token().kind() != Token.Kind.NAME
        || sight.own(name) != null
        || name.equals(input)) {
      return null;
    }
    boolean explicit = name.equals("parent") && !term.operator().isEmpty() && !sight.outerHas(name);
    if (!explicit && !sight.outerHas(name)) {
      return null;
    }
    Sight.Value outer =
        new Terms(types, sight.outer).numeric(explicit ? withoutRoot(term) : term, null);
    return new Sight.Value(sight.needs.parameter(outer.term()), outer.shape());
  }

  /** {@code parent.a.b} gives {@code a.b}. */
  private static Syntax.Term withoutRoot(Syntax.Term path) {
    if (path.operands().isEmpty()) {
      throw path.token().error("'parent' needs a field", "write it like parent.count");
    }
    if (path.operator().equals(".") && path.operands().get(0).operator().isEmpty()) {
      return new Syntax.Term(path.token(), "", List.of());
    }
    var operands = new ArrayList<>(path.operands());
    operands.set(0, withoutRoot(operands.get(0)));
    return new Syntax.Term(path.token(), path.operator(), operands);
  }

  private Term call(Syntax.Term term) {
    Token function = term.token();
    List<Syntax.Term> operands = term.operands();
    if ((function.is("rotl") || function.is("rotr")) && operands.size() == 2) {
      int distance = operands.get(1).token().number(0, width);
      return new Term.Rotate(
          number(operands.get(0), null), function.is("rotl") ? distance : -distance, width);
    }
    if (!List.of("popcount", "sum", "count").contains(function.text()) || operands.size() != 1) {
      throw function.error(
          "unknown function",
          "there are rotl(value, bits), rotr(value, bits), popcount(value), sum(array) and count(array)");
    }
    Sight.Value argument = value(operands.get(0), null);
    if (argument.shape() instanceof Shape.Array array
        && (function.is("count")
            || array.element() instanceof Shape.Number number
                && !(function.is("popcount") && number.type().signed()))) {
      return new Term.Total(
          Term.Total.Function.valueOf(function.text().toUpperCase(Locale.ROOT)), kept(argument));
    }
    if (!function.is("popcount")
        || argument.shape() != null && !(argument.shape() instanceof Shape.Number)) {
      throw function.error(
          function.text() + " cannot take this",
          function.is("popcount")
              ? "give it a number, or an array of unsigned ones"
              : "give it an array of numbers");
    }
    int bits = argument.shape() == null ? Type.VARIES : argument.shape().type().bits();
    return new Term.Popcount(argument.term(), bits == Type.VARIES ? Long.SIZE : bits);
  }

  private Term kept(Sight.Value value) {
    if (value.term() instanceof Term.Kept kept) {
      sight.needs.kept.add(kept.name());
    }
    return value.term();
  }

  private Sight.Value entry(Syntax.Term term) {
    Sight.Value array = value(term.operands().get(0), null);
    if (!(array.shape() instanceof Shape.Array shape)) {
      throw term.token()
          .error("'" + Facade.source(array.term()) + "' is not an array", "remove the brackets");
    }
    return new Sight.Value(
        new Term.Entry(kept(array), number(term.operands().get(1), null)), shape.element());
  }

  private Term operation(Syntax.Term term, @Nullable Names names) {
    List<Syntax.Term> operands = term.operands();
    if (operands.size() == 2 && operands.get(1).isText()) {
      return textComparison(term);
    }
    Sight.Value left = numeric(operands.get(0), names);
    if (operands.size() == 1) {
      return fold(
          term.operator().equals("!") ? Expr.Operator.EQUAL : Expr.Operator.MINUS,
          new Term.Constant(0),
          left.term());
    }
    Term right = number(operands.get(1), left.names());
    Expr.Operator operator = Arrays.stream(Expr.Operator.values())
        .filter(each -> each.symbol().equals(term.operator()))
        .findAny()
        .orElseThrow();
    if ((operator == Expr.Operator.DIVIDE || operator == Expr.Operator.REMAINDER)
        && !(right instanceof Term.Constant divisor && divisor.value() != 0)) {
      throw term.token().error("this could divide by zero", "divide by a constant other than 0");
    }
    return fold(operator, left.term(), right);
  }

  private Term textComparison(Syntax.Term term) {
    Syntax.Term subject = term.operands().get(0);
    Token literal = term.operands().get(1).token();
    Sight.Value field = subject.operator().isEmpty() ? sight.own(subject.token().text()) : null;
    if (field == null
        || !(field.term() instanceof Term.Slot)
        || !(field.shape() instanceof Shape.Text text)
        || !List.of("==", "!=").contains(term.operator())) {
      throw literal.error(
          "text can only be compared with an earlier text field of the same struct, in a condition",
          "write it like: if kind == \"s\"");
    }
    if (literal.text().length() > Texts.COMPARED_BYTES
        || literal.text().chars().anyMatch(c -> c > 127)
        || text.type().codec() instanceof Notation) {
      throw literal.error(
          "this text is too long to compare, or is not ASCII",
          "use up to " + Texts.COMPARED_BYTES + " ASCII characters");
    }
    byte[] bytes = text.type().codec() instanceof LateCodec
        ? literal.bytes()
        : text.type().codec().encode(literal.text());
    return new Term.Binary(
        term.operator().equals("==") ? Expr.Operator.EQUAL : Expr.Operator.UNEQUAL,
        field.term(),
        new Term.Constant(Texts.key(bytes, 0, bytes.length)));
  }

  private static Term fold(Expr.Operator operator, Term left, Term right) {
    return left instanceof Term.Constant a && right instanceof Term.Constant b
        ? new Term.Constant(Arithmetic.apply(operator, a.value(), b.value()))
        : new Term.Binary(operator, left, right);
  }

  private Sight.Value leaf(Token token, @Nullable Names names) {
    if (token.kind() == Token.Kind.NUMBER) {
      return plain(new Term.Constant(token.number()));
    }
    if (token.kind() == Token.Kind.STRING) {
      throw token.error("text cannot stand here", "compare a text field with it: kind == \"s\"");
    }
    Sight.Value found = sight.own(token.text());
    if (found == null && token.is(input)) {
      return plain(new Term.Input());
    }
    if (found == null && (token.is("true") || token.is("false"))) {
      return plain(new Term.Constant(token.is("true") ? 1 : 0));
    }
    if (found == null) {
      found = types.surroundings().get(token.text());
      for (Sight each = sight; each != null; each = each.outer) {
        each.needs.usesSurroundings = true;
      }
    }
    if (found != null) {
      return found;
    }
    types.noteUnknownName();
    var known = new ArrayList<>(sight.known());
    types.surroundings().keySet().stream().filter(each -> !each.contains(" ")).forEach(known::add);
    if (names != null) {
      names.entries().forEach(each -> known.add(each.name()));
    }
    throw token.error(
        "no earlier field is named '" + token.text() + "'",
        known.isEmpty()
            ? "declare it above this line, in the same struct"
            : Spelling.advice(token.text(), known));
  }

  /** {@code Enum.value}, {@code field.flag} for a test of that flag, {@code struct.field} or {@code header.field}. */
  private Sight.Value member(Syntax.Term owner, Token name) {
    String word = owner.token().text();
    if (owner.operator().isEmpty() && sight.own(word) == null) {
      Sight.Value header = word.equals("header") ? types.surroundings().get(name.text()) : null;
      if (header != null && header.term() instanceof Term.Header) {
        return header;
      }
      if (types.isDeclared(word)) {
        return plain(new Term.Constant(named(types.names(owner.token()), name)));
      }
    }
    Sight.Value field = value(owner, null);
    Names names = field.names();
    if (names != null) {
      var value = new Term.Constant(named(names, name));
      return plain(new Term.Binary(
          Expr.Operator.EQUAL,
          names.flags()
              ? new Term.Binary(Expr.Operator.BIT_AND, field.term(), value)
              : field.term(),
          value));
    }
    if (!(field.shape() instanceof Shape.Nested nested)) {
      throw name.error(
          "'" + Facade.source(field.term()) + "' has no parts",
          "only a struct, an enum or a flag set can stand before a dot");
    }
    List<Step.Read> parts = nested.plan().reads();
    return parts.stream()
        .filter(part -> name.is(part.field().name()))
        .findFirst()
        .map(part -> new Sight.Value(new Term.Part(kept(field), name.text()), part.shape()))
        .orElseThrow(() -> name.error(
            nested.plan().name() + " has no '" + name.text() + "'",
            Spelling.advice(
                name.text(), parts.stream().map(part -> part.field().name()).toList())));
  }

  private static long named(Names names, Token name) {
    Names.Entry entry = names.named(name.text());
    if (entry == null) {
      throw name.error(
          names.name() + " has no '" + name.text() + "'",
          Spelling.advice(
              name.text(), names.entries().stream().map(Names.Entry::name).toList()));
    }
    return entry.value();
  }
}
