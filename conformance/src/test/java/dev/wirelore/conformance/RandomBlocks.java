package dev.wirelore.conformance;

import dev.wirelore.conformance.RandomBodies.Items;
import dev.wirelore.conformance.RandomTypes.Kind;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.LongStream;

/** Makes up the items that came into the language with frames. */
final class RandomBlocks {
  private final RandomBodies bodies;
  private final RandomTypes types;

  RandomBlocks(RandomBodies bodies) {
    this.bodies = bodies;
    this.types = bodies.types;
  }

  /** {@code content} makes items that may run to the end of their block. */
  Items item(List<Formula> known, Supplier<Items> content) {
    return switch (bodies.random.nextInt(9)) {
      case 0 -> measured(types.oneOf("sized(%s)", "sized(%s - 2)"), content.get());
      case 1 ->
        bodies.random.nextBoolean()
            ? measured("zlib(%s)", content.get())
            : content.get().within("zlib");
      case 2 -> bodies.bits(", msb");
      case 3 -> part(known);
      case 4 -> totals(known);
      case 5 -> indexed();
      case 6 -> mask();
      case 7 -> derived(known);
      default -> recursive();
    };
  }

  private Items measured(String opening, Items content) {
    String length = RandomBodies.LENGTH + bodies.name();
    return Items.plain(length + ": " + types.oneOf("u16", "u24be", "varint", "vl64"))
        .and(content.within(opening.formatted(length)));
  }

  private Items sizedBy(Formula size) {
    return bodies.field(RandomTypes.bytes(size.text(), drawing -> (int) size.in(drawing)));
  }

  private Items part(List<Formula> known) {
    String outer = bodies.name();
    String inner = bodies.name();
    var part = new Formula(
        outer + "." + inner,
        drawing -> Drawing.asNumber(((Map<?, ?>) drawing.get(outer)).get(inner)));
    known.add(part);
    return Items.field(outer, bodies.struct(Items.field(inner, types.sized(32))))
        .and(sizedBy(part.small()));
  }

  private static LongStream entries(Drawing drawing, String array) {
    return ((List<?>) drawing.get(array)).stream().mapToLong(Drawing::asNumber);
  }

  private Items totals(List<Formula> known) {
    String array = bodies.name();
    Formula total = types.oneOf(
        new Formula("sum(" + array + ")", drawing -> entries(drawing, array).sum()),
        new Formula("count(" + array + ")", drawing -> entries(drawing, array).count()),
        new Formula(array + "[1]", drawing -> entries(drawing, array).toArray()[1]));
    known.add(total);
    return Items.field(
            array, types.sized(32).array("prefix u8", drawing -> 2 + RandomTypes.few(drawing)))
        .and(sizedBy(total.small()));
  }

  /** Entries whose sizes stand in an earlier array. */
  private Items indexed() {
    String sizes = bodies.name();
    var size = new Formula(
        types.oneOf("", "parent.") + sizes + "[index]",
        drawing -> entries(drawing, sizes).toArray()[drawing.index]);
    Kind entry = bodies.struct(bodies.field(types.number()).and(sizedBy(size)));
    return Items.field(sizes, RandomTypes.below("u8", 4).array("prefix u8", RandomTypes::few))
        .and(bodies.field(entry.array(
            "count(" + sizes + ")", drawing -> (int) entries(drawing, sizes).count())));
  }

  /** One entry for each bit that is set, as in an update mask. */
  private Items mask() {
    String mask = bodies.name();
    Kind word = types.oneOf(RandomTypes.whole("u8", 8, false), RandomTypes.whole("u32", 32, false));
    boolean several = bodies.random.nextBoolean();
    ToIntFunction<Drawing> set =
        drawing -> (several ? entries(drawing, mask) : LongStream.of(drawing.number(mask)))
            .mapToInt(Long::bitCount)
            .sum();
    return Items.field(mask, several ? word.array("2", drawing -> 2) : word)
        .and(bodies.field(types.sized(16).array("popcount(" + mask + ")", set)));
  }

  private Items derived(List<Formula> known) {
    String name = bodies.name();
    Formula value = Formula.number(known, bodies.random).small();
    known.add(Formula.field(name));
    return new Items(
            "let " + name + " = " + value.text(),
            drawing -> drawing.derived.put(name, value.in(drawing)))
        .and(sizedBy(Formula.field(name)));
  }

  private Items recursive() {
    String type = bodies.typeName();
    var self = new AtomicReference<Kind>();
    Kind child = new Kind(type, drawing -> self.get().draw().apply(drawing));
    Items items = bodies
        .field(types.delimited())
        .and(bodies.field(child.array(
            "prefix u8", drawing -> drawing.depth() > 3 ? 0 : drawing.random.nextInt(3))));
    self.set(RandomBodies.drawnAs(type, items));
    bodies
        .declarations
        .append("struct ")
        .append(type)
        .append(' ')
        .append(items.braced())
        .append('\n');
    return bodies.field(child);
  }
}
