package dev.wirelore.codegen.csharp;

import dev.wirelore.codegen.walk.Builtin;
import dev.wirelore.codegen.walk.Code;
import dev.wirelore.codegen.walk.Statement;
import dev.wirelore.codegen.walk.ValueType;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How C# spells the statements of one struct's walk. */
final class Statements {
  private final CSharpTypes types;
  private final Properties properties;
  private final Expressions expressions;
  private final Source source;

  /** What each list that is being read becomes in the end. */
  private final Map<Code, Held> lists = new HashMap<>();

  Statements(CSharpTypes types, Properties properties, Expressions.Home home, Source source) {
    this.types = types;
    this.properties = properties;
    this.source = source;
    expressions = new Expressions(types, properties, home);
  }

  /** For a list of texts that the statements are given. */
  Statements withTextList(Code.Local list) {
    lists.put(list, new Held(new ValueType.ListOf(ValueType.Plain.TEXT), ""));
    return this;
  }

  void print(List<Statement> statements) {
    traceLists(statements);
    statements.forEach(this::print);
  }

  /** A list is made before it is put into its component or into an outer list, so this goes backwards. */
  private void traceLists(List<Statement> statements) {
    for (int i = statements.size() - 1; i >= 0; i--) {
      Statement statement = statements.get(i);
      if (statement instanceof Statement.Declare declare) {
        lists.put(declare.value(), properties.of(declare.component()).held());
      } else if (statement instanceof Statement.Assign assign && assigned(assign) != null) {
        lists.put(assign.value(), Objects.requireNonNull(assigned(assign)));
      } else if (statement instanceof Statement.Evaluate call
          && call.value() instanceof Code.Apply add
          && add.function() == Builtin.LIST_ADD) {
        lists.put(add.operands().get(1), list(add.operands().get(0)).element());
      }
    }
  }

  private Held list(Code builder) {
    return Objects.requireNonNull(lists.get(builder));
  }

  private @Nullable Held assigned(Statement.Assign assign) {
    Properties.Property property = properties.named(assign.variable().name());
    return property == null ? null : property.held();
  }

  private void print(Statement statement) {
    if (statement instanceof Statement.Let let) {
      String value = let.value() instanceof Code.NewList made
          ? "new ListBuilder<" + types.of(list(let.variable()).element()) + ">("
              + expressions.of(made.capacity()) + ")"
          : expressions.of(let.value());
      source.line("var " + expressions.place(let.variable()) + " = " + value + ";");
    } else if (statement instanceof Statement.Declare declare) {
      Properties.Property property = properties.of(declare.component());
      source.line(types.declared(property) + " "
          + CSharpNames.escaped(declare.component().name()) + " = "
          + expressions.as(property.held(), declare.value()) + ";");
    } else if (statement instanceof Statement.Assign assign) {
      Held held = assigned(assign);
      source.line(expressions.place(assign.variable()) + " = "
          + (held == null ? expressions.of(assign.value()) : expressions.as(held, assign.value()))
          + ";");
    } else if (statement instanceof Statement.Evaluate call) {
      source.line(evaluation(call.value()) + ";");
    } else if (statement instanceof Statement.If branch) {
      block("if (" + expressions.of(branch.condition()) + ")", branch.then());
      if (!branch.otherwise().isEmpty()) {
        block("else", branch.otherwise());
      }
    } else if (statement instanceof Statement.Switch union) {
      source.block("switch (" + expressions.of(union.subject()) + ")", () -> {
        union
            .cases()
            .forEach(each -> section(
                "case "
                    + each.values().stream()
                        .map(String::valueOf)
                        .collect(Collectors.joining(" or ")),
                each.body()));
        section("default", union.otherwise());
      });
    } else if (statement instanceof Statement.Jump jump) {
      source.line(jump.name().toLowerCase(Locale.ROOT) + ";");
    } else {
      loop(statement);
    }
  }

  private String evaluation(Code code) {
    if (code instanceof Code.Apply add && add.function() == Builtin.LIST_ADD) {
      Code builder = add.operands().get(0);
      return expressions.of(builder) + ".Add("
          + expressions.as(list(builder).element(), add.operands().get(1)) + ")";
    }
    return expressions.of(code);
  }

  private void block(String head, List<Statement> body) {
    source.block(head, () -> print(body));
  }

  private void section(String label, List<Statement> body) {
    source.block(label + ":", () -> {
      print(body);
      source.line("break;");
    });
  }

  private void loop(Statement statement) {
    if (statement instanceof Statement.While loop) {
      block("while (" + expressions.of(loop.condition()) + ")", loop.body());
    } else if (statement instanceof Statement.DoWhile loop) {
      source.block(
          "do", () -> print(loop.body()), " while (" + expressions.of(loop.condition()) + ");");
    } else if (statement instanceof Statement.Repeat loop) {
      block("for (; %1$s > 0; %1$s--)".formatted(expressions.of(loop.times())), loop.body());
    } else {
      var loop = (Statement.ForEach) statement;
      block(
          "foreach (var " + expressions.of(loop.entry()) + " in " + expressions.of(loop.list())
              + ")",
          loop.body());
    }
  }
}
