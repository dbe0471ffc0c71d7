package dev.wirelore.codegen.walk;

import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Size;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.layout.Type;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the fields that lie before a message's early end. A record keeps only the length of its body,
 * so where offsets vary, the message is written up to that length.
 */
public final class EarlyEndWalk extends WriteWalk {
  private final Code out;
  private final Code bodyBits;
  private final Code reached;
  private final List<Step.Read> reads;

  private EarlyEndWalk(Struct message, Code.Local out, Code bodyLength, Code reached) {
    super(message, out, false);
    this.out = out;
    this.reached = reached;
    bodyBits = bodyLength.infix("*", 8L);
    reads = exposed(message);
  }

  /**
   * Statements that add the name of each component that the body holds to the list {@code reached}.
   * The writer must end a byte after the body, so that a struct that was cut short runs over.
   */
  public static List<Statement> of(Struct message, Code.Local out, Code bodyLength, Code reached) {
    return new EarlyEndWalk(message, out, bodyLength, reached).method();
  }

  /** The components that an early end can leave zero or empty. */
  public static List<Component> components(Struct message) {
    List<String> names =
        exposed(message).stream().map(read -> message.component(read).name()).toList();
    return message.kept().stream().filter(each -> names.contains(each.name())).toList();
  }

  /** How long a body is that holds this component, or {@link Type#VARIES}. */
  public static int bytesToHold(Component component) {
    int offset = component.field().bitOffset();
    int bits = bitsToHold(component.read());
    return component.conditional() || offset == Type.VARIES || bits == Type.VARIES
        ? Type.VARIES
        : (offset + bits + 7) / 8;
  }

  private static List<Step.Read> exposed(Struct message) {
    return inBody(message.plan().steps())
        .dropWhile(read -> !read.field().optional())
        .toList();
  }

  /** What is in a keyed or zlib block is there whole, or absent. */
  private static Stream<Step.Read> inBody(List<Step> steps) {
    return steps.stream()
        .filter(step -> !(step instanceof Step.Keyed || step instanceof Step.Inflate))
        .flatMap(step -> step instanceof Step.Read read ? Stream.of(read) : inBody(step.inner()));
  }

  /** A body can end inside a struct or a fixed array. Any other field is there once it starts. */
  private static int bitsToHold(Step.Read read) {
    if (!read.field().optional()) {
      return 0;
    }
    return read.shape().innermost().type() instanceof Type.Struct
            || read.shape() instanceof Shape.Array array && array.size() instanceof Size.Fixed
        ? read.field().type().bits()
        : read.leadBits();
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  void step(Step step) {
    if (!(step instanceof Step.Read read) || reads.stream().noneMatch(each -> each == read)) {
      super.step(step);
    } else if (bitsToHold(read) == Type.VARIES) {
      super.step(read);
      reach(read, 0);
    } else {
      reach(read, bitsToHold(read));
      super.step(read);
    }
  }

  private void reach(Step.Read read, int bits) {
    when(
        out.call("bitLength").infix("+", bits).infix(">", bodyBits),
        () -> add(Statement.Jump.RETURN));
    evaluate(Builtin.LIST_ADD.of(reached, struct.component(read).name()));
  }
}
