package dev.wirelore.codegen.walk;

import dev.wirelore.core.internal.plan.Length;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Size;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.internal.plan.Term;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The statements that write one struct from a record's components. */
public sealed class WriteWalk extends Walk permits EarlyEndWalk {
  /** Whether it also applies the {@code set}s. */
  private final boolean follows;

  private final Map<Integer, LengthField> lengthFields = new HashMap<>();

  /** The bit positions in sight, in the order of their making. Later ones move when a length grows. */
  private final List<Mark> marks = new ArrayList<>();

  /** The terms in sight that have been acted on. A length that is put right must not change their outcome. */
  private final List<Decision> decisions = new ArrayList<>();

  /** For each component that only some branches write, the variable that says whether one has. */
  private final Map<String, Code.Local> written = new HashMap<>();

  private Code out;

  private record Decision(Term term, boolean isCondition) {}

  private record Mark(Code writer, Code.Local position) {}

  /** A field that is written before the size that it holds is known. */
  private record LengthField(Step.Read read, Code.Local value, Mark start, Mark end) {}

  WriteWalk(Struct struct, Code.Local out, boolean follows) {
    super(struct);
    this.out = out;
    this.follows = follows;
  }

  public static List<Statement> of(Struct struct, Code.Local out) {
    return of(struct, out, component -> false);
  }

  /**
   * A value for a branch that is not taken is refused, since it would be lost.
   *
   * @param mayBeBlank the components for which zero or empty passes for no value there, as told by
   *     the language's {@code equals}
   */
  public static List<Statement> of(Struct struct, Code.Local out, Predicate<Component> mayBeBlank) {
    var walk = new WriteWalk(struct, out, false);
    return walk.block(() -> {
      List<Component> branched = struct.branched();
      branched.forEach(
          each -> walk.written.put(each.name(), walk.let(each.name() + "Written", false)));
      walk.method().forEach(walk::add);
      branched.forEach(each -> walk.refuseUnwritten(each, mayBeBlank.test(each)));
    });
  }

  private void refuseUnwritten(Component component, boolean mayBeBlank) {
    Code wasWritten = Objects.requireNonNull(written.get(component.name()));
    Code value = component.local();
    Code fine = wasWritten.infix("||", Builtin.NOT.of(Builtin.IS_PRESENT.of(value)));
    require(
        mayBeBlank ? fine.infix("||", value.call("equals", struct.zero(component))) : fine,
        title(component) + " has a value, but its branch is not taken");
  }

  private String title(Component component) {
    return struct.plan().name() + "." + component.field().name();
  }

  private void noteWritten(Step.Read read) {
    Code.Local flag = written.get(struct.component(read).name());
    if (flag != null) {
      add(new Statement.Assign(flag, Code.of(true)));
    }
  }

  /**
   * The body of {@code follow}, which writes the struct to learn which {@code set}s are reached. It
   * takes the arguments of {@code encode} and then {@link Struct.Parameters#next}, a map from the
   * names of variables to their values, which it changes.
   */
  public static List<Statement> following(Struct struct, Code.Local out) {
    return new WriteWalk(struct, out, true).method();
  }

  final List<Statement> method() {
    return method(() -> {
      for (Component component : struct.components()) {
        if (component.workedOut()) {
          Step.Read array = component.sizeOf();
          add(new Statement.Let(
              component.local(),
              array == null
                  ? Code.of(0)
                  : Builtin.LIST_SIZE.of(struct.component(array).local())));
        }
      }
    });
  }

  @Override
  List<Statement> block(Runnable part) {
    int outerMarks = marks.size();
    int outerDecisions = decisions.size();
    List<Statement> block = super.block(part);
    marks.subList(outerMarks, marks.size()).clear();
    decisions.subList(outerDecisions, decisions.size()).clear();
    return block;
  }

  /** What lies past an early end is blank, and need not fit the layout. */
  private void check(Code condition, String problem) {
    require(mayEndEarly ? out.call("ended").infix("||", condition) : condition, problem);
  }

  /** A {@code set} right at the end is still reached, though nothing more is written. */
  private void stopIfEnded() {
    if (mayEndEarly) {
      when(out.call(follows ? "pastEnd" : "ended"), () -> add(Statement.Jump.RETURN));
    }
  }

  @Override
  void step(Step step) {
    if (step instanceof Step.Read read) {
      field(read);
    } else if (step instanceof Step.Skip skip) {
      evaluate(out.call("skipBits", skip.bits()));
    } else if (step instanceof Step.Expect expect) {
      bytes(expect.bytes());
    } else if (step instanceof Step.Keyed keyed) {
      keyed(keyed);
    } else if (step instanceof Step.Require rule) {
      if (!rule.condition().uses(Term.Input.class)) {
        decisions.add(new Decision(rule.condition(), true));
        check(condition(rule.condition()), "the layout requires " + rule.source());
      }
    } else if (step instanceof Step.Assign assign) {
      if (follows) {
        stopIfEnded();
        evaluate(struct
            .parameters()
            .next()
            .call("put", assign.variable().name(), number(assign.value())));
      }
    } else if (!(step instanceof Step.Show)) {
      stopIfEnded();
      compound(step);
    }
  }

  private void compound(Step step) {
    if (step instanceof Step.Sized sized) {
      Code start = mark("blockStart", "align").position();
      sized.steps().forEach(this::step);
      Code size = let(
          "blockSize", Builtin.TO_LONG.of(out.call("align").infix("-", start).infix("/", 8)));
      settle(
          sized.length(),
          size,
          "the fields do not take the bytes that sized(" + sized.source() + ") needs");
    } else if (step instanceof Step.Inflate zlib) {
      deflate(zlib);
    } else if (step instanceof Step.Branch branch && branch.condition().uses(Term.Input.class)) {
      branch(branch, isGiven(branch.then()));
    } else if (step instanceof Step.Branch branch) {
      decisions.add(new Decision(branch.condition(), true));
      branch(branch, condition(branch.condition()));
    } else if (step instanceof Step.Switch union) {
      decisions.add(new Decision(union.subject(), false));
      union(union);
    }
  }

  private Code condition(Term term) {
    return terms.condition(term, Code.of(0L));
  }

  /** A test of what remains has no answer yet, so the values decide. */
  private Code isGiven(List<Step> steps) {
    return Step.reads(steps).stream()
        .map(read -> Builtin.IS_PRESENT.of(struct.component(read).local()))
        .reduce((one, other) -> one.infix("||", other))
        .orElse(Code.of(false));
  }

  private void bytes(byte[] constant) {
    evaluate(out.call("bytes", new Code.ByteConstant(constant)));
  }

  private Mark mark(String name, String position) {
    var mark = new Mark(out, let(name, out.call(position)));
    marks.add(mark);
    return mark;
  }

  private void deflate(Step.Inflate zlib) {
    Code outer = out;
    out = let("plainOut", Builtin.NEW_WRITER.of());
    zlib.steps().forEach(this::step);
    Code content = let("plainBytes", out.call("toBytes"));
    out = outer;
    if (zlib.length() != null) {
      settle(
          zlib.length(),
          Builtin.TO_LONG.of(Builtin.BYTE_COUNT.of(content)),
          "the zlib block does not have the size that the layout says");
    }
    evaluate(out.call("deflate", content));
  }

  /** Makes a block's length give this size if it can, and refuses the values if it then does not. */
  private void settle(Length length, Code size, String problem) {
    // A header's length follows from the body, so the body cannot be held to it.
    if (length.term().uses(Term.Header.class)) {
      return;
    }
    LengthField field =
        length.field() == null ? null : lengthFields.get(length.field().slot());
    if (field != null) {
      when(
          number(length.term()).infix("!=", size),
          () -> rewrite(
              field, Objects.requireNonNull(length.field()), terms.number(length.inverse(), size)));
    }
    require(number(length.term()).infix("==", size), problem);
    decisions.add(new Decision(length.term(), false));
  }

  private Code outcome(Decision decision) {
    return decision.isCondition ? condition(decision.term) : number(decision.term);
  }

  private void rewrite(LengthField field, Term.Slot slot, Code value) {
    List<Decision> affected = decisions.stream()
        .filter(each -> each.term.parts().anyMatch(slot::equals))
        .toList();
    List<Code.Local> before =
        affected.stream().map(each -> let("outcome", outcome(each))).toList();
    add(new Statement.Assign(field.value, value));
    for (int i = 0; i < affected.size(); i++) {
      require(
          outcome(affected.get(i)).infix("==", before.get(i)),
          slot.name() + " cannot hold the size of its block and also fit the other values");
    }
    var shape = (Shape.Number) field.read.shape();
    Code raw = let("rawLength", scrambled(field.read, shape, field.value));
    Code.Local writer = struct.local("lengthOut");
    Code growth = field.start.writer.call(
        "rewrite",
        field.start.position,
        field.end.position,
        shape.highestBitFirst(),
        new Code.Lambda(writer, integer(writer, shape, raw)));
    if (shape.type().bits() != Type.VARIES) {
      evaluate(growth);
      return;
    }
    Code grown = let("growth", growth);
    marks.subList(marks.indexOf(field.end), marks.size()).stream()
        .filter(mark -> mark.writer.equals(field.start.writer))
        .forEach(mark -> add(new Statement.Assign(mark.position, mark.position.infix("+", grown))));
  }

  private void keyed(Step.Keyed block) {
    for (int i = 0; i < block.entries().size(); i++) {
      Step.Read entry = block.entries().get(i);
      keyedEntry(
          entry,
          StructPlan.sizeOf(entry.shape()) instanceof Size.Repeated
              ? null
              : block.keys().get(i));
    }
    Step.Read unknown = block.unknown();
    if (unknown != null) {
      keyedEntry(unknown, null);
    }
  }

  private void keyedEntry(Step.Read entry, byte @Nullable [] key) {
    Code value = struct.component(entry).local();
    when(Builtin.IS_PRESENT.of(value), () -> {
      if (key != null) {
        bytes(key);
      }
      value(entry, entry.shape(), value);
      noteWritten(entry);
    });
  }

  private void field(Step.Read read) {
    Component component = struct.component(read);
    if (component.conditional()) {
      require(
          Builtin.IS_PRESENT.of(component.local()), title(component) + " must not be null here");
    }
    if (read.shape() instanceof Shape.Number shape && struct.isRewritten(read.field())) {
      Code.Local value =
          let(component.name() + "Value", component.local().number(component.type()));
      Mark start = mark(component.name() + "Start", shape.type().aligned() ? "align" : "bitLength");
      evaluate(integer(out, shape, scrambled(read, shape, value)));
      lengthFields.put(
          read.field().slot(),
          new LengthField(read, value, start, mark(component.name() + "End", "bitLength")));
      terms.replace(read.field().slot(), value);
    } else {
      value(read, read.shape(), component.local());
    }
    noteWritten(read);
    terms.pass(read);
  }

  private void value(Step.Read read, Shape shape, Code value) {
    if (shape instanceof Shape.Number number) {
      evaluate(integer(out, number, scrambled(read, number, value.number(struct.type(shape)))));
    } else if (shape instanceof Shape.Real real) {
      Builtin bits = real.type().bits() == 32 ? Builtin.BITS_OF_FLOAT : Builtin.BITS_OF_DOUBLE;
      evaluate(out.call(
          "integer", bits.of(value), real.type().bits() / 8, true, real.type().bigEndian()));
    } else if (shape instanceof Shape.Array array) {
      array(read, array, value);
    } else if (shape.type() instanceof Type.Struct type) {
      nested(shape, type.boxed(), value);
    } else {
      content(read, shape, value);
    }
  }

  private Code scrambled(Step.Read read, Shape.Number shape, Code value) {
    if (read.scramble() == null) {
      return value;
    }
    check(
        value.infix("&", ~mask(shape)).infix("==", 0),
        read.field().name() + " does not fit its field");
    return terms.number(read.scramble().write(), value).infix("&", mask(shape));
  }

  private static Code integer(Code out, Shape.Number shape, Code value) {
    Type.Int type = shape.type();
    return switch (type.coding()) {
      case BYTES -> out.call("integer", value, type.width(), type.signed(), type.bigEndian());
      case BITS -> out.call("bits", value, type.width(), type.signed(), shape.highestBitFirst());
      case VL64 -> out.call("vl64", value);
      case B64 -> out.call("b64", value, type.width());
      case VARINT -> out.call(shape.zigzag() ? "zigzag" : "varint", value);
    };
  }

  private void nested(Shape shape, boolean boxed, Code value) {
    Struct inner = struct.inner(shape);
    stopIfEnded();
    Code target = boxed ? let("innerOut", Builtin.NEW_WRITER.of()) : out;
    List<Code> arguments = arguments(target, shape);
    boolean followed = follows && inner.assigns();
    if (followed) {
      arguments.add(struct.parameters().next());
    }
    evaluate(new Code.Call(value, followed ? "follow" : "encode", arguments));
    if (boxed) {
      Code content = let("innerBytes", target.call("toBytes"));
      evaluate(out.call("varint", Builtin.BYTE_COUNT.of(content)));
      evaluate(out.call("bytes", content));
    }
  }

  /** Writes a prefix, or checks the size against the one that the layout asks for. */
  private void size(Step.Read read, Size size, Code given) {
    String name = read.field().name();
    if (size instanceof Size.Prefixed prefixed) {
      evaluate(integer(out, prefixed.prefix(), given));
    } else if (size instanceof Size.Fixed fixed) {
      check(given.infix("==", fixed.count()), name + " must have the size " + fixed.count());
    } else if (size instanceof Size.Counted counted
        && !counted.length().term().uses(Term.Header.class)) {
      check(
          given.infix("==", number(counted.length().term())),
          name + " does not have the size that its count says");
    }
  }

  private void terminator(Size size) {
    if (size instanceof Size.Until until && until.consumed()) {
      evaluate(out.call("integer", until.terminator(), 1, false, false));
    }
  }

  private void content(Step.Read read, Shape shape, Code value) {
    Size size = Objects.requireNonNull(StructPlan.sizeOf(shape));
    Code bytes = let(
        struct.component(read).name() + "Bytes",
        shape instanceof Shape.Text text
            ? new Code.TextCode(text.type().charset()).call("encode", value)
            : Builtin.BYTES_OF_BLOB.of(value));
    Code length = Builtin.BYTE_COUNT.of(bytes);
    if (shape instanceof Shape.Text text && text.type().padded()) {
      evaluate(out.call(
          "padded",
          bytes,
          size instanceof Size.Fixed fixed ? Code.of(fixed.count()) : length.infix("+", 1),
          new Code.TextCode(text.type().charset())));
      return;
    }
    size(read, size, length);
    evaluate(
        size instanceof Size.Until until
            ? out.call("before", bytes, until.terminator())
            : out.call("bytes", bytes));
    terminator(size);
  }

  private void array(Step.Read read, Shape.Array array, Code list) {
    String name = struct.component(read).name();
    Code.Local entry = struct.local(name + "Entry");
    size(read, array.size(), Builtin.LIST_SIZE.of(list));
    Code.Local index = read.terms().stream().anyMatch(term -> term.uses(Term.Index.class))
        ? let(name + "Index", 0)
        : null;
    add(new Statement.ForEach(struct.type(array.element()), entry, list, block(() -> {
      if (array.size() instanceof Size.Repeated repeated) {
        bytes(repeated.key());
      }
      terms.atIndex(index == null ? Code.of(0) : index, () -> value(read, array.element(), entry));
      if (index != null) {
        add(new Statement.Assign(index, index.infix("+", 1)));
      }
    })));
    terminator(array.size());
  }
}
