package dev.wirelore.core.internal.plan;

import dev.wirelore.core.layout.Type;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one message, frame or struct is read and written.
 *
 * @param slots how many numbers its terms can refer to, parameters included
 * @param bits its size, or {@link Type#VARIES}
 * @param parameters the numbers that it takes from the struct around it
 * @param kept the names of its structs and arrays that terms look into
 * @param annotations what its values mean; reading and writing ignore them
 */
public record StructPlan(
    String name,
    String doc,
    List<Step> steps,
    int slots,
    int bits,
    List<Term.Parameter> parameters,
    Set<String> kept,
    List<Annotation> annotations) {
  /** The plan of a released type. One that was built by hand is lowered afresh. */
  public static StructPlan of(Type.Struct type) {
    return type.members() instanceof PlannedMembers planned
        ? planned.plan()
        : Lowering.struct(type);
  }

  /** The released form of this plan. */
  public Type.Struct toType() {
    return new Type.Struct(name, doc, new PlannedMembers(this), slots, bits, false);
  }

  /** Every field, in order, from all branches. */
  public List<Step.Read> reads() {
    return Step.reads(steps);
  }

  /** Every step, those of the structs within it included. */
  public Stream<Step> allSteps() {
    return Step.all(steps).flatMap(step -> {
      Shape shape = step instanceof Step.Read read ? read.shape() : null;
      while (shape instanceof Shape.Array array) {
        shape = array.element();
      }
      return Stream.concat(
          Stream.of(step),
          shape instanceof Shape.Nested nested ? nested.plan().allSteps() : Stream.empty());
    });
  }

  /** Whether the message may end before one of this struct's own fields. */
  public boolean mayEndEarly() {
    return Step.all(steps)
        .anyMatch(step -> step instanceof Step.Read read && read.field().optional());
  }

  public boolean has(Class<? extends Step> kind) {
    return allSteps().anyMatch(kind::isInstance);
  }

  /** The slots of the fields that a writer can work out from the size of what follows them. */
  public Set<Integer> lengthSlots() {
    return Step.all(steps)
        .map(StructPlan::length)
        .filter(Objects::nonNull)
        .map(Length::field)
        .filter(Objects::nonNull)
        .map(Term.Slot::slot)
        .collect(Collectors.toSet());
  }

  private static @Nullable Length length(Step step) {
    if (step instanceof Step.Read read) {
      return sizeOf(read.shape()) instanceof Size.Counted counted ? counted.length() : null;
    }
    return step instanceof Step.Sized sized
        ? sized.length()
        : step instanceof Step.Inflate zlib ? zlib.length() : null;
  }

  /** Null for a number or a struct. */
  public static @Nullable Size sizeOf(Shape shape) {
    if (shape instanceof Shape.Array array) {
      return array.size();
    }
    return shape instanceof Shape.Text text
        ? text.size()
        : shape instanceof Shape.Blob blob ? blob.size() : null;
  }
}
