package dev.wirelore.conformance;

import dev.wirelore.conformance.RandomTypes.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/** Makes up the items of one message, and the declarations that they need. */
final class RandomBodies {
  /** Starts the name of a length that encoding works out, and that is therefore not drawn. */
  static final String LENGTH = "length";

  private static final int DEEPEST = 2;

  final StringBuilder declarations = new StringBuilder();
  final Random random;
  final RandomTypes types;
  private final Setting setting;
  private final String suffix;
  private int names;

  /** Some lines of a body. */
  record Items(String text, Consumer<Drawing> draw) {
    static Items plain(String text) {
      return new Items(text, drawing -> {});
    }

    static Items field(String name, Kind kind) {
      return field(name, kind, "");
    }

    static Items field(String name, Kind kind, String options) {
      return new Items(
          name + ": " + kind.text() + options,
          drawing -> drawing.values.put(name, kind.draw().apply(drawing)));
    }

    Items and(Items next) {
      return new Items(text + "\n" + next.text, draw.andThen(next.draw));
    }

    String braced() {
      return "{\n" + text.indent(2) + "}";
    }

    Items within(String opening) {
      return new Items(opening + " " + braced(), draw);
    }

    Items when(Predicate<Drawing> present) {
      return new Items(text, drawing -> {
        if (present.test(drawing)) {
          draw.accept(drawing);
        }
      });
    }
  }

  RandomBodies(Random random, Setting setting, int id) {
    this.random = random;
    this.setting = setting;
    this.types = new RandomTypes(random, setting);
    this.suffix = "x" + id;
  }

  String name() {
    return "f" + ++names;
  }

  String typeName() {
    return "T" + ++names + suffix;
  }

  Items field(Kind kind) {
    return Items.field(name(), kind);
  }

  /** Starts with a number, so that it is never empty and expressions have something to use. */
  Items body(List<Formula> outer, int depth, boolean last) {
    var known = new ArrayList<>(outer);
    Items items = operand(known);
    for (int i = random.nextInt(3); i < 3 - depth; i++) {
      items = items.and(item(known, depth));
    }
    return last && random.nextInt(3) == 0 ? items.and(tail()) : items;
  }

  private Items operand(List<Formula> known) {
    String name = name();
    known.add(Formula.field(name));
    return Items.field(name, random.nextInt(6) == 0 ? RandomTypes.truth("bool") : types.sized(32));
  }

  Kind struct(Items items) {
    String name = typeName();
    declarations
        .append("struct ")
        .append(name)
        .append(' ')
        .append(items.braced())
        .append('\n');
    return drawnAs(name, items);
  }

  static Kind drawnAs(String name, Items items) {
    return new Kind(name, drawing -> {
      Drawing inner = drawing.inner();
      items.draw().accept(inner);
      return inner.values;
    });
  }

  private Kind kind(List<Formula> known, int depth) {
    Kind single = depth < DEEPEST && random.nextInt(4) == 0
        ? struct(body(setting.framed() ? known : List.of(), depth + 1, false))
        : types.delimited();
    return switch (random.nextInt(8)) {
      case 0 -> single.array("2", drawing -> 2);
      case 1 -> single.array("prefix " + types.counter(), RandomTypes::few);
      case 2 -> single.array("2", drawing -> 2).array("prefix u8", RandomTypes::few);
      default -> single;
    };
  }

  private Items item(List<Formula> known, int depth) {
    if (setting.framed() && random.nextInt(3) == 0) {
      return new RandomBlocks(this)
          .item(known, depth < DEEPEST ? () -> body(known, depth + 1, true) : this::tail);
    }
    return switch (random.nextInt(depth < DEEPEST ? 20 : 15)) {
      case 0 -> operand(known);
      case 1, 2 -> counted(known, depth);
      case 3 -> bits("");
      case 4 -> scrambled(known);
      case 5 -> named();
      case 6 -> unnamed(known);
      case 7 -> marked();
      case 8 -> keyed().and(Items.plain("expect \";\""));
      case 9 -> field(types.text("before \"/\"")).and(Items.plain("expect \"/\""));
      case 10 -> versioned();
      case 11 -> aliased();
      case 15, 16 -> branches(known, depth);
      case 17 -> cases(known, depth);
      case 18 -> comparedText(known, depth);
      case 19 -> {
        Items included = body(List.of(), depth + 1, false);
        yield new Items("include " + struct(included).text(), included.draw());
      }
      default -> field(kind(known, depth));
    };
  }

  private Items counted(List<Formula> known, int depth) {
    String name = name();
    Formula count = types.oneOf(
        Formula.field(name),
        Formula.field(name),
        new Formula(name + " * 2", drawing -> drawing.number(name) * 2),
        Formula.number(known, random).small());
    ToIntFunction<Drawing> size = drawing -> (int) count.in(drawing);
    Kind kind = switch (random.nextInt(4)) {
      case 0 -> RandomTypes.bytes(count.text(), size);
      case 1 -> RandomTypes.letters(count.text(), size);
      default -> kind(known, depth).array(count.text(), size);
    };
    return Items.field(name, RandomTypes.below(types.counter(), 4)).and(field(kind));
  }

  /** Fields that run across byte boundaries, padded to a whole byte. */
  Items bits(String order) {
    Items items = field(RandomTypes.truth(order.isEmpty() ? "bit" : "bool(bits(1" + order + "))"));
    int total = 1;
    for (int i = random.nextInt(3); i < 3; i++) {
      int width = types.oneOf(1 + random.nextInt(12), 1 + random.nextInt(64), 31, 32, 64);
      boolean signed = setting.framed() && random.nextBoolean();
      Kind kind =
          RandomTypes.whole((signed ? "sbits(" : "bits(") + width + order + ")", width, signed);
      int entries = random.nextInt(4) == 0 ? 3 : 1;
      items = items.and(field(entries == 1 ? kind : kind.array("3", drawing -> 3)));
      total += width * entries;
    }
    return total % 8 == 0 ? items : items.and(Items.plain("pad " + (-total & 7) + " bits"));
  }

  private Items scrambled(List<Formula> known) {
    int bits = types.oneOf(8, 16, 32, 64);
    String key = known.get(random.nextInt(known.size())).text();
    String formula = types
        .oneOf("rotl(raw ^ %s, 3) + 5", "rotr(raw - %s, 5) ^ 0x5A", "raw + %s")
        .formatted(key);
    return Items.field(
        name(),
        RandomTypes.whole("u" + bits + (bits > 8 ? types.order() : ""), bits, false),
        " = " + formula);
  }

  /** An enum or a flag set, and a field that depends on it. */
  private Items named() {
    String type = typeName();
    String name = name();
    boolean flags = random.nextBoolean();
    declarations.append("%s %s : %s { one = 1, two = 2, four = 4 }\n"
        .formatted(flags ? "flags" : "enum", type, types.counter()));
    Kind kind =
        RandomTypes.below(types.oneOf(type, type, "u64be as " + type, "b64(1) as " + type), 8);
    Items dependent = field(types.number())
        .when(drawing -> (drawing.number(name) & (flags ? 2 : -1)) == 2)
        .within("if " + name + (flags ? ".two" : " == two"));
    return Items.field(name, kind)
        .and(dependent)
        .and(Items.plain("let " + name() + ": " + type + " = " + name + " % 3"));
  }

  /** Items that hold no value. */
  private Items unnamed(List<Formula> known) {
    String number = Formula.number(known, random).text();
    return Items.plain(types.oneOf(
        "pad " + (1 + random.nextInt(3)),
        "expect \"a\\x02\"",
        "require (" + number + " & 1) < 2",
        "let " + name() + " = " + number));
  }

  private Items marked() {
    return types.oneOf(
        Items.field(
            name(), types.text("prefix u8"), types.oneOf(" secret", " chat", " player", " digits")),
        Items.field(
            name(),
            types.sized(32),
            types.oneOf(" secret", " likely 0..63", " was \"" + name() + "\"")));
  }

  private Items versioned() {
    return field(types.number())
        .within("versions " + setting.present())
        .and(Items.plain(name() + ": u32 versions " + setting.absent()));
  }

  private Items aliased() {
    Kind kind = types.delimited();
    String name = typeName();
    declarations.append("type %s versions %s = %s\ntype %s versions %s = u8\n"
        .formatted(name, setting.present(), kind.text(), name, setting.absent()));
    return field(new Kind(name, kind.draw()));
  }

  private Items branches(List<Formula> known, int depth) {
    Formula first = Formula.condition(known, random);
    Formula second = Formula.condition(known, random);
    // One name in two branches, perhaps with two types.
    String shared = name();
    Items then = body(known, depth + 1, false).and(Items.field(shared, types.number()));
    Items otherwise = Items.field(shared, types.delimited());
    Items last = field(types.delimited());
    return new Items(
        "if %s %s else if %s %s else %s"
            .formatted(
                first.text(), then.braced(), second.text(), otherwise.braced(), last.braced()),
        drawing -> (first.in(drawing) != 0 ? then : second.in(drawing) != 0 ? otherwise : last)
            .draw()
            .accept(drawing));
  }

  private Items cases(List<Formula> known, int depth) {
    String name = name();
    Items low =
        body(known, depth + 1, false).when(drawing -> drawing.number(name) < 2).within("0, 1");
    Items two =
        field(types.delimited()).when(drawing -> drawing.number(name) == 2).within("2");
    Items rest =
        field(types.delimited()).when(drawing -> drawing.number(name) > 2).within("else");
    return Items.field(name, RandomTypes.below(types.counter(), 4))
        .and((random.nextBoolean() ? low.and(two) : low.and(two).and(rest))
            .within("switch " + name));
  }

  private Items comparedText(List<Formula> known, int depth) {
    String name = name();
    return Items.field(name, RandomTypes.letters("prefix u8", RandomTypes::few))
        .and(body(known, depth + 1, false)
            .when(drawing -> drawing.get(name).equals("wi"))
            .within("if " + name + " == \"wi\""));
  }

  private Items entry(String key, Kind kind) {
    Items field = field(kind).when(drawing -> drawing.random.nextInt(3) > 0);
    return new Items(key + " " + field.text(), field.draw());
  }

  private Items keyed() {
    return entry("\"n:\"", types.text("until \"\\r\""))
        .and(entry("\"k\"", types.delimited()))
        .within("keyed");
  }

  private Items protobuf(boolean nests) {
    Kind number = types.oneOf(
        RandomTypes.whole("varint", 64, false),
        RandomTypes.whole("ivarint", 64, true),
        RandomTypes.whole("u32le", 32, false),
        types.real());
    Kind other = nests && random.nextBoolean()
        ? struct(protobuf(false))
        : types.oneOf(types.text(".."), RandomTypes.bytes("..", RandomTypes::few));
    return entry("1", number)
        .and(entry("2", other))
        .and(entry(
            "300", types.oneOf(number, other).array("..", drawing -> 1 + RandomTypes.few(drawing))))
        .within("protobuf");
  }

  /** What takes all the bytes that are left. */
  private Items tail() {
    return switch (random.nextInt(8)) {
      case 0 -> field(types.text(types.oneOf("..", ".., padded", "until 0 or end")));
      case 1 -> field(RandomTypes.bytes("..", RandomTypes::few));
      case 2 -> field(types.delimited().array("..", RandomTypes::few));
      case 3 ->
        field(new Kind("u8", drawing -> 1L + drawing.random.nextInt(255))
            .array("until 0", RandomTypes::few));
      case 4 ->
        field(types.number())
            .when(drawing -> drawing.random.nextBoolean())
            .within("if remaining > 0");
      case 5 -> keyed();
      default -> protobuf(true);
    };
  }
}
