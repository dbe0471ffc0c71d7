package dev.wirelore.codegen.walk;

import dev.wirelore.core.internal.plan.FramePlan;
import dev.wirelore.core.internal.plan.Length;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Size;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.internal.plan.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A frame as a struct that {@link WriteWalk} can write: a counted body becomes a block, whose length is worked out. */
public final class FrameBuild {
  private FrameBuild() {}

  /** A size of {@code factor * field + offset}. */
  public record Scale(long factor, long offset) {}

  public static Struct struct(Structs structs, FramePlan frame) {
    StructPlan plan = frame.plan();
    return structs.outermost(new StructPlan(
        plan.name(),
        plan.doc(),
        blocked(plan.steps()),
        plan.slots(),
        plan.bits(),
        plan.parameters(),
        plan.kept(),
        List.of()));
  }

  /** What a field of the header holds if it is not given, in whichever branch it stands. */
  public static Code blank(Struct frame, Component field) {
    return frame.blank(field.read().shape(), List.of());
  }

  /** The sizes that the body can have if its length counts units of several bytes, and otherwise null. */
  public static @Nullable Scale units(FramePlan frame) {
    List<Length> lengths = frame.plan().reads().stream()
        .filter(FrameCutWalk::isBody)
        .flatMap(read -> read.lengths().stream())
        .toList();
    Scale scale =
        lengths.size() == 1 ? scale(lengths.get(0).term(), lengths.get(0).field()) : null;
    return scale != null && scale.factor > 1 ? scale : null;
  }

  private static @Nullable Scale scale(Term term, Term.@Nullable Slot field) {
    if (term instanceof Term.Constant constant) {
      return new Scale(0, constant.value());
    }
    if (!(term instanceof Term.Binary binary)) {
      return term.equals(field) ? new Scale(1, 0) : null;
    }
    Scale left = scale(binary.left(), field);
    Scale right = scale(binary.right(), field);
    if (left == null || right == null) {
      return null;
    }
    return switch (binary.operator()) {
      case PLUS -> new Scale(left.factor + right.factor, left.offset + right.offset);
      case MINUS -> new Scale(left.factor - right.factor, left.offset - right.offset);
      case TIMES ->
        new Scale(
            left.factor * right.offset + right.factor * left.offset, left.offset * right.offset);
      case SHIFT_LEFT -> new Scale(left.factor << right.offset, left.offset << right.offset);
      default -> null;
    };
  }

  private static List<Step> blocked(List<Step> steps) {
    return steps.stream().map(FrameBuild::blocked).toList();
  }

  private static Step blocked(Step step) {
    if (step instanceof Step.Read read
        && FrameCutWalk.isBody(read)
        && StructPlan.sizeOf(read.shape()) instanceof Size.Counted counted) {
      var rest = new Step.Read(read.field(), Shape.Blob.of(new Size.ToEnd()), read.hints(), null);
      return new Step.Sized(counted.length(), "the frame's length", List.of(rest));
    }
    if (step instanceof Step.Branch branch) {
      return new Step.Branch(
          branch.condition(), branch.source(), blocked(branch.then()), blocked(branch.otherwise()));
    }
    if (step instanceof Step.Switch union) {
      List<Step.Case> cases = union.cases().stream()
          .map(each ->
              new Step.Case(each.values(), each.condition(), each.source(), blocked(each.steps())))
          .toList();
      return new Step.Switch(union.subject(), cases, blocked(union.otherwise()));
    }
    if (step instanceof Step.Sized sized) {
      return new Step.Sized(sized.length(), sized.source(), blocked(sized.steps()));
    }
    return step instanceof Step.Inflate zlib
        ? new Step.Inflate(zlib.length(), blocked(zlib.steps()), zlib.marker())
        : step;
  }
}
