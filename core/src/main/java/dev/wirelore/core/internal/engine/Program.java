package dev.wirelore.core.internal.engine;

import dev.wirelore.core.internal.plan.PlannedMembers;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Size;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.internal.plan.Term;
import dev.wirelore.core.internal.syntax.FieldHints;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** A struct's plan as the engine runs it. It is made once, and hangs from the layout. */
final class Program {
  final StructPlan plan;
  final Op[] ops;
  final int slots;
  private final Set<Integer> lengthSlots;
  private final List<Op> fields = new ArrayList<>();

  private Program(StructPlan plan) {
    this.plan = plan;
    slots = plan.slots();
    lengthSlots = plan.lengthSlots();
    ops = ops(plan.steps());
    for (Op count : fields) {
      if (count.field.counts()) {
        count.counted = fields.stream()
            .filter(each -> StructPlan.sizeOf(each.shape) instanceof Size.Counted counted
                && counted.length().term() instanceof Term.Slot slot
                && slot.slot() == count.slot)
            .toList();
      }
    }
  }

  static Program of(Type.Struct type) {
    if (!(type.members() instanceof PlannedMembers planned)) {
      return new Program(StructPlan.of(type));
    }
    if (planned.compiled instanceof Program program) {
      return program;
    }
    var program = new Program(planned.plan());
    planned.compiled = program;
    return program;
  }

  /** For the entries of a protobuf block that its layout does not list. */
  static Op unlisted(Field field) {
    var shape = new Shape.Blob((Type.Blob) field.type(), new Size.ToEnd());
    return value(new Step.Read(field, shape, FieldHints.NONE, null), shape);
  }

  private Op[] ops(List<Step> steps) {
    var made = new Op[steps.size()];
    for (int i = 0; i < made.length; i++) {
      made[i] = steps.get(i) instanceof Step.Read read ? field(read) : other(steps.get(i));
    }
    return made;
  }

  private Op field(Step.Read read) {
    Op op = value(read, read.shape());
    op.scramble = read.scramble();
    op.kind = op.scramble == null ? op.kind : Op.NUMBER;
    op.slot = op.field.slot();
    op.leadBits = op.field.optional() ? read.leadBits() : -1;
    op.kept = plan.kept().contains(op.field.name());
    op.isLength = lengthSlots.contains(op.slot);
    fields.add(op);
    return op;
  }

  private static Op value(Step.Read read, Shape shape) {
    var op = new Op();
    op.step = read;
    op.field = read.field();
    op.shape = shape;
    if (shape instanceof Shape.Number number) {
      op.integer = number.type();
      op.width = op.integer.width();
      op.bigEndian = op.integer.bigEndian();
      op.kind = kind(op.integer);
    } else if (shape instanceof Shape.Array array) {
      op.kind = Op.ARRAY;
      op.size = array.size();
      op.element = value(read, array.element());
      op.element.leadBits = op.field.optional() && op.size instanceof Size.Fixed
          ? array.element().type().leadBits()
          : -1;
      op.leastBytes = Math.max(1, (array.element().type().bits() + 7) / 8);
    } else if (shape instanceof Shape.Text || shape instanceof Shape.Blob) {
      op.kind = shape instanceof Shape.Text ? Op.TEXT : Op.BLOB;
      op.size = Objects.requireNonNull(StructPlan.sizeOf(shape));
    } else {
      op.kind = shape instanceof Shape.Real ? Op.REAL : Op.STRUCT;
      op.program = shape instanceof Shape.Nested nested ? of(nested.type()) : null;
    }
    return op;
  }

  private static int kind(Type.Int type) {
    if (type.coding() == Type.Coding.VL64) {
      return Op.VL64;
    }
    if (type.signed()) {
      return Op.NUMBER;
    }
    return type.coding() == Type.Coding.BYTES
        ? Op.UNSIGNED
        : type.coding() == Type.Coding.BITS && !type.bigEndian() ? Op.BITS : Op.NUMBER;
  }

  private Op other(Step step) {
    var op = new Op();
    op.step = step;
    op.kind = step instanceof Step.Skip ? Op.SKIP : Op.OTHER;
    if (step instanceof Step.Branch branch) {
      op.blocks = new Op[][] {ops(branch.then()), ops(branch.otherwise())};
      op.usesInput = branch.condition().uses(Term.Input.class);
    } else if (step instanceof Step.Switch union) {
      var blockOfValue = new TreeMap<Long, Integer>();
      op.blocks = new Op[union.cases().size() + 1][];
      for (int i = 0; i < union.cases().size(); i++) {
        op.blocks[i] = ops(union.cases().get(i).steps());
        for (long value : union.cases().get(i).values()) {
          blockOfValue.putIfAbsent(value, i);
        }
      }
      op.blocks[union.cases().size()] = ops(union.otherwise());
      op.caseValues = blockOfValue.keySet().stream().mapToLong(Long::longValue).toArray();
      op.caseBlocks = blockOfValue.values().stream().mapToInt(Integer::intValue).toArray();
    } else {
      op.blocks = new Op[][] {ops(step.inner())};
      op.usesInput = step instanceof Step.Require rule && rule.condition().uses(Term.Input.class);
    }
    return op;
  }
}
