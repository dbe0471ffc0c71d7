package dev.wirelore.codegen.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.wirelore.codegen.walk.Component;
import dev.wirelore.codegen.walk.Struct;
import dev.wirelore.codegen.walk.ValueType;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.syntax.FieldHints;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.TextNumbers;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** The accessors that give text marked {@code digits} or {@code decimal} as a number. */
final class NumberAccessors {
  private final Struct struct;
  private final Component component;

  private NumberAccessors(Struct struct, Component component) {
    this.struct = struct;
    this.component = component;
  }

  static List<MethodSpec> of(ClassName self, Struct struct, JavaNames methods) {
    var accessors = new ArrayList<MethodSpec>();
    for (Component component : struct.kept()) {
      for (TypeName number : numberTypes(component)) {
        accessors.add(new NumberAccessors(struct, component).accessor(self, number, methods));
      }
    }
    return accessors;
  }

  /** What the component can be read as, the widest last. */
  static List<TypeName> numberTypes(Component component) {
    FieldHints hints = component.read().hints();
    if (!(component.read().shape().innermost() instanceof Shape.Text)) {
      return List.of();
    }
    return hints.digits()
        ? List.of(TypeName.INT, TypeName.LONG)
        : hints.decimal() ? List.of(TypeName.DOUBLE) : List.of();
  }

  private MethodSpec accessor(ClassName self, TypeName number, JavaNames methods) {
    String name = component.name();
    String kind = JavaNames.upper(number.toString());
    TypeName type = holding(component.type(), number);
    return MethodSpec.methodBuilder(methods.claim(name + "As" + kind))
        .addJavadoc(
            "{@link #$L()} as a number.\n\n@throws $T if the text is no such number\n",
            name,
            PacketException.class)
        .addModifiers(Modifier.PUBLIC)
        .returns(component.conditional() ? type.box() : type)
        .addStatement(
            "return $L$L",
            component.conditional() ? name + " == null ? null : " : "",
            parsed(name, component.type(), "as" + kind, self.simpleName() + "." + name))
        .build();
  }

  private static TypeName holding(ValueType type, TypeName number) {
    return type instanceof ValueType.ListOf list
        ? ParameterizedTypeName.get(
            ClassName.get(List.class), holding(list.element(), number).box())
        : number;
  }

  private CodeBlock parsed(String value, ValueType type, String parser, String field) {
    if (!(type instanceof ValueType.ListOf list)) {
      return CodeBlock.of("$T.$L($L, $S)", TextNumbers.class, parser, value, field);
    }
    String entry = struct.identifiers().variable("entry");
    return CodeBlock.of(
        "$L.stream().map($L -> $L).toList()",
        value,
        entry,
        parsed(entry, list.element(), parser, field));
  }
}
