package dev.wirelore.codegen.walk;

import dev.wirelore.core.internal.plan.Facade;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.Term;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Turns terms into expressions over the variables of one struct, at the place that a walk has reached. */
public final class TermWalk {
  private static final Code ZERO = Code.of(0L);
  private final Struct struct;
  private final @Nullable Code context;

  /** The latest field of each name, which is the one in sight. */
  private final Map<String, Component> passed = new HashMap<>();

  /** The slots whose number is in a variable of its own, and not in its component. */
  private final Map<Integer, Code> replaced = new HashMap<>();

  private Code index = ZERO;

  TermWalk(Struct struct, @Nullable Code context) {
    this.struct = struct;
    this.context = context;
  }

  /** The condition of a message's {@code when}. */
  public static Code when(Struct message, Term condition, Code.Local context) {
    return new TermWalk(message, context).condition(condition, ZERO);
  }

  void pass(Step.Read read) {
    passed.put(read.field().name(), struct.component(read));
  }

  void replace(int slot, Code number) {
    replaced.put(slot, number);
  }

  /** Runs the walk of an array's entry. */
  void atIndex(Code entryIndex, Runnable entry) {
    Code outer = index;
    index = entryIndex;
    entry.run();
    index = outer;
  }

  Code condition(Term term, Code input) {
    if (!(term instanceof Term.Binary binary && binary.operator().logical())) {
      return number(term, input).infix("!=", 0);
    }
    String symbol = binary.operator().symbol();
    return symbol.equals("&&") || symbol.equals("||")
        ? condition(binary.left(), input).infix(symbol, condition(binary.right(), input))
        : number(binary.left(), input).infix(symbol, number(binary.right(), input));
  }

  /** {@code input} stands for {@link Term.Input}. */
  Code number(Term term, Code input) {
    if (term instanceof Term.Constant constant) {
      return Code.of(constant.value());
    }
    if (term instanceof Term.Binary binary) {
      return binary.operator().logical()
          ? Builtin.CHOOSE.of(condition(term, input), 1L, 0L)
          : number(binary.left(), input)
              .infix(binary.operator().symbol(), number(binary.right(), input));
    }
    if (term instanceof Term.Rotate rotate) {
      return Builtin.ROTATE_LEFT.of(
          number(rotate.value(), input), rotate.distance(), rotate.width());
    }
    if (term instanceof Term.Popcount ones) {
      return Builtin.POPCOUNT.of(number(ones.value(), input).infix("&", -1L >>> -ones.width()));
    }
    if (term instanceof Term.Total total) {
      return path(total.array(), input, ZERO, (list, type) -> total(total.function(), list, type));
    }
    if (term instanceof Term.Part || term instanceof Term.Entry) {
      return path(term, input, ZERO, (value, type) -> isNumber(type) ? value.number(type) : ZERO);
    }
    return term instanceof Term.Input ? input : leaf(term);
  }

  private Code leaf(Term term) {
    if (term instanceof Term.Slot slot) {
      Step.Read read = struct.read(slot);
      Component component = struct.component(read);
      return read.shape() instanceof Shape.Text text
          ? Builtin.TEXT_KEY.of(
              new Code.TextCode(text.type().charset()).call("encode", component.local()))
          : replaced.getOrDefault(slot.slot(), component.local().number(component.type()));
    }
    if (term instanceof Term.Parameter parameter) {
      return struct.parameters().numbers().get(struct.plan().parameters().indexOf(parameter));
    }
    if (term instanceof Term.Index) {
      return Builtin.TO_LONG.of(index);
    }
    int place = term instanceof Term.Variable variable
        ? variable.index()
        : struct.structs.context().index((Term.Header) term);
    return Objects.requireNonNull(context).call("valueAt", place);
  }

  private static boolean isNumber(ValueType type) {
    return type instanceof ValueType.Enumeration
        || type == ValueType.Plain.BOOLEAN
        || type == ValueType.Plain.INT
        || type == ValueType.Plain.LONG;
  }

  private Code total(Term.Total.Function function, Code list, ValueType type) {
    if (!(type instanceof ValueType.ListOf entries)) {
      return ZERO;
    }
    if (function == Term.Total.Function.COUNT) {
      return Builtin.TO_LONG.of(Builtin.LIST_SIZE.of(list));
    }
    Code.Local entry = struct.local("each");
    Code number = isNumber(entries.element()) ? entry.number(entries.element()) : ZERO;
    return Builtin.LIST_SUM.of(
        list,
        new Code.Lambda(
            entry, function == Term.Total.Function.SUM ? number : Builtin.POPCOUNT.of(number)));
  }

  /** The number that {@code use} makes of the value at the end of a path, or {@code absent} if a branch has left it out. */
  private Code path(Term term, Code input, Code absent, BiFunction<Code, ValueType, Code> use) {
    if (term instanceof Term.Entry entry) {
      Code wanted = number(entry.index(), input);
      String name = Facade.source(entry.array());
      Code none = Builtin.NO_ENTRY.of(wanted, name);
      return path(
          entry.array(),
          input,
          none,
          (list, type) -> type instanceof ValueType.ListOf entries
              ? use.apply(Builtin.LIST_ENTRY.of(list, wanted, name), entries.element())
              : none);
    }
    if (term instanceof Term.Part part) {
      return path(
          part.struct(),
          input,
          absent,
          (value, type) -> type instanceof ValueType.RecordOf record
              ? part(record.struct(), value, part.name(), absent, use)
              : absent);
    }
    Component kept = Objects.requireNonNull(passed.get(((Term.Kept) term).name()));
    return use.apply(kept.local(), kept.type());
  }

  /** Branches may give one name several components, of which at most one is present. */
  private static Code part(
      Struct owner, Code value, String name, Code absent, BiFunction<Code, ValueType, Code> use) {
    Code found = absent;
    for (Component component : owner.components()) {
      if (component.field().name().equals(name)) {
        Code held = component.sizeOf() == null
            ? new Code.ComponentOf(value, component)
            : Builtin.LIST_SIZE.of(
                new Code.ComponentOf(value, owner.component(component.sizeOf())));
        Code used = use.apply(held, component.type());
        found = component.conditional()
            ? Builtin.CHOOSE.of(Builtin.IS_PRESENT.of(held), used, found)
            : used;
      }
    }
    return found;
  }
}
