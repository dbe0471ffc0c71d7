package dev.wirelore.core.internal.plan;

import dev.wirelore.core.layout.Expr;
import dev.wirelore.core.layout.Field;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the variables that a {@code set} can fill from a secret. The answer of a comparison is none. */
public final class SecretFlow {
  private static final Set<Expr.Operator> TESTS = Set.of(
      Expr.Operator.OR,
      Expr.Operator.AND,
      Expr.Operator.EQUAL,
      Expr.Operator.UNEQUAL,
      Expr.Operator.LESS,
      Expr.Operator.AT_MOST,
      Expr.Operator.GREATER,
      Expr.Operator.AT_LEAST);

  private final Set<String> variables;
  private final StructPlan plan;
  private final boolean insideSecret;
  private final Set<Integer> slots = new HashSet<>();

  private SecretFlow(Set<String> variables, StructPlan plan, boolean insideSecret) {
    this.variables = variables;
    this.plan = plan;
    this.insideSecret = insideSecret;
  }

  /** Their names, from all the frames and messages of a patch. */
  public static Set<String> variables(List<StructPlan> plans) {
    var found = new HashSet<String>();
    // One variable may be set from another.
    for (int known = -1; known < found.size(); ) {
      known = found.size();
      plans.forEach(plan -> new SecretFlow(found, plan, false).follow());
    }
    return Set.copyOf(found);
  }

  private void follow() {
    Step.all(plan.steps()).forEach(step -> {
      if (step instanceof Step.Read read) {
        follow(read);
      } else if (step instanceof Step.Assign assign && isSecret(assign.value())) {
        variables.add(assign.variable().name());
      }
    });
  }

  private void follow(Step.Read read) {
    boolean secret = isSecret(read.field());
    if (secret) {
      slots.add(read.field().slot());
    }
    if (read.shape().innermost() instanceof Shape.Nested nested) {
      var inner = new SecretFlow(variables, nested.plan(), secret);
      for (int i = 0; i < nested.arguments().size(); i++) {
        if (isSecret(nested.arguments().get(i))) {
          inner.slots.add(nested.plan().parameters().get(i).slot());
        }
      }
      inner.follow();
    }
  }

  private boolean isSecret(Field field) {
    return !field.counts() && (insideSecret || field.mark() == Field.Mark.SECRET);
  }

  private boolean isSecret(Term term) {
    if (term instanceof Term.Slot slot) {
      return slots.contains(slot.slot());
    }
    if (term instanceof Term.Parameter parameter) {
      return slots.contains(parameter.slot());
    }
    if (term instanceof Term.Variable variable) {
      return variables.contains(variable.name());
    }
    if (term instanceof Term.Kept || term instanceof Term.Part) {
      return reads(term).stream().anyMatch(read -> isSecret(read.field()))
          || term.operands().stream().anyMatch(this::isSecret);
    }
    return !(term instanceof Term.Binary binary && TESTS.contains(binary.operator()))
        && !(term instanceof Term.Total total && total.function() == Term.Total.Function.COUNT)
        && term.operands().stream().anyMatch(this::isSecret);
  }

  /** The fields that a path may lead to: branches can declare one name twice. */
  private List<Step.Read> reads(Term path) {
    if (path instanceof Term.Kept kept) {
      return named(plan, kept.name());
    }
    List<Step.Read> around = reads(path.operands().get(0));
    return !(path instanceof Term.Part part)
        ? around
        : around.stream()
            .flatMap(read -> read.shape().innermost() instanceof Shape.Nested nested
                ? named(nested.plan(), part.name()).stream()
                : Stream.empty())
            .toList();
  }

  private static List<Step.Read> named(StructPlan struct, String name) {
    return struct.reads().stream()
        .filter(read -> read.field().name().equals(name))
        .toList();
  }
}
