package dev.wirelore.core.internal.check;

import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.internal.syntax.Token;
import dev.wirelore.core.layout.Expr;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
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
  private Terms terms;
  private boolean mayEndEarly;
  /** In bits, or {@link Type#VARIES}. */
  private int position;

  private int slots;
  private int weight;

  BodyResolver(TypeResolver types, Token name, int origin, boolean mayEndEarly) {
    this.types = types;
    this.name = name;
    this.origin = origin;
    this.mayEndEarly = mayEndEarly;
    this.terms = new Terms(types);
  }

  Type.Struct struct(String doc, List<Syntax.Item> items) {
    findCounts(items);
    var struct = new Type.Struct(name.text(), doc, members(items), slots, position, false);
    if (position == Type.VARIES || position % 8 == 0 || !struct.aligned()) {
      return struct;
    }
    // Padded to a whole byte, so that every entry of an array of these has the same size.
    var members = new ArrayList<>(struct.members());
    members.add(new Member.Padding(-position & 7));
    return new Type.Struct(name.text(), doc, List.copyOf(members), slots, position + 7 & ~7, false);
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
    grow(items.size());
    for (Syntax.Item item : items) {
      if (item instanceof Syntax.FieldItem field) {
        Syntax.Size size = field.type().dimensions().isEmpty()
            ? field.type().size()
            : field.type().dimensions().get(0);
        if (size != null && size.count() != null && size.count().operator().isEmpty()) {
          counts.add(size.count().token().text());
        }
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

  private List<Member> members(List<Syntax.Item> items) {
    var members = new ArrayList<Member>();
    for (Syntax.Item item : items) {
      if (item instanceof Syntax.FieldItem field) {
        members.add(field(field, UnaryOperator.identity()));
      } else if (item instanceof Syntax.Pad pad) {
        members.add(pad(pad.bits()));
      } else if (item instanceof Syntax.Offset offset) {
        int gap = gapTo(offset.offset());
        if (gap > 0) {
          members.add(pad(gap));
        }
      } else if (item instanceof Syntax.Expect expect) {
        members.add(new Member.Literal(expect.bytes()));
        position = position % 8 == 0 ? position : Type.VARIES;
        advance(expect.bytes().length * 8);
      } else if (item instanceof Syntax.Include include) {
        members.addAll(members(types.structSyntax(include.struct()).items()));
      } else if (item instanceof Syntax.Versioned versioned) {
        members.addAll(types.covers(versioned.versions()) ? members(versioned.items()) : List.of());
      } else if (item instanceof Syntax.Let let) {
        declare(let.name());
        members.add(new Member.Derived(
            let.name().text(),
            let.doc(),
            terms.overFields(let.value()),
            let.names() == null ? null : types.names(let.names())));
      } else if (item instanceof Syntax.Require require) {
        members.add(new Member.Requirement(terms.condition(require.condition()), require.source()));
      } else if (item instanceof Syntax.If branch) {
        members.add(branch(branch));
      } else {
        members.add(keyed((Syntax.Keyed) item));
      }
    }
    return List.copyOf(members);
  }

  private void advance(int bits) {
    position = position == Type.VARIES || bits == Type.VARIES ? Type.VARIES : position + bits;
    if (position > Limits.PACKET_BYTES * 8) {
      throw name.error(
          "'" + name.text() + "' is larger than any packet",
          "the limit is " + Limits.PACKET_BYTES + " bytes");
    }
  }

  private Member pad(int bits) {
    advance(bits);
    return new Member.Padding(bits);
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

  private Field field(Syntax.FieldItem item, UnaryOperator<Type> adapt) {
    declare(item.name());
    Type plain = types.resolve(item.type(), terms, mayEndEarly);
    grow(types.weight(plain));
    Type type = adapt.apply(plain);
    if (position != Type.VARIES && position % 8 != 0 && type.aligned()) {
      throw item.name()
          .error(
              "'" + item.name().text() + "' would start in the middle of a byte",
              "put 'pad " + (-position & 7) + " bits' before it");
    }
    Field.Scramble scramble = null;
    if (item.scramble() != null) {
      if (!(type instanceof Type.Int number
          && number.coding() == Type.Coding.BYTES
          && !number.signed())) {
        throw item.name()
            .error(
                "only u8, u16, u32 and u64 can be scrambled",
                "for a value that is only shown, use 'let'");
      }
      scramble = terms.scramble(item.scramble(), type.bits());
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
            ? slots++
            : -1,
        mayEndEarly,
        isCount,
        scramble);
    // Once a count has promised entries, an early end would break that promise.
    mayEndEarly &= !isCount;
    advance(type.bits());
    terms.declare(field);
    types.note(field, item.hints());
    return field;
  }

  private Member branch(Syntax.If branch) {
    Expr condition = terms.condition(branch.condition());
    Terms outer = terms;
    Set<String> before = declared;
    int start = position;
    boolean lenient = mayEndEarly;

    terms = outer.inner();
    declared = new HashSet<>(before);
    List<Member> then = members(branch.then());
    Set<String> declaredInThen = declared;
    int endOfThen = position;

    terms = outer.inner();
    declared = before;
    position = start;
    mayEndEarly = lenient;
    List<Member> otherwise = members(branch.otherwise());

    terms = outer;
    declared.addAll(declaredInThen);
    position = position == endOfThen ? position : Type.VARIES;
    mayEndEarly = lenient;
    return new Member.Branch(condition, branch.source(), then, otherwise);
  }

  private Member keyed(Syntax.Keyed block) {
    boolean protobuf = block.keyword().is("protobuf");
    boolean lenient = mayEndEarly;
    Terms outer = terms;
    mayEndEarly = false;
    position = Type.VARIES;
    var entries = new ArrayList<Member.Keyed.Entry>();
    for (Syntax.Item item : block.items()) {
      Syntax.Item present =
          item instanceof Syntax.Versioned versioned && types.covers(versioned.versions())
              ? versioned.items().get(0)
              : item;
      if (present instanceof Syntax.FieldItem field) {
        terms = outer.inner();
        Token key = Objects.requireNonNull(field.key());
        byte[] bytes =
            protobuf ? Protobuf.key(key, types.resolve(field.type(), terms, false)) : key.bytes();
        if (bytes.length == 0
            || entries.stream().anyMatch(other -> Arrays.equals(other.key(), bytes))) {
          throw key.error("this key is empty or used twice", "give each field its own");
        }
        entries.add(new Member.Keyed.Entry(
            bytes, field(field, type -> protobuf ? Protobuf.adapt(type, bytes) : type)));
      }
    }
    terms = outer;
    mayEndEarly = lenient;
    if (protobuf && !declared.add(Protobuf.UNKNOWN.name())) {
      throw block.keyword().error("a struct can hold only one protobuf block", "merge them");
    }
    return new Member.Keyed(List.copyOf(entries), protobuf ? Protobuf.UNKNOWN : null);
  }
}
