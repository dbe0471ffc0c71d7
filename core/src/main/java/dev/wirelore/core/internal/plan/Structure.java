package dev.wirelore.core.internal.plan;

import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A key that is equal for two structs when they have one name and are read and written alike.
 * Comments do not count. Each struct is described alone, with those inside it named, so a cycle has
 * the same key wherever it is entered.
 */
public record Structure(Object own, Set<Object> reached) {
  /** {@code around} holds the structs that enclose the plan, outermost first: a recursion may lead to one. */
  public static Structure of(StructPlan plan, List<StructPlan> around) {
    var survey = new Survey();
    return new Structure(survey.struct(plan, around), survey.reached);
  }

  /** The structs that are open inside a nested or recursive one, ending with that one itself. */
  public static List<StructPlan> enter(Shape struct, List<StructPlan> open) {
    if (struct instanceof Shape.Nested nested) {
      return Stream.concat(open.stream(), Stream.of(nested.plan())).toList();
    }
    String name = ((Shape.Recursion) struct).type().name();
    return open.subList(0, open.stream().map(StructPlan::name).toList().lastIndexOf(name) + 1);
  }

  private static final class Survey {
    private final Set<Object> reached = new HashSet<>();
    private final Set<StructPlan> seen = Collections.newSetFromMap(new IdentityHashMap<>());

    private static List<@Nullable Object> parts(@Nullable Object... parts) {
      return Arrays.asList(parts);
    }

    Object struct(StructPlan plan, List<StructPlan> around) {
      seen.add(plan);
      var open = new ArrayList<>(around);
      open.add(plan);
      Object description = parts(title(plan), steps(plan.steps(), open));
      reached.add(description);
      return description;
    }

    /** Within one message, a struct's declaration resolves differently only in these ways. */
    private static Object title(StructPlan plan) {
      return parts(plan.name(), plan.mayEndEarly(), plan.parameters());
    }

    private List<Object> steps(List<? extends Step> steps, List<StructPlan> open) {
      return steps.stream().map(step -> step(step, open)).toList();
    }

    private Object step(Step step, List<StructPlan> open) {
      Object details;
      if (step instanceof Step.Read read) {
        Field field = read.field();
        details = parts(
            field.name(),
            field.mark(),
            field.optional(),
            field.slot(),
            read.hints(),
            shape(read.shape(), open));
      } else if (step instanceof Step.Branch branch) {
        details = branch.then().size();
      } else if (step instanceof Step.Switch union) {
        details = union.cases().stream()
            .map(each -> parts(each.values(), each.steps().size()))
            .toList();
      } else if (step instanceof Step.Keyed keyed) {
        details = parts(
            keyed.keys().stream().map(HexFormat.of()::formatHex).toList(), keyed.unknown() != null);
      } else if (step instanceof Step.Expect expect) {
        details = HexFormat.of().formatHex(expect.bytes());
      } else if (step instanceof Step.Show show) {
        details = parts(show.member().name(), show.member().names());
      } else if (step instanceof Step.Assign assign) {
        details = assign.variable();
      } else {
        details = step instanceof Step.Skip ? step : "";
      }
      return parts(
          step.getClass(),
          details,
          step.terms().stream().map(Survey::term).toList(),
          steps(step.inner(), open));
    }

    /** A header field is known by its name, since its index differs between the senders. */
    private static Object term(Term term) {
      if (term instanceof Term.Header header) {
        return "header." + header.name();
      }
      return term.uses(Term.Header.class)
          ? parts(
              Facade.source(term),
              term instanceof Term.Popcount ones ? ones.width() : 0,
              term.operands().stream().map(Survey::term).toList())
          : term;
    }

    private Object shape(Shape shape, List<StructPlan> open) {
      if (shape instanceof Shape.Text text) {
        return parts(text.type().charset(), text.type().padded(), size(text.size()));
      }
      if (shape instanceof Shape.Blob blob) {
        return parts(size(blob.size()));
      }
      if (shape instanceof Shape.Array array) {
        return parts(shape(array.element(), open), size(array.size()));
      }
      if (!(shape.type() instanceof Type.Struct struct)) {
        return shape;
      }
      List<StructPlan> inside = enter(shape, open);
      StructPlan plan = inside.get(inside.size() - 1);
      if (!seen.contains(plan)) {
        struct(plan, inside.subList(0, inside.size() - 1));
      }
      return parts(title(plan), struct.boxed());
    }

    /** A count's term is among those of its step. */
    private static Object size(Size size) {
      return size instanceof Size.Repeated repeated
          ? HexFormat.of().formatHex(repeated.key())
          : size instanceof Size.Counted ? Size.Counted.class : size;
    }
  }
}
