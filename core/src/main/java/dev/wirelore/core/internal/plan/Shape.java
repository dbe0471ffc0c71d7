package dev.wirelore.core.internal.plan;

import dev.wirelore.core.layout.Type;
import java.util.List;

/** What one value is, and how it lies on the wire. */
public sealed interface Shape {
  /** The released type that visitors are given for it. */
  Type type();

  /** The shape itself, or that of the entries inside all its arrays. */
  default Shape innermost() {
    return this instanceof Array array ? array.element().innermost() : this;
  }

  /** Bit fields whose type is big-endian fill each byte from its highest bit. A zigzag number is a varint. */
  @SuppressWarnings("JavaLangClash")
  record Number(Type.Int type, boolean zigzag) implements Shape {
    public boolean highestBitFirst() {
      return type.coding() == Type.Coding.BITS && type.bigEndian();
    }
  }

  record Real(Type.Real type) implements Shape {}

  /** Addresses and UUIDs are text of a fixed size that is not padded, in a code of their own. */
  record Text(Type.Text type, Size size) implements Shape {}

  record Blob(Type.Blob type, Size size) implements Shape {
    public static Blob of(Size size) {
      return new Blob(new Type.Blob(Facade.extent(size)), size);
    }
  }

  record Array(Type.Array type, Shape element, Size size) implements Shape {
    public static Array of(Shape element, Size size) {
      return new Array(new Type.Array(element.type(), Facade.extent(size)), element, size);
    }

    /** Entries that take their size from outside can be empty, where a count says how many there are. */
    public boolean entriesMayBeEmpty() {
      return (size instanceof Size.Fixed
              || size instanceof Size.Counted
              || size instanceof Size.Prefixed)
          && (element instanceof Nested nested
              ? !nested.arguments().isEmpty()
              : StructPlan.sizeOf(element) instanceof Size.Counted counted
                  && counted.length().term().uses(Term.Index.class));
    }
  }

  /**
   * A struct. If its type is boxed, a varint length comes first.
   *
   * @param arguments one for each of the plan's parameters, over the fields around it
   */
  record Nested(Type.Struct type, StructPlan plan, List<Term> arguments) implements Shape {}

  /** The nearest struct around it that has its type's name, which takes no parameters. Its own type lists no members. */
  record Recursion(Type.Struct type) implements Shape {}
}
