package dev.wirelore.codegen.walk;

import dev.wirelore.core.InputException;
import dev.wirelore.core.internal.plan.FramePlan;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Size;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.internal.plan.Term;
import java.util.List;
import java.util.Objects;

/**
 * The statements that cut one frame from a stream. They return early where it is not whole yet, and
 * call the frame's {@code setId}, {@code putHeader}, {@code put} for a variable, {@code setBody},
 * {@code measure} for the length of a body that has none, and at last {@code endAt}.
 */
public final class FrameCutWalk extends ReadWalk {
  private final Code.Local frame;

  private FrameCutWalk(Struct struct, Code.Local in, Code.Local frame) {
    super(struct, in);
    this.frame = frame;
  }

  public static Struct struct(Structs structs, FramePlan frame) {
    for (Step.Read read : frame.plan().reads()) {
      if (read.shape().innermost() instanceof Shape.Nested inner
          && inner.plan().has(Step.Assign.class)) {
        throw new InputException("a generated frame cannot follow the 'set' in its struct "
            + inner.plan().name() + "; move it into the frame, or write 'include "
            + inner.plan().name() + "'");
      }
    }
    return structs.outermost(frame.plan());
  }

  public static List<Statement> of(Struct struct, Code.Local in, Code.Local frame) {
    var walk = new FrameCutWalk(struct, in, frame);
    return walk.block(() -> {
      struct.components().stream()
          .filter(component -> component.conditional() && !isBody(component.read()))
          .forEach(component ->
              walk.add(new Statement.Declare(component, new Code.Absent(component.type()))));
      struct.plan().steps().forEach(walk::step);
      walk.evaluate(frame.call("endAt", in.call("position")));
    });
  }

  static boolean isBody(Step.Read read) {
    return read.field().name().equals(FramePlan.BODY);
  }

  @Override
  void step(Step step) {
    if (step instanceof Step.Read read && isBody(read)) {
      evaluate(
          frame.call("setBody", body(Objects.requireNonNull(StructPlan.sizeOf(read.shape())))));
    } else if (step instanceof Step.Show show) {
      hand(show.member().name(), number(show.value()));
    } else if (step instanceof Step.Assign assign) {
      evaluate(frame.call("put", assign.variable().name(), number(assign.value())));
    } else {
      await(step);
      super.step(step);
      if (step instanceof Step.Read read) {
        hand(read);
      } else if (step instanceof Step.Keyed keyed) {
        keyed
            .entries()
            .forEach(entry ->
                when(Builtin.IS_PRESENT.of(struct.component(entry).local()), () -> hand(entry)));
      }
    }
  }

  /** For the usual causes of a frame that is not whole. The reader throws for the others. */
  private void await(Step step) {
    if (step instanceof Step.Sized sized) {
      returnIf(in.call("awaits", number(sized.length().term())));
    } else if (step instanceof Step.Read read
        && read.shape() instanceof Shape.Number shape
        && shape.type().aligned()) {
      returnIf(in.call("awaits", shape.type().leadBits() / 8));
    }
  }

  private void returnIf(Code condition) {
    when(condition, () -> add(Statement.Jump.RETURN));
  }

  private Code body(Size size) {
    if (size instanceof Size.Until until) {
      returnIf(in.call("awaitsByte", until.terminator()));
      if (until.consumed()) {
        return in.call("bytesUntil", until.terminator(), until.required());
      }
    }
    Code length = let(
        "bodySize",
        size instanceof Size.OfMessage ? frame.call("measure", in.call("ahead")) : length(size));
    returnIf(in.call("awaits", length));
    return in.call("bytes", length);
  }

  private void hand(Step.Read read) {
    if (read.shape() instanceof Shape.Number) {
      hand(
          read.field().name(),
          number(new Term.Slot(read.field().name(), read.field().slot())));
    }
  }

  private void hand(String name, Code number) {
    evaluate(
        name.equals(FramePlan.ID)
            ? frame.call("setId", number)
            : frame.call("putHeader", name, number));
  }
}
