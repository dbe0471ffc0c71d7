package dev.wirelore.core.internal.plan;

import dev.wirelore.core.internal.syntax.FieldHints;
import dev.wirelore.core.layout.Expr;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Type;
import java.util.List;
import java.util.Set;

/** The plan of a layout that a program has built by hand from the released classes. */
final class Lowering {
  private Lowering() {}

  static StructPlan struct(Type.Struct type) {
    return new StructPlan(
        type.name(),
        type.doc(),
        steps(type.members()),
        type.slots(),
        type.bits(),
        List.of(),
        Set.of(),
        List.of());
  }

  private static List<Step> steps(List<Member> members) {
    return members.stream().map(Lowering::step).toList();
  }

  private static Step step(Member member) {
    if (member instanceof Field field) {
      return read(field);
    }
    if (member instanceof Member.Branch branch) {
      return Step.branch(
          term(branch.condition()),
          branch.source(),
          steps(branch.then()),
          steps(branch.otherwise()));
    }
    if (member instanceof Member.Keyed keyed) {
      return new Step.Keyed(
          keyed, keyed.entries().stream().map(entry -> read(entry.field())).toList());
    }
    if (member instanceof Member.Requirement rule) {
      return new Step.Require(term(rule.condition()), rule.source());
    }
    if (member instanceof Member.Derived derived) {
      return new Step.Show(derived, term(derived.value()));
    }
    return member instanceof Member.Padding padding
        ? new Step.Skip(padding, false)
        : new Step.Expect((Member.Literal) member);
  }

  private static Step.Read read(Field field) {
    Field.Scramble scramble = field.scramble();
    return new Step.Read(
        field,
        shape(field.type()),
        FieldHints.NONE,
        scramble == null ? null : new Step.Scramble(term(scramble.read()), term(scramble.write())));
  }

  private static Shape shape(Type type) {
    if (type instanceof Type.Text text) {
      return new Shape.Text(text, size(text.extent()));
    }
    if (type instanceof Type.Blob blob) {
      return new Shape.Blob(blob, size(blob.extent()));
    }
    if (type instanceof Type.Array array) {
      return new Shape.Array(array, shape(array.element()), size(array.extent()));
    }
    if (type instanceof Type.Struct struct) {
      return new Shape.Nested(struct, StructPlan.of(struct), List.of());
    }
    return type instanceof Type.Real real
        ? new Shape.Real(real)
        : new Shape.Number((Type.Int) type, false);
  }

  private static Size size(Extent extent) {
    if (extent instanceof Extent.Fixed fixed) {
      return new Size.Fixed(fixed.count());
    }
    if (extent instanceof Extent.Counted counted) {
      return new Size.Counted(Length.of(term(counted.count())));
    }
    if (extent instanceof Extent.Prefixed prefixed) {
      return new Size.Prefixed(new Shape.Number(prefixed.prefix(), false));
    }
    if (extent instanceof Extent.Until until) {
      return new Size.Until(until.terminator(), until.required(), until.consumed());
    }
    return extent instanceof Extent.Repeated repeated
        ? new Size.Repeated(repeated.key())
        : new Size.ToEnd();
  }

  private static Term term(Expr expr) {
    if (expr instanceof Expr.Binary binary) {
      return new Term.Binary(binary.operator(), term(binary.left()), term(binary.right()));
    }
    if (expr instanceof Expr.Rotate rotate) {
      return new Term.Rotate(term(rotate.value()), rotate.distance(), rotate.width());
    }
    if (expr instanceof Expr.Ref ref) {
      return new Term.Slot(ref.name(), ref.slot());
    }
    return expr instanceof Expr.Constant constant
        ? new Term.Constant(constant.value())
        : new Term.Input();
  }
}
