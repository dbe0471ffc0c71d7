package dev.wirelore.core.internal.plan;

import dev.wirelore.core.layout.Expr;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Names;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The released {@code layout} objects for parts of a plan. They are closed sets, so they leave out what came later. */
public final class Facade {
  /** Evaluating a reference to this slot throws, which is better than a wrong number. */
  private static final int NO_SLOT = Integer.MIN_VALUE;

  private Facade() {}

  /** The type of a number that is not on the wire, such as a {@code let}. */
  public static Type.Int workedOut(@Nullable Names names) {
    return new Type.Int(Type.Coding.BYTES, 8, true, false, false, names);
  }

  static List<Member> members(List<Step> steps) {
    var members = new ArrayList<Member>();
    for (Step step : steps) {
      if (step instanceof Step.Read read) {
        members.add(read.field());
      } else if (step instanceof Step.Skip skip) {
        members.add(skip.member());
      } else if (step instanceof Step.Expect expect) {
        members.add(expect.member());
      } else if (step instanceof Step.Show show) {
        members.add(show.member());
      } else if (step instanceof Step.Keyed keyed) {
        members.add(keyed.member());
      } else if (step instanceof Step.Require rule) {
        members.add(new Member.Requirement(expr(rule.condition()), rule.source()));
      } else if (step instanceof Step.Branch branch) {
        members.add(new Member.Branch(
            expr(branch.condition()),
            branch.source(),
            members(branch.then()),
            members(branch.otherwise())));
      } else if (step instanceof Step.Switch union) {
        members.addAll(chain(union));
      } else {
        members.addAll(members(step.inner()));
      }
    }
    return List.copyOf(members);
  }

  private static List<Member> chain(Step.Switch union) {
    List<Member> chain = members(union.otherwise());
    for (int i = union.cases().size() - 1; i >= 0; i--) {
      Step.Case each = union.cases().get(i);
      chain = List.of(
          new Member.Branch(expr(each.condition()), each.source(), members(each.steps()), chain));
    }
    return chain;
  }

  public static Extent extent(Size size) {
    if (size instanceof Size.Fixed fixed) {
      return new Extent.Fixed(fixed.count());
    }
    if (size instanceof Size.Counted counted) {
      return new Extent.Counted(expr(counted.length().term()));
    }
    if (size instanceof Size.Prefixed prefixed) {
      return new Extent.Prefixed(prefixed.prefix().type());
    }
    if (size instanceof Size.Until until) {
      return new Extent.Until(until.terminator(), until.required(), until.consumed());
    }
    return size instanceof Size.Repeated repeated
        ? new Extent.Repeated(repeated.key())
        : new Extent.ToEnd();
  }

  public static Expr expr(Term term) {
    if (term instanceof Term.Constant constant) {
      return new Expr.Constant(constant.value());
    }
    if (term instanceof Term.Binary binary) {
      return new Expr.Binary(binary.operator(), expr(binary.left()), expr(binary.right()));
    }
    if (term instanceof Term.Rotate rotate) {
      return new Expr.Rotate(expr(rotate.value()), rotate.distance(), rotate.width());
    }
    if (term instanceof Term.Slot slot) {
      return new Expr.Ref(slot.name(), slot.slot());
    }
    return term instanceof Term.Input ? new Expr.Input() : new Expr.Ref(source(term), NO_SLOT);
  }

  /** A term much as a {@code .wire} file writes it. */
  public static String source(Term term) {
    List<String> parts = term.operands().stream().map(Facade::source).toList();
    if (term instanceof Term.Binary binary) {
      return "(" + parts.get(0) + " " + binary.operator().symbol() + " " + parts.get(1) + ")";
    }
    if (term instanceof Term.Part part) {
      return parts.get(0) + "." + part.name();
    }
    if (term instanceof Term.Entry) {
      return parts.get(0) + "[" + parts.get(1) + "]";
    }
    if (term instanceof Term.Rotate rotate) {
      return "rotl(" + parts.get(0) + ", " + Math.floorMod(rotate.distance(), rotate.width()) + ")";
    }
    if (!parts.isEmpty()) {
      return (term instanceof Term.Total total
              ? total.function().name().toLowerCase(Locale.ROOT)
              : "popcount")
          + "(" + parts.get(0) + ")";
    }
    return leaf(term);
  }

  private static String leaf(Term term) {
    if (term instanceof Term.Constant constant) {
      return Long.toString(constant.value());
    }
    if (term instanceof Term.Slot slot) {
      return slot.name();
    }
    if (term instanceof Term.Parameter parameter) {
      return parameter.source();
    }
    if (term instanceof Term.Variable variable) {
      return variable.name();
    }
    if (term instanceof Term.Header header) {
      return header.name();
    }
    return term instanceof Term.Kept kept
        ? kept.name()
        : term instanceof Term.Index ? "index" : "remaining";
  }
}
