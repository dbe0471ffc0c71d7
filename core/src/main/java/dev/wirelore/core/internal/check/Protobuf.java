package dev.wirelore.core.internal.check;

import dev.wirelore.core.internal.plan.Facade;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Size;
import dev.wirelore.core.internal.syntax.Token;
import dev.wirelore.core.io.WireWriter;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;

/** How the types of a {@code protobuf} block lie on the wire. */
public final class Protobuf {
  public static final Field UNKNOWN = new Field(
      "unknownEntries",
      "Protobuf entries that the layout does not list.",
      new Type.Blob(new Extent.ToEnd()),
      Field.Mark.NONE,
      Type.VARIES,
      -1,
      false,
      false,
      null);
  private static final Size LENGTH = new Size.Prefixed(
      new Shape.Number(new Type.Int(Type.Coding.VARINT, 0, false, false, false, null), false));

  private Protobuf() {}

  static byte[] key(Token number, Type type) {
    Type single = type instanceof Type.Array array ? array.element() : type;
    int wireType;
    if (single instanceof Type.Int integer && integer.coding() == Type.Coding.VARINT) {
      wireType = 0;
    } else if (single instanceof Type.Text
        || single instanceof Type.Blob
        || single instanceof Type.Struct) {
      wireType = 2;
    } else if (!(single instanceof Type.Array)
        && single.aligned()
        && (single.bits() == 32 || single.bits() == 64)) {
      wireType = single.bits() == 32 ? 5 : 1;
    } else {
      throw number.error(
          "protobuf has no such type",
          "use varint, a 32- or 64-bit number, text(..), bytes(..) or a struct");
    }
    var out = new WireWriter();
    out.varint((long) number.number(1, (1 << 29) - 1) << 3 | wireType);
    return out.toBytes();
  }

  /** Gives text, bytes and structs their length, and makes an array a repeated entry. */
  static Shape adapt(Shape shape, byte[] key) {
    if (shape instanceof Shape.Array array) {
      return Shape.Array.of(adapt(array.element(), key), new Size.Repeated(key));
    }
    if (shape instanceof Shape.Text text) {
      return new Shape.Text(
          new Type.Text(
              Facade.extent(LENGTH), text.type().charset(), text.type().codec(), false),
          LENGTH);
    }
    if (shape instanceof Shape.Nested nested) {
      return new Shape.Nested(boxed(nested.type()), nested.plan(), nested.arguments());
    }
    if (shape instanceof Shape.Recursion recursion) {
      return new Shape.Recursion(boxed(recursion.type()));
    }
    return shape instanceof Shape.Blob ? Shape.Blob.of(LENGTH) : shape;
  }

  private static Type.Struct boxed(Type.Struct struct) {
    return new Type.Struct(
        struct.name(), struct.doc(), struct.members(), struct.slots(), Type.VARIES, true);
  }
}
