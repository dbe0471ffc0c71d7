package dev.wirelore.codegen.walk;

import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What reading and writing have in common: blocks of statements, choices, and calls of inner structs. */
abstract class Walk {
  final Struct struct;
  final TermWalk terms;
  final boolean mayEndEarly;
  private List<Statement> statements = new ArrayList<>();

  Walk(Struct struct) {
    this(struct, struct.parameters().context());
  }

  Walk(Struct struct, @Nullable Code context) {
    this.struct = struct;
    terms = new TermWalk(struct, context);
    mayEndEarly = struct.plan().mayEndEarly();
  }

  abstract void step(Step step);

  /** The body of a method: its opening statements, and then the struct's steps. */
  final List<Statement> method(Runnable opening) {
    return block(() -> {
      Code depth = struct.parameters().depth();
      if (depth != null) {
        require(
            depth.infix("<=", Limits.VALUE_NESTING),
            "over the limit of " + Limits.VALUE_NESTING + " structs inside one another");
      }
      opening.run();
      struct.plan().steps().forEach(this::step);
    });
  }

  /** The statements that a part of the walk adds. */
  List<Statement> block(Runnable part) {
    List<Statement> outer = statements;
    List<Statement> inner = new ArrayList<>();
    statements = inner;
    part.run();
    statements = outer;
    return inner;
  }

  final List<Statement> block(List<Step> steps) {
    return block(() -> steps.forEach(this::step));
  }

  final void add(Statement statement) {
    statements.add(statement);
  }

  final void evaluate(Code value) {
    add(new Statement.Evaluate(value));
  }

  final void when(Code condition, Runnable then) {
    add(new Statement.If(condition, block(then), List.of()));
  }

  final Code.Local let(String name, Object value) {
    Code.Local variable = struct.local(name);
    add(new Statement.Let(variable, Code.of(value)));
    return variable;
  }

  final void require(Code condition, String problem) {
    evaluate(Builtin.REQUIRE.of(condition, problem));
  }

  final void branch(Step.Branch branch, Code condition) {
    add(new Statement.If(condition, block(branch.then()), block(branch.otherwise())));
  }

  final void union(Step.Switch union) {
    Code.Local subject = let("subject", number(union.subject()));
    var taken = new HashSet<Long>();
    var cases = new ArrayList<Statement.Case>();
    for (Step.Case each : union.cases()) {
      List<Long> values = each.values().stream()
          .distinct()
          .filter(value -> !taken.contains(value))
          .toList();
      if (taken.addAll(values)) {
        cases.add(new Statement.Case(values, block(each.steps())));
      }
    }
    add(new Statement.Switch(subject, cases, block(union.otherwise())));
  }

  /** For a term in which {@link Term.Input} cannot stand. */
  final Code number(Term term) {
    return terms.number(term, Code.of(0L));
  }

  /** The reader or writer, and then what {@link Struct.Parameters} lists. */
  final List<Code> arguments(Code stream, Shape inner) {
    Struct.Parameters own = struct.parameters();
    var arguments = new ArrayList<>(List.of(stream));
    Stream.ofNullable(own.context()).forEach(arguments::add);
    if (struct.structs.isRecursive()) {
      arguments.add(own.depth() == null ? Code.of(1) : own.depth().infix("+", 1));
    }
    if (inner instanceof Shape.Nested nested) {
      nested.arguments().forEach(argument -> arguments.add(number(argument)));
    }
    return arguments;
  }

  static long mask(Shape.Number shape) {
    return -1L >>> -shape.type().bits();
  }
}
