package dev.wirelore.codegen.walk;

import dev.wirelore.core.InputException;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Size;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.internal.plan.Structure;
import dev.wirelore.core.internal.plan.Term;
import dev.wirelore.core.layout.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The generated type of one message or struct: which field goes into which component. */
public final class Struct {
  final Structs structs;
  private final StructPlan plan;

  /** The structs around this one, and then itself. Empty for a message. */
  private final List<StructPlan> open;

  private final Identifiers identifiers;
  private final IdentityHashMap<Field, Component> byField = new IdentityHashMap<>();
  private final List<Component> components = new ArrayList<>();
  private final Map<Integer, Step.Read> bySlot = new HashMap<>();
  private @Nullable Parameters parameters;

  /**
   * What reading and writing are given besides the reader or writer.
   *
   * @param context null if the patch has none
   * @param depth null for a message, and where no struct contains itself
   * @param numbers one for each of the plan's parameters
   * @param next the context that the {@code set}s so far have made
   */
  public record Parameters(
      Code.@Nullable Local context,
      Code.@Nullable Local depth,
      List<Code.Local> numbers,
      Code.Local next) {}

  Struct(Structs structs, StructPlan plan, List<StructPlan> open, Identifiers identifiers) {
    this.structs = structs;
    this.plan = plan;
    this.open = open;
    this.identifiers = identifiers;
  }

  public StructPlan plan() {
    return plan;
  }

  public Identifiers identifiers() {
    return identifiers;
  }

  /** Named after the components, so that those keep the names of their fields. */
  public Parameters parameters() {
    if (parameters == null) {
      components();
      parameters = new Parameters(
          structs.passesContext() ? local("context") : null,
          structs.isRecursive() && !open.isEmpty() ? local("depth") : null,
          plan.parameters().stream()
              .map(each -> local("outer_" + each.source().replaceAll("\\W", "_")))
              .toList(),
          local("nextContext"));
    }
    return parameters;
  }

  Code.Local local(String wanted) {
    return new Code.Local(identifiers.variable(wanted));
  }

  /** Worked out on first use, since a struct may be among its own components. */
  public List<Component> components() {
    if (components.isEmpty()) {
      List<Step> certain = certain(plan.steps()).toList();
      Step.all(plan.steps()).forEach(step -> {
        if (step instanceof Step.Read read) {
          add(read, certain);
        } else if (step instanceof Step.Keyed keyed) {
          keyed.entries().forEach(entry -> add(entry, certain));
          Stream.ofNullable(keyed.unknown()).forEach(unknown -> add(unknown, certain));
        }
      });
    }
    return components;
  }

  /** Those that a record holds. */
  public List<Component> kept() {
    return components().stream().filter(component -> !component.workedOut()).toList();
  }

  /** Those that only some branches of an {@code if} or a {@code switch} have. */
  List<Component> branched() {
    Set<String> names = Step.all(plan.steps())
        .filter(step -> step instanceof Step.Branch || step instanceof Step.Switch)
        .flatMap(choice -> Step.all(choice.inner()))
        .flatMap(step -> step instanceof Step.Keyed keyed
            ? Stream.ofNullable(keyed.unknown())
            : step instanceof Step.Read read ? Stream.of(read) : Stream.<Step.Read>empty())
        .map(read -> component(read).name())
        .collect(Collectors.toSet());
    return components().stream()
        .filter(component -> component.conditional() && names.contains(component.name()))
        .toList();
  }

  /** The components that stand directly in a branch with this one, itself included. */
  public List<Component> inBranchWith(Component component) {
    return Step.all(plan.steps())
        .flatMap(Struct::branches)
        .map(branch -> branch.stream()
            .filter(Step.Read.class::isInstance)
            .map(step -> component((Step.Read) step))
            .toList())
        .filter(held -> held.stream().anyMatch(each -> each.name().equals(component.name())))
        .flatMap(List::stream)
        .toList();
  }

  private static Stream<List<Step>> branches(Step step) {
    if (step instanceof Step.Switch union) {
      return Stream.concat(
          union.cases().stream().map(Step.Case::steps), Stream.of(union.otherwise()));
    }
    return step instanceof Step.Branch branch
        ? Stream.of(branch.then(), branch.otherwise())
        : Stream.empty();
  }

  /** Zero or empty, even for a component that may be absent. */
  public Code zero(Component component) {
    return blank(component.read().shape(), List.of());
  }

  /** The steps that always run. A block is left out whole if the message has ended before it. */
  private Stream<Step> certain(List<Step> steps) {
    return steps.stream()
        .flatMap(step -> !(step instanceof Step.Sized || step instanceof Step.Inflate)
            ? Stream.of(step)
            : plan.mayEndEarly()
                ? Stream.empty()
                : Stream.concat(Stream.of(step), certain(step.inner())));
  }

  @SuppressWarnings("ReferenceEquality")
  private void add(Step.Read read, List<Step> certain) {
    Field field = read.field();
    if (byField.containsKey(field)) {
      return;
    }
    ValueType type = type(read.shape());
    boolean conditional = certain.stream().noneMatch(step -> step == read);
    boolean plainNumber =
        !conditional && (type == ValueType.Plain.INT || type == ValueType.Plain.LONG);
    Step.Read sizeOf = plainNumber ? arrayCountedBy(field, certain) : null;
    boolean workedOut = sizeOf != null || plainNumber && onlySizesABlock(field, certain);
    Component component = components.stream()
        .filter(
            other -> other.field().name().equals(field.name()) && other.type().equals(type))
        .findAny()
        .orElse(null);
    if (component == null) {
      component = new Component(
          identifiers.variable(field.name()), read, type, conditional, workedOut, sizeOf);
      components.add(component);
    }
    byField.put(field, component);
    bySlot.put(field.slot(), read);
  }

  private static Step.@Nullable Read arrayCountedBy(Field count, List<Step> certain) {
    for (Step step : certain) {
      if (step instanceof Step.Read read
          && read.shape() instanceof Shape.Array array
          && array.size() instanceof Size.Counted counted
          && isSlotOf(count, counted.length().term())) {
        return read;
      }
    }
    return null;
  }

  private boolean onlySizesABlock(Field field, List<Step> certain) {
    return certain.stream().anyMatch(step -> isSizedBy(field, step))
        && isRewritten(field)
        && uses(field, Step.all(plan.steps()).filter(step -> !(step instanceof Step.Show))) == 1;
  }

  /** Whether a writer puts this field right once it knows the size of a block. It cannot if other bytes depend on it too. */
  boolean isRewritten(Field field) {
    return Step.all(plan.steps()).anyMatch(step -> isSizedBy(field, step))
        && !structs.isLookedInto(plan, field)
        && uses(field, plan.reads().stream()) == 0;
  }

  private static boolean isSizedBy(Field field, Step block) {
    return !(block instanceof Step.Read)
        && block.lengths().stream()
            .anyMatch(length ->
                isSlotOf(field, length.field()) && !length.term().uses(Term.Header.class));
  }

  private static long uses(Field field, Stream<? extends Step> steps) {
    return steps
        .flatMap(step -> step.terms().stream())
        .flatMap(Term::parts)
        .filter(term -> isSlotOf(field, term))
        .count();
  }

  private static boolean isSlotOf(Field field, @Nullable Term term) {
    return term instanceof Term.Slot slot && slot.slot() == field.slot();
  }

  Component component(Step.Read read) {
    components();
    return Objects.requireNonNull(byField.get(read.field()));
  }

  Step.Read read(Term.Slot slot) {
    components();
    return Objects.requireNonNull(bySlot.get(slot.slot()));
  }

  /** The type of a nested or recursive struct among this one's fields. */
  Struct inner(Shape struct) {
    return structs.innermost(Structure.enter(struct, open));
  }

  /** Whether it, or a struct that it leads to, sets a variable. */
  public boolean assigns() {
    return plan.has(Step.Assign.class)
        || plan.allSteps()
                .anyMatch(step -> step instanceof Step.Read read
                    && read.shape().innermost() instanceof Shape.Recursion)
            && open.stream().anyMatch(outer -> outer.has(Step.Assign.class));
  }

  ValueType type(Shape shape) {
    if (shape instanceof Shape.Number number) {
      return ValueType.of(number.type());
    }
    if (shape instanceof Shape.Real real) {
      return real.type().bits() == 32 ? ValueType.Plain.FLOAT : ValueType.Plain.DOUBLE;
    }
    if (shape instanceof Shape.Array array) {
      return new ValueType.ListOf(type(array.element()));
    }
    return shape instanceof Shape.Text
        ? ValueType.Plain.TEXT
        : shape instanceof Shape.Blob
            ? ValueType.Plain.BYTES
            : new ValueType.RecordOf(inner(shape));
  }

  /** Zero, empty or absent. */
  public Code blank(Component component) {
    return blank(component, List.of());
  }

  private Code blank(Component component, List<Struct> within) {
    return component.conditional()
        ? new Code.Absent(component.type())
        : blank(component.read().shape(), within);
  }

  Code blank(Shape shape, List<Struct> within) {
    ValueType type = type(shape);
    if (shape instanceof Shape.Array array) {
      return array.size() instanceof Size.Fixed fixed
          ? Builtin.COPIES.of(fixed.count(), blank(array.element(), within))
          : Builtin.EMPTY_LIST.of();
    }
    if (type instanceof ValueType.RecordOf record) {
      Struct inner = record.struct();
      if (within.contains(inner)) {
        throw new InputException(
            "'" + inner.plan.name()
                + "' always contains itself; put that field under an 'if', or in an array that can be empty");
      }
      List<Struct> deeper = Stream.concat(within.stream(), Stream.of(inner)).toList();
      return new Code.NewRecord(
          inner, inner.kept().stream().map(each -> inner.blank(each, deeper)).toList());
    }
    if (!(type instanceof ValueType.Plain plain)) {
      return Code.of(0L).as(type);
    }
    return switch (plain) {
      case BOOLEAN -> Code.of(false);
      case INT -> Code.of(0);
      case LONG -> Code.of(0L);
      case FLOAT -> Code.of(0f);
      case DOUBLE -> Code.of(0d);
      case TEXT -> Code.of("");
      case BYTES ->
        Builtin.BLOB_OF_BYTES.of(Builtin.ZEROS.of(Math.max(0, shape.type().bits() / 8)));
    };
  }
}
