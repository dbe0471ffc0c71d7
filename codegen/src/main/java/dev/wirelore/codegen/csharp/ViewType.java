package dev.wirelore.codegen.csharp;

import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.List;

/** A window on a message's fields at fixed offsets. It allocates nothing. */
final class ViewType {
  private static final String INLINED = "[MethodImpl(MethodImplOptions.AggressiveInlining)]";

  private final CSharpTypes types;
  private final CSharpNames names = CSharpNames.forMembers();
  private final List<Getter> getters = new ArrayList<>();
  private int requiredBytes;

  private record Getter(String doc, String declaration, String value) {}

  ViewType(CSharpTypes types, StructPlan message) {
    this.types = types;
    addGetters(message, 0, "", false);
  }

  void print(Source source) {
    if (getters.isEmpty()) {
      return;
    }
    source.member("Reads the fields at fixed offsets in place. It checks only the body's length.");
    source.block("public readonly ref struct View", () -> {
      source.line("private readonly ReadOnlySpan<byte> body;");
      source.member("Points at a body.");
      source.line(INLINED);
      source.block("public View(ReadOnlySpan<byte> body)", () -> {
        if (requiredBytes > 0) {
          source.line("Wire.Require(body.Length >= %1$s, \"the body is shorter than %1$s bytes\");"
              .formatted(requiredBytes));
        }
        source.line("this.body = body;");
      });
      for (Getter getter : getters) {
        source.member(getter.doc);
        source.block("public " + getter.declaration, () -> {
          source.line(INLINED);
          source.line("get => " + getter.value + ";");
        });
      }
    });
  }

  private void addGetters(StructPlan struct, int base, String prefix, boolean mayBeAbsent) {
    for (Step step : struct.steps()) {
      if (step instanceof Step.Read read
          && read.field().bitOffset() != Type.VARIES
          && read.scramble() == null) {
        Field field = read.field();
        String name = prefix + CSharpNames.pascal(field.name());
        int start = base + field.bitOffset();
        boolean optional = mayBeAbsent || field.optional();
        if (read.shape() instanceof Shape.Nested inner) {
          if (!inner.type().boxed()) {
            addGetters(inner.plan(), start, name, optional);
          }
        } else if (field.type().bits() != Type.VARIES
            && !(field.type() instanceof Type.Array || field.type() instanceof Type.Struct)) {
          addGetter(field, start, names.claim(name), optional);
        }
      }
    }
  }

  private void addGetter(Field field, int start, String name, boolean optional) {
    Type type = field.type();
    int at = start / 8;
    int end = (start + type.bits() + 7) / 8;
    requiredBytes = optional ? requiredBytes : Math.max(requiredBytes, end);
    if (type instanceof Type.Text || type instanceof Type.Blob) {
      String bytes = (optional ? "Wire.Part(body, " : "body.Slice(") + at + ", " + (end - at) + ")";
      getters.add(new Getter(
          field.doc()
              + (type instanceof Type.Text ? " Its bytes, not decoded." : "")
              + (optional ? " Cut short where the body ends early." : ""),
          "ReadOnlySpan<byte> " + name,
          type instanceof Type.Text text && text.padded()
              ? types.constants.textCode(text.charset()) + ".Unpadded(" + bytes + ")"
              : bytes));
      return;
    }
    String held;
    String value;
    if (type instanceof Type.Int number) {
      held = types.of(Held.of(number));
      value = types.fromNumber(Held.of(number), number(number, start));
    } else {
      held = type.bits() == 32 ? "float" : "double";
      value = (type.bits() == 32 ? "Wire.SingleOfBits(" : "Wire.DoubleOfBits(")
          + unsigned(at, end - at, ((Type.Real) type).bigEndian()) + ")";
    }
    getters.add(new Getter(
        field.doc() + (optional ? " Null past an early end." : ""),
        held + (optional ? "? " : " ") + name,
        (optional ? "body.Length < " + end + " ? null : " : "") + "unchecked(" + value + ")"));
  }

  private static String unsigned(int at, int width, boolean bigEndian) {
    String method = Expressions.fixedWidth(width, bigEndian);
    String bytes = "body.Slice(" + at + ", " + width + ")";
    return width == 1
        ? "body[" + at + "]"
        : method == null
            ? "Wire.Unsigned(" + bytes + ", " + bigEndian + ")"
            : "Wire." + method + "(" + bytes + ")";
  }

  private static String number(Type.Int type, int start) {
    if (type.coding() == Type.Coding.B64) {
      return "Wire.B64(body.Slice(" + start / 8 + ", " + type.width() + "))";
    }
    String raw = type.coding() == Type.Coding.BITS
        ? (type.bigEndian() ? "Wire.BitsFromTop" : "Wire.Bits") + "(body, " + start + ", "
            + type.width() + ")"
        : unsigned(start / 8, type.width(), type.bigEndian());
    return type.signed() ? "Wire.SignExtend(" + raw + ", " + type.bits() + ")" : raw;
  }
}
