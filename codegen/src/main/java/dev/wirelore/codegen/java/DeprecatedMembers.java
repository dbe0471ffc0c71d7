package dev.wirelore.codegen.java;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** The constructors and accessors that a record had before its layout was corrected or completed. */
final class DeprecatedMembers {
  private final JavaPackage types;
  private final ReleasedJava.Signature present;

  DeprecatedMembers(JavaPackage types, ReleasedJava.Signature present) {
    this.types = types;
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

  List<MethodSpec> accessors(JavaNames names) {
    var accessors = new ArrayList<MethodSpec>();
    for (Components.Component component : present.components()) {
      for (String former : types.hints(component.field()).formerNames()) {
        if (names.claimExactly(JavaNames.lower(former))) {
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
    for (Components.Component component : present.components()) {
      Components.Component earlier =
          unused.stream().filter(each -> precedes(each, component)).findFirst().orElse(null);
      unused.remove(earlier);
      arguments.add(
          earlier != null
              ? passed(earlier, component)
              : component.conditional()
                  ? CodeBlock.of("($T) null", component.declared())
                  : types.blank(component.field().type()));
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

  /** With its exact type, so that the call cannot pick the deprecated constructor itself. */
  private static CodeBlock passed(Components.Component earlier, Components.Component component) {
    return earlier.declared().equals(component.declared())
        ? CodeBlock.of("$L", earlier.name())
        : CodeBlock.of("($T) ($T) $L", component.declared(), component.type(), earlier.name());
  }

  private boolean precedes(Components.Component earlier, Components.Component component) {
    String name = earlier.field().name();
    boolean widened =
        earlier.declared().equals(TypeName.INT) && component.declared().equals(TypeName.LONG);
    return (name.equals(component.field().name())
            || types.hints(component.field()).formerNames().contains(name))
        && (widened || earlier.type().equals(component.type()));
  }

  private static List<TypeName> erased(List<Components.Component> components, boolean withLength) {
    return Stream.concat(
            components.stream()
                .map(Components.Component::declared)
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
