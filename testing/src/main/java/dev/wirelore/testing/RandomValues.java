package dev.wirelore.testing;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wirelore.core.io.WireReader;
import dev.wirelore.core.layout.Expr;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Type;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes up values that a layout can hold. */
public final class RandomValues {
  /** The texts that built-in conditions compare with. */
  private static final List<String> KINDS = List.of("s", "i", "S", "I");

  private final Random random;

  private RandomValues(Random random) {
    this.random = random;
  }

  /** Numbers are drawn again until they meet the layout's requirements. */
  public static Map<String, Object> of(Layout layout, Random random) {
    for (int attempt = 0; attempt < 5000; attempt++) {
      try {
        return new RandomValues(random).struct(layout.body());
      } catch (IllegalStateException unmet) {
        // The next attempt draws other numbers.
      }
    }
    throw new AssertionError("no values meet the requirements of " + layout.title());
  }

  private Map<String, Object> struct(Type.Struct struct) {
    var values = new LinkedHashMap<String, Object>();
    members(struct.members(), values, new long[struct.slots()]);
    return values;
  }

  private void members(List<Member> members, Map<String, Object> values, long[] slots) {
    for (Member member : members) {
      if (member instanceof Field field) {
        values.put(field.name(), value(field, field.type(), slots));
      } else if (member instanceof Member.Keyed keyed) {
        keyed.entries().forEach(entry -> members(List.of(entry.field()), values, slots));
      } else if (member instanceof Member.Branch branch) {
        members(
            branch.condition().evaluate(slots, 0, 1000) != 0 ? branch.then() : branch.otherwise(),
            values,
            slots);
        // Where only the bytes that remain decide, a branch that writes none is not there.
        if (branch.condition().usesInput()
            && Member.fields(branch.then()).stream()
                .anyMatch(field -> List.of().equals(values.get(field.name())))) {
          throw new IllegalStateException();
        }
      } else if (member instanceof Member.Requirement rule && !mayHold(rule.condition(), slots)) {
        throw new IllegalStateException();
      }
    }
  }

  /** What depends on the bytes that remain is not known yet. */
  private static boolean mayHold(Expr condition, long[] slots) {
    return condition instanceof Expr.Binary both && both.operator() == Expr.Operator.AND
        ? mayHold(both.left(), slots) && mayHold(both.right(), slots)
        : condition.usesInput() || condition.evaluate(slots, 0, 0) != 0;
  }

  private int size(Extent extent, long[] slots) {
    long size = extent instanceof Extent.Fixed fixed
        ? fixed.count()
        : extent instanceof Extent.Counted counted
            ? counted.count().evaluate(slots, 0, 0)
            : 1 + random.nextInt(3);
    if (size < 0 || size > 20 && extent instanceof Extent.Counted) {
      throw new IllegalStateException();
    }
    return (int) size;
  }

  private Object value(Field field, Type type, long[] slots) {
    if (type instanceof Type.Int number) {
      long value = number(field, number);
      if (field.slot() >= 0) {
        slots[field.slot()] = value;
      }
      return number.bool() ? (Object) (value == 1) : (Object) value;
    }
    if (type instanceof Type.Real real) {
      return real.bits() == 32
          ? (Object) (float) (random.nextGaussian() * 100)
          : (Object) random.nextGaussian();
    }
    if (type instanceof Type.Text && field.slot() >= 0) {
      String kind = KINDS.get(random.nextInt(KINDS.size()));
      slots[field.slot()] = WireReader.key(kind.getBytes(US_ASCII));
      return kind;
    }
    if (type instanceof Type.Text text) {
      // A layout may tell text to the end from a number by its length.
      int size = size(text.extent(), slots) + (text.extent() instanceof Extent.ToEnd ? 6 : 0);

      int length =
          text.extent() instanceof Extent.Fixed ? 1 + random.nextInt(Math.min(size, 10)) : size;
      return random
          .ints(length, 'a', 'z' + 1)
          .mapToObj(Character::toString)
          .collect(Collectors.joining());
    }
    if (type instanceof Type.Blob blob) {
      byte[] bytes = new byte[size(blob.extent(), slots)];
      random.nextBytes(bytes);
      return HexFormat.of().formatHex(bytes);
    }
    if (type instanceof Type.Array array) {
      return IntStream.range(0, size(array.extent(), slots))
          .mapToObj(i -> value(field, array.element(), slots))
          .toList();
    }
    return struct((Type.Struct) type);
  }

  private long number(Field field, Type.Int type) {
    int bits = type.bool()
        ? 1
        : type.coding() == Type.Coding.B64
            ? type.width() * 6
            : type.bits() == Type.VARIES ? 32 : Math.min(type.bits(), 63);
    if (field.counts() || random.nextBoolean()) {
      return random.nextInt(field.counts() ? 3 : 7) & (1L << bits) - 1;
    }
    if (type.names() != null && !type.names().flags() && random.nextBoolean()) {
      return type.names()
              .entries()
              .get(random.nextInt(type.names().entries().size()))
              .value()
          & (1L << bits) - 1;
    }
    return type.signed() && !type.bool() ? random.nextLong() >> -bits : random.nextLong() >>> -bits;
  }
}
