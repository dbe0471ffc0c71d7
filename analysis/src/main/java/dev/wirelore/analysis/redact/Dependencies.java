package dev.wirelore.analysis.redact;

import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Size;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.layout.Expr;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Type;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How the values in a layout depend on one another, which decides if they can be rewritten one by one. */
final class Dependencies {
  private final Set<String> consulted = new HashSet<>();
  private final Set<Type> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final IdentityHashMap<Field, Key> keys = new IdentityHashMap<>();
  private boolean streams;
  private boolean measures;

  /** What announces a field of a keyed block, and the field's place there. */
  record Key(Member.Keyed.Entry entry, int place) {}

  Dependencies(Type.Struct body) {
    streams = isPlain(StructPlan.of(body));
    type(body);
  }

  /** Whether the released layout classes, which are all that a visitor sees, say everything about it. */
  private static boolean isPlain(StructPlan plan) {
    return plan.kept().isEmpty()
        && plan.allSteps()
            .noneMatch(step -> step instanceof Step.Sized
                || step instanceof Step.Inflate
                || step instanceof Step.Read read && !isPlain(read.shape()));
  }

  private static boolean isPlain(Shape shape) {
    if (StructPlan.sizeOf(shape) instanceof Size.Prefixed prefixed && !isPlain(prefixed.prefix())) {
      return false;
    }
    if (shape instanceof Shape.Nested nested) {
      return nested.arguments().isEmpty() && nested.plan().kept().isEmpty();
    }
    return shape instanceof Shape.Array array
        ? isPlain(array.element())
        : !(shape instanceof Shape.Recursion
            || shape instanceof Shape.Number number
                && (number.zigzag() || number.highestBitFirst()));
  }

  /** Whether encoding a packet's values takes the same way through the layout as decoding it did. */
  boolean streams() {
    return streams;
  }

  /** Whether a condition counts the bytes that remain, so that a change of size may break it. */
  boolean measures() {
    return measures;
  }

  /** Whether an expression reads a field of this name, so that changing it may change what follows. */
  boolean isConsulted(Field field) {
    return consulted.contains(field.name());
  }

  /** Null for a field outside keyed blocks. */
  @Nullable
  Key key(Field field) {
    return keys.isEmpty() ? null : keys.get(field);
  }

  private void type(Type type) {
    if (type instanceof Type.Struct struct && seen.add(struct)) {
      members(struct.members(), struct.fields().stream().map(Field::name).toList());
    } else if (type instanceof Type.Array array) {
      extent(array.extent());
      type(array.element());
    } else if (type instanceof Type.Text text) {
      streams &= !text.padded() || !(text.extent() instanceof Extent.Counted);
      extent(text.extent());
    } else if (type instanceof Type.Blob blob) {
      extent(blob.extent());
    }
  }

  private void members(List<Member> members, List<String> names) {
    for (Member member : members) {
      if (member instanceof Member.Branch branch) {
        streams &= !branch.condition().usesInput() || showsInValues(branch, names);
        measures |= branch.condition().usesInput() && !asksIfAnyRemain(branch);
        expression(branch.condition());
        members(branch.then(), names);
        members(branch.otherwise(), names);
      } else if (member instanceof Member.Requirement rule) {
        measures |= rule.condition().usesInput();
        expression(rule.condition());
      } else if (member instanceof Member.Keyed block) {
        keyed(block);
      } else if (member instanceof Field field) {
        type(field.type());
      }
    }
  }

  private static boolean asksIfAnyRemain(Member.Branch branch) {
    return branch.otherwise().isEmpty()
        && branch
            .condition()
            .equals(new Expr.Binary(Expr.Operator.GREATER, new Expr.Input(), new Expr.Constant(0)));
  }

  private void keyed(Member.Keyed block) {
    streams &= block.unknown() == null;
    for (Member.Keyed.Entry entry : block.entries()) {
      keys.put(entry.field(), new Key(entry, keys.size()));
      type(entry.field().type());
    }
  }

  /** The encoder knows nothing of the bytes that remain, and takes a branch if one of its fields is given. */
  private static boolean showsInValues(Member.Branch branch, List<String> names) {
    List<String> own = Member.fields(branch.then()).stream().map(Field::name).toList();
    return !branch.then().isEmpty()
        && branch.then().get(0) instanceof Field first
        && (!first.optional() || branch.otherwise().isEmpty())
        && names.stream().filter(own::contains).count() == own.size();
  }

  private void extent(Extent extent) {
    if (extent instanceof Extent.Counted counted) {
      streams &= !counted.count().usesInput();
      expression(counted.count());
    }
  }

  private void expression(Expr expr) {
    if (expr instanceof Expr.Ref ref) {
      // A reference with no slot stands for a term that Expr cannot say, such as popcount(mask).
      streams &= ref.slot() >= 0;
      consulted.add(ref.name());
    } else if (expr instanceof Expr.Rotate rotate) {
      expression(rotate.value());
    } else if (expr instanceof Expr.Binary binary) {
      expression(binary.left());
      expression(binary.right());
    }
  }
}
