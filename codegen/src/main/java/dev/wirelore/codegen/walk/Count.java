package dev.wirelore.codegen.walk;

import dev.wirelore.core.internal.plan.Length;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Size;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.internal.plan.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A number that a record holds although it follows from the size of another component, as a count
 * inside a branch does.
 *
 * @param value the number, over the variable of {@code counted}
 */
public record Count(Component count, Component counted, Code value) {
  public static List<Count> of(Struct struct) {
    var counts = new ArrayList<Count>();
    for (Component counted : struct.kept()) {
      // Branches that share the component must agree on what counts it.
      List<@Nullable Count> ways = new ArrayList<>();
      struct.plan().reads().stream()
          .filter(read -> struct.component(read).name().equals(counted.name()))
          .forEach(read -> ways.add(of(struct, read)));
      Count first = ways.isEmpty() ? null : ways.get(0);
      if (first != null && ways.stream().allMatch(first::givesSame)) {
        counts.add(first);
      }
    }
    return counts;
  }

  private boolean givesSame(@Nullable Count other) {
    return other != null && count.name().equals(other.count.name()) && value.equals(other.value);
  }

  private static @Nullable Count of(Struct struct, Step.Read read) {
    if (!(StructPlan.sizeOf(read.shape()) instanceof Size.Counted size)
        || !hasPlainInverse(size.length())
        || read.shape() instanceof Shape.Text text && text.type().padded()) {
      return null;
    }
    Component count =
        struct.component(struct.read(Objects.requireNonNull(size.length().field())));
    if (count.workedOut()
        || count.type() != ValueType.Plain.INT && count.type() != ValueType.Plain.LONG) {
      return null;
    }
    Component counted = struct.component(read);
    Code given = Builtin.TO_LONG.of(size(read.shape(), counted.local()));
    return new Count(
        count,
        counted,
        new TermWalk(struct, null).number(size.length().inverse(), given).as(count.type()));
  }

  private static boolean hasPlainInverse(Length length) {
    return length.field() != null
        && length
            .inverse()
            .parts()
            .allMatch(term -> term instanceof Term.Input
                || term instanceof Term.Constant
                || term instanceof Term.Binary);
  }

  private static Code size(Shape shape, Code value) {
    if (shape instanceof Shape.Array) {
      return Builtin.LIST_SIZE.of(value);
    }
    return Builtin.BYTE_COUNT.of(
        shape instanceof Shape.Text text
            ? new Code.TextCode(text.type().charset()).call("encode", value)
            : Builtin.BYTES_OF_BLOB.of(value));
  }
}
