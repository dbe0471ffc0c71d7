package dev.wirelore.codegen.walk;

import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.plan.FramePlan;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.Term;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The statements that apply a frame's {@code set}s, with the frame's fields taken from a context. */
public final class FrameSetWalk extends Walk {
  private final Code context;
  private final Code id;
  private final Code next;
  private final Set<Integer> knownSlots = new HashSet<>();

  private FrameSetWalk(Struct frame, Code context, Code id, Code next) {
    super(frame, context);
    this.context = context;
    this.id = id;
    this.next = next;
  }

  /** {@code next} is a map from the names of variables to their values, which the statements change. */
  public static List<Statement> of(
      Structs structs, Sender sender, Code context, Code id, Code next) {
    List<FramePlan> frames = structs.context().assigningFrames(sender);
    List<Statement> later = List.of();
    for (int i = frames.size() - 1; i >= 0; i--) {
      var walk = new FrameSetWalk(structs.frame(frames.get(i)), context, id, next);
      List<Statement> own = walk.block(walk.struct.plan().steps());
      Term when = frames.get(i).when();
      later = when == null ? own : List.of(new Statement.If(walk.condition(when), own, later));
    }
    return later;
  }

  private Code condition(Term term) {
    return terms.condition(term, Code.of(0L));
  }

  @Override
  void step(Step step) {
    if (step instanceof Step.Read read && read.shape() instanceof Shape.Number) {
      note(read.field().name(), read.field().slot());
    } else if (step instanceof Step.Sized || step instanceof Step.Inflate) {
      step.inner().forEach(this::step);
    } else if (Step.all(List.of(step)).anyMatch(FrameSetWalk::assigns)) {
      follow(step);
    }
  }

  private void note(String name, int slot) {
    ContextFields fields = struct.structs.context();
    if (name.equals(FramePlan.ID)) {
      terms.replace(slot, Builtin.TO_LONG.of(id));
      knownSlots.add(slot);
    } else if (fields.header().containsKey(name)) {
      terms.replace(slot, context.call("valueAt", fields.index(name)));
      knownSlots.add(slot);
    }
  }

  private static boolean assigns(Step step) {
    return step instanceof Step.Assign
        || step instanceof Step.Read read
            && read.shape().innermost() instanceof Shape.Nested nested
            && nested.plan().has(Step.Assign.class);
  }

  private void follow(Step step) {
    boolean known = step.terms().stream().flatMap(Term::parts).allMatch(this::isKnown);
    if (known && step instanceof Step.Assign assign) {
      evaluate(next.call("put", assign.variable().name(), number(assign.value())));
    } else if (known && step instanceof Step.Branch branch) {
      branch(branch, condition(branch.condition()));
    } else if (known && step instanceof Step.Switch union) {
      union(union);
    } else {
      require(Code.of(false), "the frame sets a variable from more than a context holds");
    }
  }

  private boolean isKnown(Term term) {
    return term instanceof Term.Slot slot
        ? knownSlots.contains(slot.slot())
        : term instanceof Term.Constant
            || term instanceof Term.Variable
            || term instanceof Term.Binary
            || term instanceof Term.Rotate
            || term instanceof Term.Popcount;
  }
}
