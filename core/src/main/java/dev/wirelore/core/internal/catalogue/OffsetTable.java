package dev.wirelore.core.internal.catalogue;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wirelore.core.Packet;
import dev.wirelore.core.internal.engine.Notation;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Size;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.internal.text.Printable;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.layout.Expr;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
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
    table.steps(StructPlan.of(struct).steps(), origin * 8, 0);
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

  private void steps(List<Step> steps, int base, int depth) {
    for (Step step : steps) {
      if (step instanceof Step.Read read) {
        field(read, base, depth, "");
      } else if (step instanceof Step.Skip skip) {
        rows.add(new Row("", size(skip.member().bits()), depth, "(padding)", "", ""));
      } else if (step instanceof Step.Expect expect) {
        byte[] bytes = expect.member().bytes();
        rows.add(new Row("", size(bytes.length * 8), depth, "(always)", literal(bytes), ""));
      } else if (step instanceof Step.Show show) {
        remark(depth, show.member().name(), "derived", show.member().doc());
      } else if (step instanceof Step.Require rule) {
        remark(depth, "(requires)", rule.source(), "");
      } else if (step instanceof Step.Assign assign) {
        remark(depth, "(sets)", assign.variable().name() + " = " + assign.source(), "");
      } else if (step instanceof Step.Keyed keyed) {
        for (int i = 0; i < keyed.entries().size(); i++) {
          field(
              keyed.entries().get(i),
              base,
              depth,
              "Optional, after " + literal(keyed.member().entries().get(i).key()) + ". ");
        }
      } else if (step instanceof Step.Sized || step instanceof Step.Inflate) {
        remark(
            depth,
            step instanceof Step.Sized ? "(sized)" : "(zlib)",
            step instanceof Step.Sized sized ? sized.source() : "",
            "");
        steps(step.inner(), base, depth + 1);
      } else {
        choice(step, "(if)", base, depth);
      }
    }
  }

  private void choice(Step step, String word, int base, int depth) {
    List<Step.Case> cases = step instanceof Step.Branch branch
        ? List.of(new Step.Case(List.of(), branch.condition(), branch.source(), branch.then()))
        : ((Step.Switch) step).cases();
    for (int i = 0; i < cases.size(); i++) {
      remark(depth, i == 0 ? word : "(else if)", cases.get(i).source(), "");
      steps(cases.get(i).steps(), base, depth + 1);
    }
    List<Step> otherwise =
        step instanceof Step.Branch branch ? branch.otherwise() : ((Step.Switch) step).otherwise();
    if (otherwise.size() == 1
        && (otherwise.get(0) instanceof Step.Branch || otherwise.get(0) instanceof Step.Switch)) {
      choice(otherwise.get(0), "(else if)", base, depth);
    } else if (!otherwise.isEmpty()) {
      remark(depth, "(else)", "", "");
      steps(otherwise, base, depth + 1);
    }
  }

  private void field(Step.Read read, int base, int depth, String lead) {
    Field field = read.field();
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
        read.shape() instanceof Shape.Number number && number.zigzag()
            ? "zigzag"
            : StructPlan.sizeOf(read.shape()) instanceof Size.OfMessage
                ? "message"
                : describe(field.type()),
        (lead + mark + field.doc() + values).strip()));
    if (inner instanceof Type.Struct struct) {
      steps(StructPlan.of(struct).steps(), offset, depth + 1);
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
        case BITS ->
          (number.signed() ? "sbits(" : "bits(")
              + number.width()
              + (number.bigEndian() ? ", msb)" : ")");
        case B64 -> "b64(" + number.width() + ")";
        case VL64 -> "vl64";
        case VARINT -> number.signed() ? "ivarint" : "varint";
      };
      return number.bool()
          ? number.bits() == 1 ? "bit" : "bool(" + stored + ")"
          : number.names() == null ? stored : stored + " as " + number.names().name();
    }
    if (type instanceof Type.Text text) {
      return text.codec() instanceof Notation
          ? text.charset()
          : "text(" + describe(text.extent()) + ")";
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
