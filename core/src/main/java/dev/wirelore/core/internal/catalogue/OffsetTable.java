package dev.wirelore.core.internal.catalogue;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wirelore.core.Packet;
import dev.wirelore.core.internal.text.Printable;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.layout.Expr;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A layout written out as the table that a researcher would put on a wiki. */
public final class OffsetTable {
  private final List<Row> rows = new ArrayList<>();

  /**
   * One line of the table.
   *
   * @param offset {@code byte} or {@code byte.bit}; empty where it depends on the packet
   * @param depth how far it is indented
   */
  public record Row(String offset, String size, int depth, String name, String type, String note) {}

  private OffsetTable() {}

  public static List<Row> of(Layout layout, int origin) {
    return of(layout.body(), layout.id() == Packet.NO_ID ? 0 : origin);
  }

  public static List<Row> of(Type.Struct struct, int origin) {
    var table = new OffsetTable();
    table.members(struct.members(), origin * 8, 0);
    return List.copyOf(table.rows);
  }

  private static String bits(int bits) {
    return bits < 0 ? "" : bits % 8 == 0 ? Integer.toString(bits / 8) : bits / 8 + "." + bits % 8;
  }

  private static String size(int bits) {
    return bits < 0 || bits % 8 == 0 ? bits(bits) : bits + (bits == 1 ? " bit" : " bits");
  }

  private void remark(int depth, String name, String type, String note) {
    rows.add(new Row("", "", depth, name, type, note));
  }

  private void members(List<Member> members, int base, int depth) {
    for (Member member : members) {
      if (member instanceof Field field) {
        field(field, base, depth, "");
      } else if (member instanceof Member.Padding padding) {
        rows.add(new Row("", size(padding.bits()), depth, "(padding)", "", ""));
      } else if (member instanceof Member.Literal literal) {
        rows.add(new Row(
            "", size(literal.bytes().length * 8), depth, "(always)", literal(literal.bytes()), ""));
      } else if (member instanceof Member.Derived derived) {
        remark(depth, derived.name(), "derived", derived.doc());
      } else if (member instanceof Member.Requirement rule) {
        remark(depth, "(requires)", rule.source(), "");
      } else if (member instanceof Member.Branch branch) {
        branch(branch, "(if)", base, depth);
      } else {
        ((Member.Keyed) member)
            .entries()
            .forEach(entry -> field(
                entry.field(), base, depth, "Optional, after " + literal(entry.key()) + ". "));
      }
    }
  }

  private void branch(Member.Branch branch, String word, int base, int depth) {
    remark(depth, word, branch.source(), "");
    members(branch.then(), base, depth + 1);
    if (branch.otherwise().size() == 1 && branch.otherwise().get(0) instanceof Member.Branch next) {
      branch(next, "(else if)", base, depth);
    } else if (!branch.otherwise().isEmpty()) {
      remark(depth, "(else)", "", "");
      members(branch.otherwise(), base, depth + 1);
    }
  }

  private void field(Field field, int base, int depth, String lead) {
    int offset = base < 0 || field.bitOffset() < 0 ? Type.VARIES : base + field.bitOffset();
    Type inner = field.type();
    while (inner instanceof Type.Array array) {
      inner = array.element();
    }
    String values = inner instanceof Type.Int number && number.names() != null
        ? number.names().entries().stream()
            .map(entry -> entry.name() + "=" + entry.value())
            .collect(Collectors.joining(", ", " ", ""))
        : "";
    String mark = (field.mark() == Field.Mark.SECRET ? "Secret. " : "")
        + (field.scramble() == null ? "" : "Scrambled on the wire. ");
    rows.add(new Row(
        bits(offset),
        size(field.type().bits()),
        depth,
        field.name(),
        describe(field.type()),
        (lead + mark + field.doc() + values).strip()));
    if (inner instanceof Type.Struct struct) {
      members(struct.members(), offset, depth + 1);
    }
  }

  private static String literal(byte[] bytes) {
    return Printable.quote(new String(bytes, ISO_8859_1));
  }

  /** A type much as a {@code .wire} file writes it. */
  public static String describe(Type type) {
    if (type instanceof Type.Int number) {
      String stored = switch (number.coding()) {
        case BYTES ->
          (number.signed() ? "i" : "u")
              + number.bits()
              + (number.bigEndian() && number.width() > 1 ? "be" : "");
        case BITS -> "bits(" + number.width() + ")";
        case B64 -> "b64(" + number.width() + ")";
        case VL64 -> "vl64";
        case VARINT -> number.signed() ? "ivarint" : "varint";
      };
      return number.bool()
          ? number.bits() == 1 ? "bit" : "bool(" + stored + ")"
          : number.names() == null ? stored : stored + " as " + number.names().name();
    }
    if (type instanceof Type.Text text) {
      return "text(" + describe(text.extent()) + ")";
    }
    if (type instanceof Type.Blob blob) {
      return "bytes(" + describe(blob.extent()) + ")";
    }
    if (type instanceof Type.Array array) {
      return describe(array.element()) + "[" + describe(array.extent()) + "]";
    }
    return type instanceof Type.Struct struct ? struct.name() : "f" + type.bits();
  }

  private static String describe(Extent extent) {
    if (extent instanceof Extent.Fixed fixed) {
      return Integer.toString(fixed.count());
    }
    if (extent instanceof Extent.Counted counted) {
      return describe(counted.count());
    }
    if (extent instanceof Extent.Prefixed prefixed) {
      return "prefix " + describe(prefixed.prefix());
    }
    return extent instanceof Extent.Until until
        ? (until.consumed() ? "until " : "before ")
            + literal(new byte[] {(byte) until.terminator()})
        : "..";
  }

  private static String describe(Expr expr) {
    if (expr instanceof Expr.Binary binary) {
      return "(" + describe(binary.left()) + " " + binary.operator().symbol() + " "
          + describe(binary.right()) + ")";
    }
    return expr instanceof Expr.Ref ref
        ? ref.name()
        : expr instanceof Expr.Constant constant ? Long.toString(constant.value()) : "…";
  }
}
