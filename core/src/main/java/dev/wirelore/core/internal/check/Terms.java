package dev.wirelore.core.internal.check;

import dev.wirelore.core.internal.engine.Texts;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.internal.syntax.Token;
import dev.wirelore.core.internal.text.Spelling;
import dev.wirelore.core.layout.Expr;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Names;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The fields that are in sight at one place of a struct, and expressions over them. */
final class Terms {
  private final TypeResolver types;
  private final Map<String, Field> inSight;

  Terms(TypeResolver types) {
    this(types, new LinkedHashMap<>());
  }

  private Terms(TypeResolver types, Map<String, Field> inSight) {
    this.types = types;
    this.inSight = inSight;
  }

  /** The view inside a branch: what is declared there is out of sight after it. */
  Terms inner() {
    return new Terms(types, new LinkedHashMap<>(inSight));
  }

  void declare(Field field) {
    inSight.put(field.name(), field);
  }

  Expr overFields(Syntax.Term term) {
    return resolve(term, "", Long.SIZE, null);
  }

  Expr condition(Syntax.Term term) {
    return resolve(term, "remaining", Long.SIZE, null);
  }

  Field.Scramble scramble(Syntax.Term term, int width) {
    Expr read = resolve(term, "raw", width, null);
    Expr write = new Expr.Input();
    // Peels the steps off from the outside, and applies the opposite of each to the value.
    for (Expr step = read; !(step instanceof Expr.Input); ) {
      if (step instanceof Expr.Rotate rotate) {
        write = new Expr.Rotate(write, -rotate.distance(), width);
        step = rotate.value();
      } else if (step instanceof Expr.Binary binary
          && !binary.right().usesInput()
          && opposite(binary.operator()) != null) {
        write = new Expr.Binary(
            Objects.requireNonNull(opposite(binary.operator())), write, binary.right());
        step = binary.left();
      } else {
        throw term.token()
            .error(
                "this cannot be undone for encoding",
                "start from 'raw' and use only ^, +, -, rotl and rotr");
      }
    }
    return new Field.Scramble(read, write);
  }

  private static Expr.@Nullable Operator opposite(Expr.Operator operator) {
    return switch (operator) {
      case XOR -> Expr.Operator.XOR;
      case PLUS -> Expr.Operator.MINUS;
      case MINUS -> Expr.Operator.PLUS;
      default -> null;
    };
  }

  /** {@code input} is the word, if any, that stands for {@link Expr.Input}; {@code names} are the other operand's. */
  private Expr resolve(Syntax.Term term, String input, int width, @Nullable Names names) {
    List<Syntax.Term> operands = term.operands();
    if (term.operator().isEmpty()) {
      return leaf(term.token(), input, names);
    }
    if (term.operator().equals(".")) {
      return member(operands.get(0).token(), term.token());
    }
    if (term.operator().equals("call")) {
      if (!term.token().is("rotl") && !term.token().is("rotr") || operands.size() != 2) {
        throw term.token()
            .error("unknown function", "there are rotl(value, bits) and rotr(value, bits)");
      }
      int distance = operands.get(1).token().number(0, width);
      return new Expr.Rotate(
          resolve(operands.get(0), input, width, null),
          term.token().is("rotl") ? distance : -distance,
          width);
    }
    if (operands.size() == 2 && operands.get(1).isText()) {
      return textComparison(term);
    }
    Expr left = resolve(operands.get(0), input, width, names);
    if (operands.size() == 1) {
      return fold(
          term.operator().equals("!") ? Expr.Operator.EQUAL : Expr.Operator.MINUS,
          new Expr.Constant(0),
          left);
    }
    Expr right = resolve(
        operands.get(1), input, width, left instanceof Expr.Ref ref ? namesOf(ref.name()) : null);
    Expr.Operator operator = Arrays.stream(Expr.Operator.values())
        .filter(each -> each.symbol().equals(term.operator()))
        .findAny()
        .orElseThrow();
    if ((operator == Expr.Operator.DIVIDE || operator == Expr.Operator.REMAINDER)
        && !(right instanceof Expr.Constant divisor && divisor.value() != 0)) {
      throw term.token().error("this could divide by zero", "divide by a constant other than 0");
    }
    return fold(operator, left, right);
  }

  private Expr textComparison(Syntax.Term term) {
    Syntax.Term subject = term.operands().get(0);
    Token literal = term.operands().get(1).token();
    Field field = subject.operator().isEmpty() ? inSight.get(subject.token().text()) : null;
    if (field == null
        || field.slot() < 0
        || !(field.type() instanceof Type.Text type)
        || !List.of("==", "!=").contains(term.operator())) {
      throw literal.error(
          "text can only be compared with an earlier text field, in a condition",
          "write it like: if kind == \"s\"");
    }
    if (literal.text().length() > Texts.COMPARED_BYTES
        || literal.text().chars().anyMatch(c -> c > 127)) {
      throw literal.error(
          "this text is too long to compare, or is not ASCII",
          "use up to " + Texts.COMPARED_BYTES + " ASCII characters");
    }
    byte[] bytes =
        type.codec() instanceof LateCodec ? literal.bytes() : type.codec().encode(literal.text());
    return new Expr.Binary(
        term.operator().equals("==") ? Expr.Operator.EQUAL : Expr.Operator.UNEQUAL,
        new Expr.Ref(field.name(), field.slot()),
        new Expr.Constant(Texts.key(bytes, 0, bytes.length)));
  }

  private static Expr fold(Expr.Operator operator, Expr left, Expr right) {
    var binary = new Expr.Binary(operator, left, right);
    return left instanceof Expr.Constant && right instanceof Expr.Constant
        ? new Expr.Constant(binary.evaluate(new long[0], 0, 0))
        : binary;
  }

  private @Nullable Names namesOf(String name) {
    Field field = inSight.get(name);
    return field != null && field.type() instanceof Type.Int type ? type.names() : null;
  }

  private Expr leaf(Token token, String input, @Nullable Names names) {
    if (token.kind() == Token.Kind.NUMBER) {
      return new Expr.Constant(token.number());
    }
    if (token.kind() == Token.Kind.STRING) {
      throw token.error("text cannot stand here", "compare a text field with it: kind == \"s\"");
    }
    Names.Entry entry = names == null ? null : names.named(token.text());
    if (entry != null) {
      return new Expr.Constant(entry.value());
    }
    Field field = inSight.get(token.text());
    if (field != null) {
      if (!(field.type() instanceof Type.Int)) {
        throw token.error(
            "'" + token.text() + "' is not a whole number",
            "only numbers, enums and booleans can be used here");
      }
      return new Expr.Ref(field.name(), field.slot());
    }
    if (token.is(input)) {
      return new Expr.Input();
    }
    if (token.is("true") || token.is("false")) {
      return new Expr.Constant(token.is("true") ? 1 : 0);
    }
    var known = new ArrayList<>(inSight.keySet());
    if (names != null) {
      names.entries().forEach(each -> known.add(each.name()));
    }
    throw token.error(
        "no earlier field is named '" + token.text() + "'",
        known.isEmpty()
            ? "declare it above this line, in the same struct"
            : Spelling.advice(token.text(), known));
  }

  /** {@code Enum.value}, or {@code field.flag} for a test of that flag. */
  private Expr member(Token owner, Token name) {
    Names ofField = namesOf(owner.text());
    Names names = ofField == null ? types.names(owner) : ofField;
    Names.Entry entry = names.named(name.text());
    if (entry == null) {
      throw name.error(
          names.name() + " has no '" + name.text() + "'",
          Spelling.advice(
              name.text(), names.entries().stream().map(Names.Entry::name).toList()));
    }
    var value = new Expr.Constant(entry.value());
    if (ofField == null) {
      return value;
    }
    Expr field = leaf(owner, "", null);
    return new Expr.Binary(
        Expr.Operator.EQUAL,
        names.flags() ? new Expr.Binary(Expr.Operator.BIT_AND, field, value) : field,
        value);
  }
}
