package dev.wirelore.codegen.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.wirelore.codegen.walk.ValueType;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.WireReader;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** A reusable window on a message's numbers at fixed offsets. It allocates nothing. */
final class ViewClass {
  private final JavaNames names = JavaNames.forMembers();
  private final List<MethodSpec> getters = new ArrayList<>();
  private int requiredBytes;

  /** Where each number ends that may lie past an early end, by its getter. */
  private final Map<String, Integer> optionalEnds = new LinkedHashMap<>();

  private final JavaTypes types;
  private final List<MethodSpec> deprecated = new ArrayList<>();

  private ViewClass(JavaTypes types) {
    this.types = types;
  }

  static Optional<TypeSpec> of(JavaTypes types, ClassName self, StructPlan struct) {
    var view = new ViewClass(types);
    view.addGetters(struct, 0, "");
    return view.getters.isEmpty() ? Optional.empty() : Optional.of(view.build(self));
  }

  private TypeSpec build(ClassName self) {
    TypeSpec.Builder view = TypeSpec.classBuilder(self)
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
        .addJavadoc(
            "Reads the numbers at fixed offsets in place. Enums come as numbers, and a field past an early end as zero.\n")
        .addField(byte[].class, "bytes", Modifier.PRIVATE)
        .addField(int.class, "from", Modifier.PRIVATE);
    MethodSpec.Builder wrap = MethodSpec.methodBuilder("wrap")
        .addJavadoc("Points this view at a body, and returns it.\n")
        .addModifiers(Modifier.PUBLIC)
        .returns(self)
        .addParameter(byte[].class, "bytes")
        .addParameter(int.class, "from")
        .addParameter(int.class, "to")
        .addStatement(
            "$T.require(to - from >= $L, $S)",
            WireReader.class,
            requiredBytes,
            "the body is shorter than " + requiredBytes + " bytes")
        // Storing a reference costs a write barrier, and a view mostly stays on one buffer.
        .addCode("if (this.bytes != bytes) this.bytes = bytes;\n")
        .addStatement("this.from = from");
    if (!optionalEnds.isEmpty()) {
      view.addField(int.class, "to", Modifier.PRIVATE);
      wrap.addStatement("this.to = to");
    }
    return view.addMethod(wrap.addStatement("return this").build())
        .addMethods(getters)
        .addMethods(
            deprecated.stream().filter(each -> names.claimExactly(each.name())).toList())
        .addMethods(optionalEnds.entrySet().stream()
            .map(each -> presenceTest(each.getKey(), each.getValue()))
            .toList())
        .build();
  }

  private MethodSpec presenceTest(String getter, int end) {
    return MethodSpec.methodBuilder(names.claim("has" + JavaNames.upper(getter)))
        .addJavadoc("Whether the body holds {@link #$L()}.\n", getter)
        .addModifiers(Modifier.PUBLIC)
        .returns(boolean.class)
        .addStatement("return to - from >= $L", end)
        .build();
  }

  private void addGetters(StructPlan struct, int base, String prefix) {
    for (Step step : struct.steps()) {
      if (step instanceof Step.Read read
          && read.field().bitOffset() != Type.VARIES
          && read.scramble() == null) {
        Field field = read.field();
        String name = prefix + JavaNames.upper(field.name());
        if (read.shape() instanceof Shape.Nested inner) {
          addGetters(inner.plan(), base + field.bitOffset(), name);
        } else if (read.shape() instanceof Shape.Real
            || read.shape() instanceof Shape.Number && field.type().bits() != Type.VARIES) {
          addGetter(field, base + field.bitOffset(), names.claim(JavaNames.lower(name)));
          MethodSpec getter = getters.get(getters.size() - 1);
          for (String former : read.hints().formerNames()) {
            deprecated.add(DeprecatedMembers.accessor(
                JavaNames.lower(prefix + JavaNames.upper(former)),
                getter.name(),
                getter.returnType()));
          }
        }
      }
    }
  }

  private void addGetter(Field field, int bitOffset, String name) {
    int end = (bitOffset + field.type().bits() + 7) / 8;
    requiredBytes = field.optional() ? requiredBytes : Math.max(requiredBytes, end);
    if (field.optional()) {
      optionalEnds.put(name, end);
    }
    Type type = field.type();
    ValueType held = type instanceof Type.Int number
        ? ValueType.primitive(number)
        : type.bits() == 32 ? ValueType.Plain.FLOAT : ValueType.Plain.DOUBLE;
    CodeBlock value = type instanceof Type.Int number
        ? CodeBlock.of(
            held == ValueType.Plain.BOOLEAN
                ? "$L != 0"
                : held == ValueType.Plain.INT ? "(int) $L" : "$L",
            number(number, bitOffset))
        : real((Type.Real) type, bitOffset / 8);
    TypeName returned = types.of(held);
    getters.add(MethodSpec.methodBuilder(name)
        .addModifiers(Modifier.PUBLIC)
        .returns(returned)
        .addStatement(
            "return $L$L",
            field.optional()
                ? "to - from < " + end + " ? " + (returned.equals(TypeName.BOOLEAN) ? "false" : "0")
                    + " : "
                : "",
            value)
        .build());
  }

  private static CodeBlock unsigned(int offset, int width, boolean bigEndian) {
    return width == 4
        ? CodeBlock.of(
            "($T.i32$L(bytes, from + $L) & 0xFFFFFFFFL)",
            Bytes.class,
            bigEndian ? "be" : "le",
            offset)
        : CodeBlock.of(
            "$T.unsigned(bytes, from + $L, $L, $L)", Bytes.class, offset, width, bigEndian);
  }

  private static CodeBlock real(Type.Real type, int offset) {
    CodeBlock bits = unsigned(offset, type.bits() / 8, type.bigEndian());
    return type.bits() == 32
        ? CodeBlock.of("$T.intBitsToFloat((int) $L)", Float.class, bits)
        : CodeBlock.of("$T.longBitsToDouble($L)", Double.class, bits);
  }

  private static CodeBlock number(Type.Int type, int bitOffset) {
    if (type.coding() == Type.Coding.B64) {
      return CodeBlock.of(
          "$T.decode(bytes, from + $L, $L)", B64.class, bitOffset / 8, type.width());
    }
    CodeBlock raw = type.coding() == Type.Coding.BITS
        ? CodeBlock.of(
            "$T.$L(bytes, from, $L, $L)",
            Bytes.class,
            type.bigEndian() ? "bitsFromTop" : "bits",
            bitOffset,
            type.width())
        : unsigned(bitOffset / 8, type.width(), type.bigEndian());
    return type.signed() ? CodeBlock.of("$T.signed($L, $L)", Bytes.class, raw, type.bits()) : raw;
  }
}
