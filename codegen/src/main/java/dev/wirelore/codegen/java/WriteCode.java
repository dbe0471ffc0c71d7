package dev.wirelore.codegen.java;

import com.palantir.javapoet.CodeBlock;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.WireWriter;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Type;
import java.util.List;
import java.util.stream.Stream;

/** The statements that write one struct from a record's components. */
final class WriteCode {
  private static final CodeBlock NO_INPUT = CodeBlock.of("0L");
  private final Components components;
  private final JavaPackage types;
  private final boolean mayEndEarly;
  private final CodeBlock.Builder code = CodeBlock.builder();

  private WriteCode(Components components, boolean mayEndEarly) {
    this.components = components;
    this.types = components.types;
    this.mayEndEarly = mayEndEarly;
  }

  static CodeBlock of(Components components, Type.Struct struct, boolean mayEndEarly) {
    var writer = new WriteCode(components, mayEndEarly);
    for (Components.Component component : components.all()) {
      if (component.sizeOf() != null) {
        writer.code.addStatement(
            "int $L = $L.size()",
            component.name(),
            components.of(component.sizeOf()).name());
      }
    }
    writer.members(struct.members());
    return writer.code.build();
  }

  private void require(CodeBlock condition, String problem) {
    code.addStatement(
        "$T.require($L$L, $S)",
        WireWriter.class,
        mayEndEarly ? "out.ended() || " : "",
        condition,
        problem);
  }

  private void members(List<Member> members) {
    for (Member member : members) {
      if (member instanceof Field field) {
        field(field);
      } else if (member instanceof Member.Padding padding) {
        code.addStatement("out.skipBits($L)", padding.bits());
      } else if (member instanceof Member.Literal literal) {
        code.addStatement("out.bytes($L)", types.literal(literal.bytes()));
      } else if (member instanceof Member.Branch branch) {
        branch(branch);
      } else if (member instanceof Member.Keyed keyed) {
        keyed(keyed);
      } else if (member instanceof Member.Requirement rule && !rule.condition().usesInput()) {
        require(
            components.condition(rule.condition(), NO_INPUT),
            "the layout requires " + rule.source());
      }
    }
  }

  private void branch(Member.Branch branch) {
    if (mayEndEarly) {
      code.add("if (out.ended()) return;\n");
    }
    CodeBlock given = Stream.concat(
            Member.fields(branch.then()).stream()
                .map(field -> CodeBlock.of("$L != null", components.of(field).name())),
            Stream.of(CodeBlock.of("false")))
        .collect(CodeBlock.joining(" || "));
    code.beginControlFlow(
        "if ($L)",
        branch.condition().usesInput()
            ? given
            : components.condition(branch.condition(), NO_INPUT));
    members(branch.then());
    if (!branch.otherwise().isEmpty()) {
      code.nextControlFlow("else");
      members(branch.otherwise());
    }
    code.endControlFlow();
  }

  @SuppressWarnings("ReferenceEquality")
  private void keyed(Member.Keyed block) {
    for (Field field : Member.fields(List.of(block))) {
      code.beginControlFlow("if ($L != null)", components.of(field).name());
      block.entries().stream()
          .filter(entry -> entry.field() == field
              && !(field.type() instanceof Type.Array array
                  && array.extent() instanceof Extent.Repeated))
          .forEach(entry -> code.addStatement("out.bytes($L)", types.literal(entry.key())));
      value(field, field.type(), CodeBlock.of("$L", components.of(field).name()));
      code.endControlFlow();
    }
  }

  private void field(Field field) {
    Components.Component component = components.of(field);
    if (component.conditional()) {
      code.addStatement(
          "$T.require($L != null, $S)",
          WireWriter.class,
          component.name(),
          field.name() + " must not be null here");
    }
    value(field, field.type(), CodeBlock.of("$L", component.name()));
  }

  private void value(Field field, Type type, CodeBlock value) {
    if (type instanceof Type.Int number) {
      CodeBlock plain = Components.asLong(value, number);
      if (field.scramble() != null) {
        require(
            CodeBlock.of("($L & $LL) == 0", plain, ~(-1L >>> -number.bits())),
            field.name() + " does not fit its field");
      }
      number(
          number,
          field.scramble() == null
              ? plain
              : CodeBlock.of(
                  "$L & $LL",
                  components.number(field.scramble().write(), plain),
                  -1L >>> -number.bits()));
    } else if (type instanceof Type.Real real) {
      code.addStatement(
          "out.integer($T.$L($L), $L, true, $L)",
          real.bits() == 32 ? Float.class : Double.class,
          real.bits() == 32 ? "floatToRawIntBits" : "doubleToRawLongBits",
          value,
          real.bits() / 8,
          real.bigEndian());
    } else if (type instanceof Type.Struct struct) {
      struct(struct, value);
    } else if (type instanceof Type.Array array) {
      array(field, array, value);
    } else {
      sized(field, type, value);
    }
  }

  private void number(Type.Int type, CodeBlock value) {
    code.addStatement(
        switch (type.coding()) {
          case BYTES ->
            CodeBlock.of(
                "out.integer($L, $L, $L, $L)",
                value,
                type.width(),
                type.signed(),
                type.bigEndian());
          case BITS -> CodeBlock.of("out.bits($L, $L)", value, type.width());
          case VL64 -> CodeBlock.of("out.vl64($L)", value);
          case B64 -> CodeBlock.of("out.b64($L, $L)", value, type.width());
          case VARINT -> CodeBlock.of("out.varint($L)", value);
        });
  }

  private void struct(Type.Struct struct, CodeBlock value) {
    if (!struct.boxed()) {
      code.addStatement("$L.encode(out)", value);
      return;
    }
    String inner = components.names.claim("innerOut");
    code.addStatement("var $L = new $T()", inner, WireWriter.class)
        .addStatement("$L.encode($L)", value, inner)
        .addStatement("out.varint($L.toBytes().length)", inner)
        .addStatement("out.bytes($L.toBytes())", inner);
  }

  /** Writes a prefix, or checks the size against the one that the layout asks for. */
  private void size(Field field, Extent extent, CodeBlock size) {
    if (extent instanceof Extent.Prefixed prefixed) {
      number(prefixed.prefix(), size);
    } else if (extent instanceof Extent.Fixed fixed) {
      require(
          CodeBlock.of("$L == $L", size, fixed.count()),
          field.name() + " must have the size " + fixed.count());
    } else if (extent instanceof Extent.Counted counted) {
      require(
          CodeBlock.of("$L == $L", size, components.number(counted.count(), NO_INPUT)),
          field.name() + " does not have the size that its count says");
    }
  }

  private void terminator(Extent extent) {
    if (extent instanceof Extent.Until until && until.consumed()) {
      code.addStatement("out.integer($L, 1, false, false)", until.terminator());
    }
  }

  private void sized(Field field, Type type, CodeBlock value) {
    String bytes = components.names.claim(components.of(field).name() + "Bytes");
    code.addStatement(
        "byte[] $L = $L",
        bytes,
        type instanceof Type.Text text
            ? CodeBlock.of("$L.encode($L)", types.codec(text), value)
            : CodeBlock.of("$L.toBytes()", value));
    Extent extent = type instanceof Type.Text text ? text.extent() : ((Type.Blob) type).extent();
    if (type instanceof Type.Text text && text.padded()) {
      code.addStatement(
          "out.padded($L, $L, $L)",
          bytes,
          extent instanceof Extent.Fixed fixed
              ? Integer.toString(fixed.count())
              : bytes + ".length + 1",
          types.codec(text));
      return;
    }
    size(field, extent, CodeBlock.of("$L.length", bytes));
    code.addStatement(
        extent instanceof Extent.Until until
            ? CodeBlock.of("out.before($L, $L)", bytes, until.terminator())
            : CodeBlock.of("out.bytes($L)", bytes));
    terminator(extent);
  }

  private void array(Field field, Type.Array array, CodeBlock value) {
    String entry = components.names.claim(components.of(field).name() + "Entry");
    size(field, array.extent(), CodeBlock.of("$L.size()", value));
    code.beginControlFlow("for ($T $L : $L)", types.javaType(array.element()), entry, value);
    if (array.extent() instanceof Extent.Repeated repeated) {
      code.addStatement("out.bytes($L)", types.literal(repeated.key()));
    }
    value(field, array.element(), CodeBlock.of("$L", entry));
    code.endControlFlow();
    terminator(array.extent());
  }
}
