package dev.wirelore.codegen.java;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.WireReader;
import dev.wirelore.core.layout.Expr;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The Java variables of one struct: which field goes into which, and expressions over them. */
final class Components {
  final JavaPackage types;
  final JavaNames names = JavaNames.forMembers();
  private final IdentityHashMap<Field, Component> byField = new IdentityHashMap<>();
  private final List<Component> all = new ArrayList<>();

  /**
   * One variable.
   *
   * @param conditional whether only some branches set it, and it is otherwise null
   * @param sizeOf the array that it counts, if it is no component of the record but worked out from that
   */
  record Component(
      String name,
      Field field,
      TypeName type,
      boolean conditional,
      @Nullable Field sizeOf) {
    TypeName declared() {
      return conditional ? type.box() : type;
    }
  }

  Components(JavaPackage types, Type.Struct struct) {
    this.types = types;
    for (Field field : struct.fields()) {
      boolean conditional = struct.members().stream().noneMatch(member -> member == field);
      Field sizeOf = conditional
              || !(field.type() instanceof Type.Int number)
              || number.bool()
              || number.names() != null
          ? null
          : struct.members().stream()
              .filter(member -> member instanceof Field sized
                  && sized.type() instanceof Type.Array array
                  && array.extent() instanceof Extent.Counted counted
                  && counted.count() instanceof Expr.Ref ref
                  && ref.slot() == field.slot())
              .map(Field.class::cast)
              .findFirst()
              .orElse(null);
      TypeName type = types.javaType(field.type());
      // Branches that give one name the same type share a component.
      Component component = all.stream()
          .filter(other -> other.field.name().equals(field.name()) && other.type.equals(type))
          .findAny()
          .orElse(null);
      if (component == null) {
        component = new Component(
            names.claim(JavaNames.lower(field.name())), field, type, conditional, sizeOf);
        all.add(component);
      }
      byField.put(field, component);
    }
  }

  List<Component> all() {
    return all;
  }

  /** Those that a record holds: a count is worked out from its array. */
  List<Component> kept() {
    return all.stream().filter(component -> component.sizeOf() == null).toList();
  }

  Component of(Field field) {
    return Objects.requireNonNull(byField.get(field));
  }

  /** A whole number's Java value as a long. */
  static CodeBlock asLong(CodeBlock value, Type.Int type) {
    return CodeBlock.of(
        type.names() != null ? "$L.value()" : type.bool() ? "($L ? 1L : 0L)" : "(long) $L", value);
  }

  CodeBlock condition(Expr expr, CodeBlock input) {
    if (!(expr instanceof Expr.Binary binary && binary.operator().logical())) {
      return CodeBlock.of("$L != 0", number(expr, input));
    }
    boolean connective =
        binary.operator() == Expr.Operator.AND || binary.operator() == Expr.Operator.OR;
    return connective
        ? CodeBlock.of(
            "($L $L $L)",
            condition(binary.left(), input),
            binary.operator().symbol(),
            condition(binary.right(), input))
        : CodeBlock.of(
            "$L $L $L",
            number(binary.left(), input),
            binary.operator().symbol(),
            number(binary.right(), input));
  }

  CodeBlock number(Expr expr, CodeBlock input) {
    if (expr instanceof Expr.Constant constant) {
      return CodeBlock.of("$LL", constant.value());
    }
    if (expr instanceof Expr.Rotate rotate) {
      return CodeBlock.of(
          "$T.rotateLeft($L, $L, $L)",
          Bytes.class,
          number(rotate.value(), input),
          rotate.distance(),
          rotate.width());
    }
    if (expr instanceof Expr.Binary binary) {
      return binary.operator().logical()
          ? CodeBlock.of("($L ? 1L : 0L)", condition(expr, input))
          : CodeBlock.of(
              "($L $L $L)",
              number(binary.left(), input),
              binary.operator().symbol(),
              number(binary.right(), input));
    }
    if (expr instanceof Expr.Ref ref) {
      Field field = byField.keySet().stream()
          .filter(each -> each.slot() == ref.slot())
          .findAny()
          .orElseThrow();
      return field.type() instanceof Type.Text text
          ? CodeBlock.of(
              "$T.key($L.encode($L))", WireReader.class, types.codec(text), of(field).name)
          : asLong(CodeBlock.of("$L", of(field).name), (Type.Int) field.type());
    }
    return input;
  }
}
