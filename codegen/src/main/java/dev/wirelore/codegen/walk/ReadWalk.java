package dev.wirelore.codegen.walk;

import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Size;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.internal.plan.Term;
import dev.wirelore.core.internal.syntax.FieldHints;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.layout.Type;
import java.util.List;
import java.util.Objects;

/** The statements that read one struct into a variable for each component. Past an early end, values are zero or empty. */
public sealed class ReadWalk extends Walk permits FrameCutWalk {
  private final boolean weighed;
  Code in;

  ReadWalk(Struct struct, Code.Local in) {
    super(struct);
    this.in = in;
    weighed = struct.structs.isWeighed(struct.plan());
  }

  public static List<Statement> of(Struct struct, Code.Local in) {
    var walk = new ReadWalk(struct, in);
    return walk.method(() -> struct.components().stream()
        .filter(Component::conditional)
        .forEach(component ->
            walk.add(new Statement.Declare(component, new Code.Absent(component.type())))));
  }

  @Override
  void step(Step step) {
    if (step instanceof Step.Read read) {
      field(read);
    } else if (!(step instanceof Step.Show || step instanceof Step.Assign)) {
      if (mayEndEarly) {
        when(Builtin.NOT.of(in.call("ended")), () -> unnamed(step));
      } else {
        unnamed(step);
      }
    }
  }

  private Code condition(Term term) {
    return terms.condition(term, Builtin.TO_LONG.of(in.call("remaining")));
  }

  private void unnamed(Step step) {
    if (step instanceof Step.Skip skip) {
      boolean counts = weighed && !struct.structs.hasStalePadding();
      evaluate(
          counts
              ? in.call("skipZeros", skip.bits(), skip.highestBitFirst())
              : in.call("skipBits", skip.bits()));
    } else if (step instanceof Step.Expect expect) {
      evaluate(in.call("expect", new Code.ByteConstant(expect.bytes())));
    } else if (step instanceof Step.Require rule) {
      require(condition(rule.condition()), "the layout requires " + rule.source());
    } else if (step instanceof Step.Branch branch) {
      branch(branch, condition(branch.condition()));
    } else if (step instanceof Step.Switch union) {
      union(union);
    } else if (step instanceof Step.Sized sized) {
      Code outerEnd = let("outerEnd", in.call("narrow", number(sized.length().term())));
      sized.steps().forEach(this::step);
      require(
          in.call("remaining").infix("==", 0),
          "the fields do not take all the bytes of sized(" + sized.source() + ")");
      evaluate(in.call("widen", outerEnd));
    } else if (step instanceof Step.Inflate zlib) {
      inflate(zlib);
    } else {
      keyed((Step.Keyed) step);
    }
  }

  private void inflate(Step.Inflate zlib) {
    Code outer = in;
    Code content = let("inflated", in.call("inflate"));
    if (zlib.length() != null) {
      require(
          Builtin.BYTE_COUNT.of(content).infix("==", number(zlib.length().term())),
          "the zlib block does not have the size that the layout says");
    }
    in = let("inflatedIn", outer.call("inside", content));
    zlib.steps().forEach(this::step);
    evaluate(outer.call("leave", in));
    in = outer;
  }

  private void keyed(Step.Keyed block) {
    Step.Read unknown = block.unknown();
    Code others = unknown == null ? null : let("otherEntries", Builtin.NEW_WRITER.of());
    add(new Statement.While(in.call("remaining").infix(">", 0), block(() -> {
      for (int i = 0; i < block.entries().size(); i++) {
        Step.Read entry = block.entries().get(i);
        Code unseen =
            Builtin.NOT.of(Builtin.IS_PRESENT.of(struct.component(entry).local()));
        when(
            unseen.infix(
                "&&", in.call("accept", new Code.ByteConstant(block.keys().get(i)))),
            () -> {
              field(entry);
              add(Statement.Jump.CONTINUE);
            });
      }
      add(
          others == null
              ? Statement.Jump.BREAK
              : new Statement.Evaluate(others.call("bytes", in.call("protobufEntry"))));
    })));
    if (unknown != null && others != null) {
      when(
          others.call("bitLength").infix(">", 0),
          () -> add(new Statement.Assign(
              struct.component(unknown).local(),
              Builtin.BLOB_OF_BYTES.of(others.call("toBytes")))));
    }
  }

  private void field(Step.Read read) {
    Component component = struct.component(read);
    Code value = value(read, read.shape(), read.field().optional() ? read.leadBits() : 0);
    add(
        component.conditional()
            ? new Statement.Assign(component.local(), value)
            : new Statement.Declare(component, value));
    terms.pass(read);
  }

  /** An expression for one value, after any statements that it needs. The message ends here unless {@code leadBits} remain. */
  private Code value(Step.Read read, Shape shape, int leadBits) {
    if (shape instanceof Shape.Array array) {
      return array(read, array, leadBits);
    }
    Code value;
    if (shape.type() instanceof Type.Struct type) {
      Struct inner = struct.inner(shape);
      value = new Code.ReadRecord(inner, arguments(in, shape));
      if (type.boxed()) {
        Code outerEnd = let("outerEnd", in.call("narrow", in.call("varint")));
        Code boxed = let("inner", value);
        evaluate(in.call("widen", outerEnd));
        return boxed;
      }
      if (shape instanceof Shape.Nested nested
          && inner.plan().mayEndEarly()
          && nested.arguments().isEmpty()
          && !struct.structs.isRecursive()) {
        // It sees the end for itself.
        return value;
      }
    } else {
      value = scalar(read, shape);
    }
    return mayEndEarly
        ? Builtin.CHOOSE.of(in.call("present", leadBits), value, struct.blank(shape, List.of()))
        : value;
  }

  private Code scalar(Step.Read read, Shape shape) {
    if (shape instanceof Shape.Number number) {
      Code raw = raw(number);
      Code value = read.scramble() == null
          ? raw
          : terms.number(read.scramble().read(), raw).infix("&", mask(number));
      return (weighed ? weigh(value, number.type(), read.hints()) : value).as(struct.type(shape));
    }
    if (shape instanceof Shape.Real real) {
      return in.call("unsigned", real.type().bits() / 8, real.type().bigEndian())
          .real(real.type());
    }
    Size size = Objects.requireNonNull(StructPlan.sizeOf(shape));
    Size.Until until = size instanceof Size.Until closed && closed.consumed() ? closed : null;
    if (!(shape instanceof Shape.Text text)) {
      return Builtin.BLOB_OF_BYTES.of(
          until != null
              ? in.call("bytesUntil", until.terminator(), until.required())
              : in.call("bytes", length(size)));
    }
    Code code = new Code.TextCode(text.type().charset());
    // A closing name may be cut short to save space.
    Code length = read.field().optional() && text.type().padded()
        ? Builtin.MIN.of(length(size), in.call("remaining"))
        : length(size);
    Code value = until != null
        ? in.call("textUntil", until.terminator(), until.required(), code)
        : in.call("text", length, code, text.type().padded());
    return weighed ? in.call("likelyText", value, read.hints().digits()) : value;
  }

  /** Has the reader count a value that is implausible, as the engine does when it chooses a variant. */
  private Code weigh(Code value, Type.Int type, FieldHints hints) {
    Code ranged = hints.ranged() ? in.call("likely", value, hints.least(), hints.most()) : value;
    if (type.names() != null && !type.names().flags()) {
      return in.call("likely", ranged, new Code.NamedValues(type.names()));
    }
    return type.bool() ? in.call("likely", ranged, 0, 1) : ranged;
  }

  private Code raw(Shape.Number shape) {
    Type.Int type = shape.type();
    Code raw = switch (type.coding()) {
      case BYTES -> in.call("unsigned", type.width(), type.bigEndian());
      case BITS -> in.call(shape.highestBitFirst() ? "bitsFromTop" : "bits", type.width());
      case VL64 -> in.call("vl64Int");
      case B64 -> in.call("b64", type.width());
      case VARINT -> in.call(shape.zigzag() ? "zigzag" : "varint");
    };
    boolean twosComplement =
        type.coding() == Type.Coding.BYTES || type.coding() == Type.Coding.BITS;
    return type.signed() && twosComplement ? Builtin.SIGN_EXTEND.of(raw, type.bits()) : raw;
  }

  final Code length(Size size) {
    if (size instanceof Size.Fixed fixed) {
      return Code.of(fixed.count());
    }
    if (size instanceof Size.Until until) {
      return in.call("lengthBefore", until.terminator(), until.required());
    }
    if (size instanceof Size.Prefixed prefixed) {
      return raw(prefixed.prefix());
    }
    return size instanceof Size.Counted counted
        ? number(counted.length().term())
        : in.call("remaining");
  }

  private Code array(Step.Read read, Shape.Array array, int leadBits) {
    Size size = array.size();
    if (!(size instanceof Size.Fixed
        || size instanceof Size.Counted
        || size instanceof Size.Prefixed)) {
      return openArray(read, array, leadBits);
    }
    String name = struct.component(read).name();
    boolean fixed = size instanceof Size.Fixed;
    boolean maySizeToNothing = array.entriesMayBeEmpty();
    Code count = maySizeToNothing
        ? in.call("countOfEmpty", length(size))
        : fixed ? length(size) : in.call("count", length(size));
    Code.Local left = let(
        name + "Left",
        mayEndEarly && !fixed ? Builtin.CHOOSE.of(in.call("present", leadBits), count, 0) : count);
    Code list = let(name + "List", new Code.NewList(struct.type(array.element()), left));
    Type element = array.element().type();
    boolean mustAdvance =
        !maySizeToNothing && element.bits() == Type.VARIES && element.leadBits() == 0;
    add(new Statement.Repeat(left, block(() -> entry(read, array, list, mustAdvance))));
    return list;
  }

  private Code openArray(Step.Read read, Shape.Array array, int leadBits) {
    if (leadBits > 0) {
      evaluate(in.call("present", leadBits));
    }
    Code list = let(
        struct.component(read).name() + "List",
        new Code.NewList(struct.type(array.element()), Code.of(10)));
    List<Statement> entry = block(() -> entry(read, array, list, true));
    if (array.size() instanceof Size.Repeated repeated) {
      add(new Statement.DoWhile(entry, in.call("accept", new Code.ByteConstant(repeated.key()))));
      return list;
    }
    // What is too short for one more entry of a fixed size is left over, not an error.
    Code more =
        in.call("remaining").infix(">=", Math.max(1, (array.element().type().bits() + 7) / 8));
    if (array.size() instanceof Size.Until until) {
      more = more.infix("&&", Builtin.NOT.of(in.call("nextIs", until.terminator())));
    }
    add(new Statement.While(
        mayEndEarly ? Builtin.NOT.of(in.call("ended")).infix("&&", more) : more, entry));
    if (array.size() instanceof Size.Until until && until.consumed()) {
      Code closed = in.call("accept", until.terminator());
      require(
          orEnded(until.required() ? closed : closed.infix("||", true)),
          read.field().name() + " lacks its closing byte");
    }
    return list;
  }

  private Code orEnded(Code condition) {
    return mayEndEarly ? in.call("ended").infix("||", condition) : condition;
  }

  private void entry(Step.Read read, Shape.Array array, Code list, boolean mustAdvance) {
    Code start = mustAdvance ? let("entryStart", in.call("bitPosition")) : null;
    // Entries that a count promises must be whole.
    int leadBits = read.field().optional() && array.size() instanceof Size.Fixed
        ? array.element().type().leadBits()
        : 0;
    terms.atIndex(
        Builtin.LIST_SIZE.of(list),
        () -> evaluate(Builtin.LIST_ADD.of(list, value(read, array.element(), leadBits))));
    if (start != null) {
      require(
          orEnded(in.call("bitPosition").infix(">", start)),
          "no entry of " + read.field().name() + " starts here");
    }
  }
}
