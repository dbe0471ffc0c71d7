package dev.wirelore.codegen.java;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.wirelore.core.internal.syntax.FieldHints;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.ByteString;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.WireReader;
import dev.wirelore.core.io.WireWriter;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.List;

/** The statements that read one struct into local variables. */
final class ReadCode {
  private static final CodeBlock REMAINING = CodeBlock.of("(long) in.remaining()");
  private final Components components;
  private final JavaPackage types;
  private final boolean mayEndEarly;
  private final CodeBlock.Builder code = CodeBlock.builder();

  private final boolean weighed;

  private ReadCode(Components components, boolean mayEndEarly, boolean weighed) {
    this.weighed = weighed;
    this.components = components;
    this.types = components.types;
    this.mayEndEarly = mayEndEarly;
  }

  static CodeBlock of(Components components, Type.Struct struct, boolean mayEndEarly) {
    var reader = new ReadCode(components, mayEndEarly, components.types.isWeighed(struct));
    for (Components.Component component : components.all()) {
      if (component.conditional()) {
        reader.code.addStatement("$T $L = null", component.declared(), component.name());
      }
    }
    reader.members(struct.members());
    return reader.code.build();
  }

  private void members(List<Member> members) {
    for (Member member : members) {
      if (member instanceof Field field) {
        assign(field);
      } else if (!(member instanceof Member.Derived)) {
        if (mayEndEarly) {
          code.beginControlFlow("if (!in.ended())");
        }
        unnamed(member);
        if (mayEndEarly) {
          code.endControlFlow();
        }
      }
    }
  }

  private void unnamed(Member member) {
    if (member instanceof Member.Padding padding) {
      code.addStatement(
          weighed && !types.hasStalePadding() ? "in.skipZeros($L)" : "in.skipBits($L)",
          padding.bits());
    } else if (member instanceof Member.Literal literal) {
      code.addStatement("in.expect($L)", types.literal(literal.bytes()));
    } else if (member instanceof Member.Requirement rule) {
      code.addStatement(
          "$T.require($L, $S)",
          WireReader.class,
          components.condition(rule.condition(), REMAINING),
          "the layout requires " + rule.source());
    } else if (member instanceof Member.Branch branch) {
      code.beginControlFlow("if ($L)", components.condition(branch.condition(), REMAINING));
      members(branch.then());
      if (!branch.otherwise().isEmpty()) {
        code.nextControlFlow("else");
        members(branch.otherwise());
      }
      code.endControlFlow();
    } else {
      keyed((Member.Keyed) member);
    }
  }

  private void keyed(Member.Keyed block) {
    String unknown = components.names.claim("otherEntries");
    if (block.unknown() != null) {
      code.addStatement("$T $L = new $T()", WireWriter.class, unknown, WireWriter.class);
    }
    code.beginControlFlow("while (in.remaining() > 0)");
    for (Member.Keyed.Entry entry : block.entries()) {
      code.beginControlFlow(
          "if ($L == null && in.accept($L))",
          components.of(entry.field()).name(),
          types.literal(entry.key()));
      assign(entry.field());
      code.addStatement("continue").endControlFlow();
    }
    code.addStatement(
            block.unknown() == null
                ? CodeBlock.of("break")
                : CodeBlock.of("$L.bytes(in.protobufEntry())", unknown))
        .endControlFlow();
    if (block.unknown() != null) {
      code.addStatement(
          "$L = $L.bitLength() == 0 ? null : $T.of($L.toBytes())",
          components.of(block.unknown()).name(),
          unknown,
          ByteString.class,
          unknown);
    }
  }

  private void assign(Field field) {
    Components.Component component = components.of(field);
    CodeBlock value = value(field, field.type());
    code.addStatement(
        "$L$L = $L",
        component.conditional() ? "" : CodeBlock.of("$T ", component.type()),
        component.name(),
        value);
  }

  /** An expression for one value, after any statements that it needs. Past an early end it is zero or empty. */
  private CodeBlock value(Field field, Type type) {
    if (type instanceof Type.Array array) {
      return array(field, array);
    }
    if (type instanceof Type.Struct struct) {
      return struct(struct);
    }
    CodeBlock plain = scalar(field, type);
    CodeBlock read = weighed && type instanceof Type.Text
        ? CodeBlock.of("in.likelyText($L, $L)", plain, types.hints(field).digits())
        : plain;
    if (!mayEndEarly) {
      return read;
    }
    CodeBlock absent = type instanceof Type.Int number
        ? narrow(CodeBlock.of("0L"), number)
        : type instanceof Type.Text
            ? CodeBlock.of("\"\"")
            : type instanceof Type.Real
                ? CodeBlock.of("0")
                : CodeBlock.of(
                    "$T.of(new byte[$L])", ByteString.class, Math.max(0, type.bits() / 8));
    return CodeBlock.of(
        "in.present($L) ? $L : $L", field.optional() ? type.leadBits() : 0, read, absent);
  }

  private CodeBlock struct(Type.Struct struct) {
    if (!struct.boxed()) {
      return CodeBlock.of("$T.read(in)", types.javaType(struct));
    }
    String outer = components.names.claim("outerEnd");
    String inner = components.names.claim("inner");
    code.addStatement("int $L = in.narrow(in.varint())", outer)
        .addStatement("var $L = $T.read(in)", inner, types.javaType(struct))
        .addStatement("in.widen($L)", outer);
    return CodeBlock.of("$L", inner);
  }

  private CodeBlock scalar(Field field, Type type) {
    if (type instanceof Type.Int number) {
      CodeBlock raw = raw(number);
      return narrow(
          weighed(
              field,
              number,
              field.scramble() == null
                  ? raw
                  : CodeBlock.of(
                      "($L & $LL)",
                      components.number(field.scramble().read(), raw),
                      -1L >>> -number.bits())),
          number);
    }
    if (type instanceof Type.Real real) {
      return real(CodeBlock.of("in.unsigned($L, $L)", real.bits() / 8, real.bigEndian()), real);
    }
    Extent extent = type instanceof Type.Text text ? text.extent() : ((Type.Blob) type).extent();
    CodeBlock length =
        field.optional() && type instanceof Type.Text && extent instanceof Extent.Fixed
            ? CodeBlock.of("$T.min($L, in.remaining())", Math.class, length(extent))
            : length(extent);
    if (extent instanceof Extent.Until until && until.consumed()) {
      return type instanceof Type.Text text
          ? CodeBlock.of(
              "in.textUntil($L, $L, $L)", until.terminator(), until.required(), types.codec(text))
          : CodeBlock.of(
              "$T.of(in.bytesUntil($L, $L))",
              ByteString.class,
              until.terminator(),
              until.required());
    }
    return type instanceof Type.Text text
        ? CodeBlock.of("in.text($L, $L, $L)", length, types.codec(text), text.padded())
        : CodeBlock.of("$T.of(in.bytes($L))", ByteString.class, length);
  }

  /** Has the reader count a value that is implausible, as the engine does when it chooses a variant. */
  private CodeBlock weighed(Field field, Type.Int type, CodeBlock value) {
    FieldHints hints = types.hints(field);
    if (!weighed) {
      return value;
    }
    CodeBlock ranged = !hints.ranged()
        ? value
        : CodeBlock.of("in.likely($L, $LL, $LL)", value, hints.least(), hints.most());
    if (type.names() != null && !type.names().flags()) {
      return CodeBlock.of("in.likely($L, $L)", ranged, types.values(type.names()));
    }
    return type.bool() ? CodeBlock.of("in.likely($L, 0, 1)", ranged) : ranged;
  }

  static CodeBlock real(CodeBlock bits, Type.Real type) {
    return type.bits() == 32
        ? CodeBlock.of("$T.intBitsToFloat((int) $L)", Float.class, bits)
        : CodeBlock.of("$T.longBitsToDouble($L)", Double.class, bits);
  }

  private static CodeBlock raw(Type.Int type) {
    return switch (type.coding()) {
      case BYTES ->
        CodeBlock.of(
            type.signed() ? "$3T.signed(in.unsigned($1L, $2L), $1L * 8)" : "in.unsigned($1L, $2L)",
            type.signed()
                ? new Object[] {type.width(), type.bigEndian(), Bytes.class}
                : new Object[] {type.width(), type.bigEndian()});
      case BITS -> CodeBlock.of("in.bits($L)", type.width());
      case VL64 -> CodeBlock.of("in.vl64Int()");
      case B64 -> CodeBlock.of("in.b64($L)", type.width());
      case VARINT -> CodeBlock.of("in.varint()");
    };
  }

  private CodeBlock narrow(CodeBlock number, Type.Int type) {
    return type.names() != null
        ? CodeBlock.of("$T.of($L)", types.javaType(type), number)
        : primitive(number, type);
  }

  static CodeBlock primitive(CodeBlock number, Type.Int type) {
    return CodeBlock.of(
        type.bool()
            ? "$L != 0"
            : JavaPackage.primitive(type).equals(TypeName.INT) ? "(int) $L" : "$L",
        number);
  }

  private CodeBlock length(Extent extent) {
    if (extent instanceof Extent.Fixed fixed) {
      return CodeBlock.of("$L", fixed.count());
    }
    if (extent instanceof Extent.Until until) {
      return CodeBlock.of("in.lengthBefore($L, $L)", until.terminator(), until.required());
    }
    return extent instanceof Extent.Prefixed prefixed
        ? raw(prefixed.prefix())
        : extent instanceof Extent.Counted counted
            ? components.number(counted.count(), REMAINING)
            : CodeBlock.of("in.remaining()");
  }

  private CodeBlock array(Field field, Type.Array array) {
    String list = components.names.claim(components.of(field).name() + "List");
    String left = components.names.claim(components.of(field).name() + "Left");
    Extent extent = array.extent();
    boolean counted = extent instanceof Extent.Fixed
        || extent instanceof Extent.Counted
        || extent instanceof Extent.Prefixed;
    if (counted) {
      CodeBlock count = extent instanceof Extent.Fixed
          ? length(extent)
          : CodeBlock.of("in.count($L)", length(extent));
      code.addStatement(
          "int $L = $L$L",
          left,
          mayEndEarly && !(extent instanceof Extent.Fixed)
              ? "!in.present(" + (field.optional() ? array.leadBits() : 0) + ") ? 0 : "
              : "",
          count);
      code.addStatement(
              "var $L = new $T<$T>($L)",
              list,
              ArrayList.class,
              types.javaType(array.element()).box(),
              left)
          .beginControlFlow("for (; $1L > 0; $1L--)", left);
    } else {
      code.addStatement(
          "var $L = new $T<$T>()",
          list,
          ArrayList.class,
          types.javaType(array.element()).box());
      String more = (mayEndEarly ? "!in.ended() && " : "") + "in.remaining() >= "
          + Math.max(1, (array.element().bits() + 7) / 8)
          + (extent instanceof Extent.Until until
              ? " && !in.nextIs(" + until.terminator() + ")"
              : "");
      code.beginControlFlow(extent instanceof Extent.Repeated ? "do" : "while (" + more + ")")
          .addStatement("int $L = in.bitPosition()", left);
    }
    CodeBlock entry = value(field, array.element());
    code.addStatement("$L.add($L)", list, entry);
    if (!counted) {
      code.addStatement(
          "$T.require(in.bitPosition() > $L, $S)",
          WireReader.class,
          left,
          "no entry of " + field.name() + " starts here");
    }
    if (extent instanceof Extent.Repeated repeated) {
      code.endControlFlow("while (in.accept($L))", types.literal(repeated.key()));
    } else {
      code.endControlFlow();
    }
    if (extent instanceof Extent.Until until && until.consumed()) {
      code.addStatement(
          "$T.require(in.accept($L) || $L, $S)",
          WireReader.class,
          until.terminator(),
          !until.required(),
          field.name() + " lacks its closing byte");
    }
    return CodeBlock.of("$L", list);
  }
}
