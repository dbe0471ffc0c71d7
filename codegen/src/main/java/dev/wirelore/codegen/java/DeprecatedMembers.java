package dev.wirelore.codegen.java;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.wirelore.codegen.walk.Component;
import dev.wirelore.codegen.walk.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** The constructors and accessors that a record had before its layout was corrected or completed. */
final class DeprecatedMembers {
  private final JavaPrinter printer;
  private final Struct struct;
  private final ReleasedJava.Signature present;

  DeprecatedMembers(JavaPrinter printer, Struct struct, ReleasedJava.Signature present) {
    this.printer = printer;
    this.struct = struct;
    this.present = present;
  }

  static MethodSpec accessor(String name, String successor, TypeName type) {
    return MethodSpec.methodBuilder(name)
        .addJavadoc("@deprecated Use {@link #$L()}.\n", successor)
        .addAnnotation(Deprecated.class)
        .addModifiers(Modifier.PUBLIC)
        .returns(type)
        .addStatement("return $L()", successor)
        .build();
  }

  List<MethodSpec> accessors() {
    var accessors = new ArrayList<MethodSpec>();
    for (ReleasedJava.Typed component : present.components()) {
      for (String former : component.formerNames()) {
        if (struct.identifiers().claimExactly(JavaNames.lower(former))) {
          accessors.add(accessor(JavaNames.lower(former), component.name(), component.declared()));
        }
      }
    }
    return accessors;
  }

  /** None if a released component has no successor: its value would be dropped in silence. */
  List<MethodSpec> constructors(ReleasedJava.Signature released) {
    var arguments = new ArrayList<CodeBlock>();
    var unused = new ArrayList<>(released.components());
    for (ReleasedJava.Typed component : present.components()) {
      ReleasedJava.Typed earlier =
          unused.stream().filter(each -> precedes(each, component)).findFirst().orElse(null);
      unused.remove(earlier);
      arguments.add(earlier != null ? passed(earlier, component) : added(released, component));
    }
    var constructors = new ArrayList<MethodSpec>();
    for (boolean withLength : released.withLength() ? List.of(false, true) : List.of(false)) {
      List<TypeName> erased = erased(released.components(), withLength);
      if (unused.isEmpty()
          && (present.withLength() || !withLength)
          && !erased.equals(erased(present.components(), false))
          && !erased.equals(erased(present.components(), present.withLength()))) {
        constructors.add(constructor(released, arguments, withLength));
      }
    }
    return constructors;
  }

  /** A field that has joined a released one in a branch cannot be null, or the record would not encode. */
  private CodeBlock added(ReleasedJava.Signature released, ReleasedJava.Typed typed) {
    Component component = typed.component();
    if (!component.conditional() || !released.fillsBranchOf(struct, component)) {
      return printer.expression(struct.blank(component));
    }
    CodeBlock zero = printer.expression(struct.zero(component));
    return typed.type().isPrimitive() ? CodeBlock.of("($T) $L", typed.declared(), zero) : zero;
  }

  /** With its exact type, so that the call cannot pick the deprecated constructor itself. */
  private static CodeBlock passed(ReleasedJava.Typed earlier, ReleasedJava.Typed component) {
    return earlier.declared().equals(component.declared())
        ? CodeBlock.of("$L", earlier.name())
        : CodeBlock.of("($T) ($T) $L", component.declared(), component.type(), earlier.name());
  }

  private static boolean precedes(ReleasedJava.Typed earlier, ReleasedJava.Typed component) {
    String name = earlier.component().field().name();
    boolean widened =
        earlier.declared().equals(TypeName.INT) && component.declared().equals(TypeName.LONG);
    return (name.equals(component.component().field().name())
            || component.formerNames().contains(name))
        && (widened || earlier.type().equals(component.type()));
  }

  private static List<TypeName> erased(List<ReleasedJava.Typed> components, boolean withLength) {
    return Stream.concat(
            components.stream()
                .map(ReleasedJava.Typed::declared)
                .map(type ->
                    type instanceof ParameterizedTypeName generic ? generic.rawType() : type),
            withLength ? Stream.of(TypeName.INT) : Stream.empty())
        .toList();
  }

  private MethodSpec constructor(
      ReleasedJava.Signature released, List<CodeBlock> arguments, boolean withLength) {
    MethodSpec.Builder constructor = MethodSpec.constructorBuilder()
        .addJavadoc(
            "@deprecated The layout has more fields, which this leaves zero or empty, or has them in another order.\n")
        .addAnnotation(Deprecated.class)
        .addModifiers(Modifier.PUBLIC);
    released.components().forEach(each -> constructor.addParameter(each.declared(), each.name()));
    var all = new ArrayList<>(arguments);
    if (withLength) {
      constructor.addParameter(int.class, "bodyLength");
    }
    if (present.withLength()) {
      all.add(CodeBlock.of(withLength ? "bodyLength" : "-1"));
    }
    return constructor.addStatement("this($L)", CodeBlock.join(all, ", ")).build();
  }
}
