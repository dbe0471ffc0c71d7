package dev.wirelore.core.internal.check;

import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.internal.plan.Facade;
import dev.wirelore.core.internal.plan.FramePlan;
import dev.wirelore.core.internal.plan.Length;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Size;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.internal.plan.Term;
import dev.wirelore.core.internal.syntax.Note;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.internal.syntax.Token;
import dev.wirelore.core.internal.text.Spelling;
import dev.wirelore.core.layout.Expr;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Names;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Checks the items of one message or struct, and works out where each lies. */
final class BodyResolver {
  private final TypeResolver types;
  private final Token name;
  private final int origin;
  private final Set<String> counts = new HashSet<>();
  private final Set<String> compared = new HashSet<>();
  private Set<String> declared = new HashSet<>();
  private final boolean isFrame;
  private final Notes notes;
  private Sight sight;
  private boolean highestBitFirst;
  private boolean mayEndEarly;
  /** In bits, or {@link Type#VARIES}. */
  private int position;

  private int weight;

  BodyResolver(
      TypeResolver types,
      Token name,
      int origin,
      boolean mayEndEarly,
      Sight sight,
      boolean isFrame) {
    this.types = types;
    this.name = name;
    this.notes = new Notes(types);
    this.origin = origin;
    this.mayEndEarly = mayEndEarly;
    this.sight = sight;
    this.isFrame = isFrame;
    this.highestBitFirst = types.highestBitFirst();
  }

  StructPlan struct(String doc, List<Syntax.Item> items) {
    findCounts(items);
    var steps = new ArrayList<>(steps(items));
    if (position != Type.VARIES
        && position % 8 != 0
        && Step.reads(steps).stream().anyMatch(read -> read.field().type().aligned())) {
      // Padded to a whole byte, so that every entry of an array of these has the same size.
      steps.add(pad(-position & 7));
    }
    Sight.Needs needs = sight.needs;
    return new StructPlan(
        name.text(),
        doc,
        List.copyOf(steps),
        needs.slots,
        position,
        List.copyOf(needs.arguments.keySet()),
        Set.copyOf(needs.kept),
        notes.all(declared, isFrame));
  }

  private Terms terms() {
    return new Terms(types, sight);
  }

  int weight() {
    return weight;
  }

  private void grow(int members) {
    weight += members;
    if (weight > Limits.LAYOUT_MEMBERS) {
      throw name.error(
          "'" + name.text() + "' has more than " + Limits.LAYOUT_MEMBERS
              + " members once its structs are written out",
          "use arrays for what repeats");
    }
  }

  private void findCounts(List<Syntax.Item> items) {
    grow(
        (int) items.stream().filter(item -> !(item instanceof Syntax.FieldItem)).count());
    for (Syntax.Item item : items) {
      if (item instanceof Syntax.FieldItem field) {
        Syntax.Size size = field.type().dimensions().isEmpty()
            ? field.type().size()
            : field.type().dimensions().get(0);
        if (size != null && size.count() != null && size.count().operator().isEmpty()) {
          counts.add(size.count().token().text());
        }
      } else if (item instanceof Syntax.Block block) {
        findCounts(block.items());
      } else if (item instanceof Syntax.Require require) {
        findCompared(require.condition());
      } else if (item instanceof Syntax.If branch) {
        findCompared(branch.condition());
        findCounts(branch.then());
        findCounts(branch.otherwise());
      } else if (item instanceof Syntax.Versioned versioned && types.covers(versioned.versions())) {
        findCounts(versioned.items());
      } else if (item instanceof Syntax.Include include) {
        types.within(include.struct(), () -> {
          findCounts(types.structSyntax(include.struct()).items());
          return include;
        });
      }
    }
  }

  /** Only a text that a condition compares needs a slot. */
  private void findCompared(Syntax.Term term) {
    List<Syntax.Term> operands = term.operands();
    if (operands.size() == 2 && operands.get(1).isText()) {
      compared.add(operands.get(0).token().text());
    }
    operands.forEach(this::findCompared);
  }

  private List<Step> steps(List<Syntax.Item> items) {
    var steps = new ArrayList<Step>();
    for (Syntax.Item item : items) {
      if (item instanceof Syntax.Offset offset) {
        int gap = gapTo(offset.offset());
        if (gap > 0) {
          steps.add(pad(gap));
        }
      } else if (item instanceof Syntax.Include include) {
        steps.addAll(steps(types.structSyntax(include.struct()).items()));
      } else if (item instanceof Syntax.Versioned versioned) {
        steps.addAll(types.covers(versioned.versions()) ? steps(versioned.items()) : List.of());
      } else if (item instanceof Note note) {
        notes.add(note);
      } else {
        steps.add(step(item));
      }
    }
    return List.copyOf(steps);
  }

  private Step step(Syntax.Item item) {
    if (item instanceof Syntax.FieldItem field) {
      return field(field, UnaryOperator.identity());
    }
    if (item instanceof Syntax.Pad pad) {
      return pad(pad.bits());
    }
    if (item instanceof Syntax.Expect expect) {
      position = position % 8 == 0 ? position : Type.VARIES;
      advance(expect.bytes().length * 8);
      return new Step.Expect(new Member.Literal(expect.bytes()));
    }
    if (item instanceof Syntax.Require require) {
      return new Step.Require(terms().condition(require.condition()), require.source());
    }
    if (item instanceof Syntax.Let let) {
      return show(let);
    }
    if (item instanceof Syntax.Assign assign) {
      return assign(assign);
    }
    if (item instanceof Syntax.Block block) {
      return block(block);
    }
    return item instanceof Syntax.If branch ? branch(branch) : keyed((Syntax.Keyed) item);
  }

  private Step show(Syntax.Let let) {
    declare(let.name());
    Term value = terms().number(let.value(), null);
    Names names = let.names() == null ? null : types.names(let.names());
    // Its term is written out wherever it is used, so a chain of them must not grow without bound.
    if (size(value) <= Limits.WIRE_NESTING) {
      sight.declare(
          let.name().text(),
          new Sight.Value(
              value,
              Primitives.meaning(
                  Primitives.number(Type.Coding.BYTES, 8, true, false), false, names)));
    }
    return new Step.Show(
        new Member.Derived(let.name().text(), let.doc(), Facade.expr(value), names), value);
  }

  private static int size(Term term) {
    return 1 + term.operands().stream().mapToInt(BodyResolver::size).sum();
  }

  private Step assign(Syntax.Assign assign) {
    Map<String, Sight.Value> around = types.surroundings();
    Sight.Value target = around.get("var " + assign.name().text());
    if (target == null || !(target.term() instanceof Term.Variable variable)) {
      List<String> known = around.keySet().stream()
          .filter(key -> key.startsWith("var "))
          .map(key -> key.substring(4))
          .toList();
      throw assign
          .name()
          .error(
              "no variable is named '" + assign.name().text() + "'",
              known.isEmpty()
                  ? "declare it in the protocol block: var playing: bool = false"
                  : Spelling.advice(assign.name().text(), known));
    }
    Term value = terms().number(assign.value(), target.names());
    boolean bool =
        target.shape() instanceof Shape.Number number && number.type().bool();
    return new Step.Assign(
        variable,
        bool ? new Term.Binary(Expr.Operator.UNEQUAL, value, new Term.Constant(0)) : value,
        assign.source());
  }

  private Step block(Syntax.Block block) {
    if (position != Type.VARIES && position % 8 != 0) {
      throw block
          .keyword()
          .error(
              "this block would start in the middle of a byte",
              "put 'pad " + (-position & 7) + " bits' before it");
    }
    Syntax.Condition size = block.size();
    Length length = size == null ? null : Length.of(terms().number(size.term(), null));
    int start = position;
    // What a length promises must be whole, even in a message that may end early.
    mayEndEarly = false;
    if (length == null || size == null || block.keyword().is("zlib")) {
      position = Type.VARIES;
      return new Step.Inflate(length, steps(block.items()), new Member.Literal(new byte[0]));
    }
    List<Step> steps = steps(block.items());
    position = start;
    advance(
        length.term() instanceof Term.Constant fixed
            ? (int) Math.max(0, Math.min(fixed.value(), Limits.PACKET_BYTES + 1)) * 8
            : Type.VARIES);
    return new Step.Sized(length, size.source(), steps);
  }

  private void advance(int bits) {
    position = position == Type.VARIES || bits == Type.VARIES ? Type.VARIES : position + bits;
    if (position > Limits.PACKET_BYTES * 8) {
      throw name.error(
          "'" + name.text() + "' is larger than any packet",
          "the limit is " + Limits.PACKET_BYTES + " bytes");
    }
  }

  private Step pad(int bits) {
    advance(bits);
    return new Step.Skip(new Member.Padding(bits), highestBitFirst);
  }

  private int gapTo(Token offset) {
    if (position == Type.VARIES) {
      throw offset.error("an offset cannot follow a field whose size varies", "use 'pad' here");
    }
    int gap = (offset.number(0, Limits.PACKET_BYTES) - origin) * 8 - position;
    if (gap < 0) {
      throw offset.error(
          "offset " + offset.text() + " lies inside what comes before",
          "the next free offset is " + (origin + (position + 7) / 8));
    }
    return gap;
  }

  private void declare(Token field) {
    if (!declared.add(field.text())) {
      throw field.error(
          "'" + field.text() + "' is declared twice in " + name.text(), "rename one of them");
    }
  }

  private Step.Read field(Syntax.FieldItem item, UnaryOperator<Shape> adapt) {
    declare(item.name());
    boolean ofMessage = isFrame
        && item.name().is(FramePlan.BODY)
        && item.type().name().is("message")
        && item.type().dimensions().isEmpty();
    Shape plain = ofMessage
        ? Shape.Blob.of(new Size.OfMessage())
        : types.resolve(item.type(), sight, mayEndEarly);
    grow(Math.max(1, types.weight(plain)));
    Shape shape = adapt.apply(plain);
    Type type = shape.type();
    followBitOrder(shape, item.name());
    if (position != Type.VARIES && position % 8 != 0 && type.aligned()) {
      throw item.name()
          .error(
              "'" + item.name().text() + "' would start in the middle of a byte",
              "put 'pad " + (-position & 7) + " bits' before it");
    }
    if (item.hints().decimal() && !(shape.innermost() instanceof Shape.Text)) {
      throw item.name().error("only text can be marked 'decimal'", "remove the mark");
    }
    Step.Scramble scramble = null;
    if (item.scramble() != null) {
      if (!(type instanceof Type.Int number
          && number.coding() == Type.Coding.BYTES
          && !number.signed())) {
        throw item.name()
            .error(
                "only u8, u16, u32 and u64 can be scrambled",
                "for a value that is only shown, use 'let'");
      }
      scramble = terms().scramble(item.scramble(), type.bits());
    }
    boolean isCount = type instanceof Type.Int && counts.contains(item.name().text());
    var field = new Field(
        item.name().text(),
        item.doc(),
        type,
        item.mark(),
        position,
        type instanceof Type.Int
                || type instanceof Type.Text && compared.contains(item.name().text())
            ? sight.needs.slots++
            : -1,
        mayEndEarly,
        isCount,
        scramble == null
            ? null
            : new Field.Scramble(Facade.expr(scramble.read()), Facade.expr(scramble.write())));
    // Once a count has promised entries, an early end would break that promise.
    mayEndEarly &= !isCount;
    advance(type.bits());
    var read = new Step.Read(field, shape, item.hints(), scramble);
    sight.declare(read);
    notes.add(field, item);
    return read;
  }

  private void followBitOrder(Shape shape, Token field) {
    if (shape instanceof Shape.Array array) {
      followBitOrder(array.element(), field);
    } else if (shape instanceof Shape.Number number && !number.type().aligned()) {
      boolean paddedOnly = position > 0 && declared.size() == 1;
      if (position != Type.VARIES
          && position % 8 != 0
          && number.highestBitFirst() != highestBitFirst) {
        throw field.error(
            "this byte would be filled from both ends",
            paddedOnly
                ? "put 'bits msb' in the protocol block"
                : "give all its bit fields one order");
      }
      highestBitFirst = number.highestBitFirst();
    }
  }

  private Step branch(Syntax.If branch) {
    Term condition = terms().condition(branch.condition());
    Sight outer = sight;
    Set<String> before = declared;
    int start = position;
    boolean lenient = mayEndEarly;

    sight = outer.inner();
    declared = new HashSet<>(before);
    List<Step> then = notes.inBranch(() -> steps(branch.then()));
    Set<String> declaredInThen = declared;
    int endOfThen = position;

    sight = outer.inner();
    declared = before;
    position = start;
    mayEndEarly = lenient;
    List<Step> otherwise = notes.inBranch(() -> steps(branch.otherwise()));

    sight = outer;
    declared.addAll(declaredInThen);
    position = position == endOfThen ? position : Type.VARIES;
    mayEndEarly = lenient;
    return Step.branch(condition, branch.source(), then, otherwise);
  }

  private Step keyed(Syntax.Keyed block) {
    boolean protobuf = block.keyword().is("protobuf");
    boolean lenient = mayEndEarly;
    Sight outer = sight;
    mayEndEarly = false;
    position = Type.VARIES;
    var entries = new ArrayList<Member.Keyed.Entry>();
    var reads = new ArrayList<Step.Read>();
    for (Syntax.Item item : block.items()) {
      Syntax.Item present =
          item instanceof Syntax.Versioned versioned && types.covers(versioned.versions())
              ? versioned.items().get(0)
              : item;
      if (present instanceof Syntax.FieldItem field) {
        sight = outer.inner();
        Token key = Objects.requireNonNull(field.key());
        byte[] bytes = protobuf
            ? Protobuf.key(key, types.resolve(field.type(), sight, false).type())
            : key.bytes();
        if (bytes.length == 0
            || entries.stream().anyMatch(other -> Arrays.equals(other.key(), bytes))) {
          throw key.error("this key is empty or used twice", "give each field its own");
        }
        Step.Read read = field(field, shape -> protobuf ? Protobuf.adapt(shape, bytes) : shape);
        reads.add(read);
        entries.add(new Member.Keyed.Entry(bytes, read.field()));
      }
    }
    sight = outer;
    mayEndEarly = lenient;
    if (protobuf && !declared.add(Protobuf.UNKNOWN.name())) {
      throw block.keyword().error("a struct can hold only one protobuf block", "merge them");
    }
    return new Step.Keyed(
        new Member.Keyed(List.copyOf(entries), protobuf ? Protobuf.UNKNOWN : null),
        List.copyOf(reads));
  }
}
