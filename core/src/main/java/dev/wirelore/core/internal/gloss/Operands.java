package dev.wirelore.core.internal.gloss;

import dev.wirelore.core.internal.plan.Arithmetic;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.internal.syntax.Token;
import dev.wirelore.core.internal.text.Spelling;
import dev.wirelore.core.layout.Expr;
import dev.wirelore.core.layout.Names;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Checks the expressions of one struct's notes. Unlike those that steer reading, they can use later fields. */
final class Operands {
  private final Map<String, Table> tables;

  /** The values by name of the struct itself, and then of those around it. */
  private final List<Map<String, Type>> scopes;

  /** Every name that was used. */
  private final Set<String> used;

  /** An operand, and its type if it is a value of the packet. */
  record Typed(Operand operand, @Nullable Type type) {
    @Nullable
    Names names() {
      return type instanceof Type.Int number ? number.names() : null;
    }
  }

  Operands(Map<String, Table> tables, List<Map<String, Type>> scopes, Set<String> used) {
    this.tables = tables;
    this.scopes = scopes;
    this.used = used;
  }

  Table table(Token name) {
    Table table = tables.get(name.text());
    if (table == null) {
      String nearest = Spelling.nearest(name.text(), tables.keySet());
      throw name.error(
          "no table is named '" + name.text() + "'",
          nearest == null ? "declare it: table " + name.text() : "did you mean " + nearest + "?");
    }
    return table;
  }

  Typed of(Syntax.Term term) {
    return of(term, null);
  }

  /** A value of the packet, and not one that is worked out. */
  Typed value(Syntax.Term term) {
    Typed typed = of(term);
    if (typed.type == null) {
      throw term.token()
          .error("expected a field here", "give a worked-out number a name with 'also' first");
    }
    return typed;
  }

  private Typed of(Syntax.Term term, @Nullable Names beside) {
    Token token = term.token();
    List<Syntax.Term> operands = term.operands();
    if (term.operator().isEmpty()) {
      return token.kind() == Token.Kind.NAME
          ? name(token, beside)
          : constant(term.isText() ? token.text() : (Object) token.number());
    }
    return switch (term.operator()) {
      case "." -> member(value(operands.get(0)), token);
      case "[" -> entry(value(operands.get(0)), of(operands.get(1)).operand, token);
      case "call" -> lookUp(term);
      default -> operands.size() == 1 ? unary(term) : binary(term);
    };
  }

  private static Typed constant(Object value) {
    return new Typed(struct -> value, null);
  }

  private Typed name(Token token, @Nullable Names beside) {
    String name = token.text().intern();
    for (int depth = 0; depth < scopes.size(); depth++) {
      Type type = scopes.get(depth).get(name);
      if (type != null && (beside == null || beside.named(name) == null)) {
        used.add(name);
        boolean own = depth == 0;
        return new Typed(struct -> own ? struct.child(name) : around(struct, name), type);
      }
    }
    Names.Entry entry = beside == null ? null : beside.named(name);
    if (entry != null || token.is("true") || token.is("false")) {
      return constant(entry != null ? entry.value() : token.is("true") ? 1L : 0L);
    }
    var known = new TreeSet<String>();
    scopes.forEach(scope -> known.addAll(scope.keySet()));
    (beside == null ? List.<Names.Entry>of() : beside.entries())
        .forEach(each -> known.add(each.name()));
    throw token.error("no field is named '" + name + "'", Spelling.advice(name, known));
  }

  private static @Nullable Value around(Value struct, String name) {
    Value found = null;
    for (Value outer = struct.parent; outer != null && found == null; outer = outer.parent) {
      found = outer.type instanceof Type.Struct ? outer.child(name) : null;
    }
    return found;
  }

  private Typed member(Typed of, Token token) {
    String name = token.text();
    Names names = of.names();
    Names.Entry flag = names != null && names.flags() ? names.named(name) : null;
    if (flag != null) {
      return new Typed(
          struct -> {
            Long bits = of.operand.number(struct);
            return bits == null ? null : truth((bits & flag.value()) == flag.value());
          },
          null);
    }
    Map<String, Type> members =
        of.type instanceof Type.Struct inner ? Glossary.values(inner) : Map.of();
    if (!members.containsKey(name)) {
      var known = new ArrayList<>(members.keySet());
      (names == null ? List.<Names.Entry>of() : names.entries())
          .forEach(each -> known.add(each.name()));
      throw token.error("it has no field or flag '" + name + "'", Spelling.advice(name, known));
    }
    used.add(name);
    return new Typed(
        struct -> of.operand.in(struct) instanceof Value value ? value.child(name) : null,
        members.get(name));
  }

  private static Typed entry(Typed of, Operand index, Token bracket) {
    if (of.type instanceof Type.Blob) {
      return byteOf(of.operand, index);
    }
    if (!(of.type instanceof Type.Array array)) {
      throw bracket.error("this is no array", "remove the brackets");
    }
    return new Typed(
        struct -> {
          Long at = index.number(struct);
          return of.operand.in(struct) instanceof Value value
                  && at != null
                  && at >= 0
                  && at < value.children.size()
              ? value.children.get(at.intValue())
              : null;
        },
        array.element());
  }

  private static Typed byteOf(Operand blob, Operand index) {
    return new Typed(
        struct -> {
          Long at = index.number(struct);
          return blob.in(struct) instanceof Value value
                  && !value.isSecret()
                  && !value.isUnsent()
                  && at != null
                  && at >= 0
                  && at < value.bytes.length
              ? Long.valueOf(value.bytes[at.intValue()] & 0xFF)
              : null;
        },
        null);
  }

  /** A number that its table lacks has the empty name. */
  private Typed lookUp(Syntax.Term call) {
    Table table = table(call.token());
    if (call.operands().size() != 1) {
      throw call.token()
          .error("a table takes one number", "write it like " + table.name() + "(id)");
    }
    Operand key = of(call.operands().get(0)).operand;
    return new Typed(
        struct -> {
          Long number = key.number(struct);
          String text = number == null ? null : table.get(number);
          return number != null && text == null ? "" : text;
        },
        null);
  }

  private Typed unary(Syntax.Term term) {
    Operand inner = of(term.operands().get(0)).operand;
    boolean not = term.operator().equals("!");
    return new Typed(
        struct -> {
          Long number = inner.number(struct);
          return number == null ? null : not ? truth(number == 0) : Long.valueOf(-number);
        },
        null);
  }

  private Typed binary(Syntax.Term term) {
    Expr.Operator operator = Arrays.stream(Expr.Operator.values())
        .filter(each -> each.symbol().equals(term.operator()))
        .findFirst()
        .orElseThrow();
    Typed first = of(term.operands().get(0));
    Operand left = first.operand;
    Operand right = of(term.operands().get(1), operator.logical() ? first.names() : null).operand;
    if (term.operands().get(1).isText()) {
      return new Typed(textComparison(term, operator, left), null);
    }
    if (operator == Expr.Operator.AND || operator == Expr.Operator.OR) {
      boolean settles = operator == Expr.Operator.OR;
      return new Typed(
          struct -> truth(left.holds(struct) == settles ? settles : right.holds(struct)), null);
    }
    boolean divides = operator == Expr.Operator.DIVIDE || operator == Expr.Operator.REMAINDER;
    return new Typed(
        struct -> {
          Long a = left.number(struct);
          Long b = right.number(struct);
          return a == null || b == null || divides && b == 0
              ? null
              : Long.valueOf(Arithmetic.apply(operator, a, b));
        },
        null);
  }

  private Operand textComparison(Syntax.Term term, Expr.Operator operator, Operand left) {
    Syntax.Term subject = term.operands().get(0);
    Token wanted = term.operands().get(1).token();
    if (operator != Expr.Operator.EQUAL && operator != Expr.Operator.UNEQUAL) {
      throw term.token().error("text can only be compared with == and !=", "use one of them");
    }
    if (subject.operator().equals("call") && !wanted.text().isEmpty()) {
      List<String> texts = table(subject.token()).texts();
      if (!texts.contains(wanted.text())) {
        throw wanted.error("the table has no such name", Spelling.advice(wanted.text(), texts));
      }
    }
    return struct -> {
      String text = left.text(struct);
      return text == null
          ? null
          : truth(text.equals(wanted.text()) == (operator == Expr.Operator.EQUAL));
    };
  }

  private static Long truth(boolean holds) {
    return holds ? 1L : 0L;
  }
}
