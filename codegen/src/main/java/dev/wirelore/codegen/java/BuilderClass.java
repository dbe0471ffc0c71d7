package dev.wirelore.codegen.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.wirelore.codegen.walk.Component;
import dev.wirelore.codegen.walk.Count;
import dev.wirelore.codegen.walk.Struct;
import dev.wirelore.codegen.walk.ValueType;
import dev.wirelore.core.io.MissingValues;
import dev.wirelore.core.io.TextNumbers;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** The builder of a record whose constructor is hard to call. A null field is one that was not given. */
final class BuilderClass {
  private static final int MOST_PLAIN_ARGUMENTS = 3;

  private final JavaTypes types;
  private final ClassName record;
  private final ClassName self;
  private final Struct struct;
  private final List<Count> counts;

  BuilderClass(JavaTypes types, ClassName record, Struct struct) {
    this.types = types;
    this.record = record;
    this.struct = struct;
    self = record.nestedClass(freeName());
    counts = Count.of(struct);
  }

  /** A nested class would hide a namesake among the record's components. */
  private String freeName() {
    var inUse = new ArrayList<TypeName>(List.of(record));
    for (Component component : struct.kept()) {
      ValueType type = component.type();
      while (type instanceof ValueType.ListOf list) {
        type = list.element();
      }
      inUse.add(types.of(type));
    }
    String name = "Builder";
    while (inUse.contains(types.named(name))) {
      name += "_";
    }
    return name;
  }

  boolean isWorthwhile() {
    return struct.kept().size() > MOST_PLAIN_ARGUMENTS
        || !counts.isEmpty()
        || struct.kept().stream().anyMatch(Component::conditional);
  }

  void addTo(
      TypeSpec.Builder owner, JavaNames methods, PresenceTests presence, boolean withLength) {
    TypeSpec.Builder builder = TypeSpec.classBuilder(self)
        .addJavadoc(
            "Takes the values by name. Leave out counts, and branches that are not taken.\n")
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
        .addMethod(
            MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build());
    for (Component component : struct.kept()) {
      builder.addField(types.of(component.type()).box(), component.name(), Modifier.PRIVATE);
      builder.addMethods(setters(component));
    }
    owner
        .addMethod(MethodSpec.methodBuilder(methods.claim("builder"))
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .returns(self)
            .addStatement("return new $T()", self)
            .build())
        .addMethod(copy(methods.claim("toBuilder"), presence))
        .addType(builder.addMethod(build(withLength)).build());
  }

  private List<MethodSpec> setters(Component component) {
    String name = component.name();
    var setters = new ArrayList<MethodSpec>();
    TypeName type = types.of(component.type());
    setters.add(setter(component, type, CodeBlock.of("$L", name)));
    if (component.conditional() && type.isPrimitive()) {
      // The primitive one takes an int for a long, and this one takes null.
      setters.add(setter(component, type.box(), CodeBlock.of("$L", name)));
    }
    List<TypeName> numbers = NumberAccessors.numberTypes(component);
    if (component.type() == ValueType.Plain.TEXT && numbers.contains(TypeName.LONG)) {
      setters.add(
          setter(component, TypeName.LONG, CodeBlock.of("$T.toString($L)", Long.class, name)));
    } else if (component.type() == ValueType.Plain.TEXT && !numbers.isEmpty()) {
      setters.add(setter(
          component,
          TypeName.DOUBLE,
          CodeBlock.of(
              "$T.decimal($L, $S)", TextNumbers.class, name, record.simpleName() + "." + name)));
    }
    return setters;
  }

  private MethodSpec setter(Component component, TypeName type, CodeBlock value) {
    return MethodSpec.methodBuilder(component.name())
        .addModifiers(Modifier.PUBLIC)
        .returns(self)
        .addParameter(type, component.name())
        .addStatement("this.$L = $L", component.name(), value)
        .addStatement("return this")
        .build();
  }

  private MethodSpec build(boolean withLength) {
    MethodSpec.Builder build = MethodSpec.methodBuilder("build")
        .addJavadoc(
            "Makes the record.\n\n@throws $T if a value is missing that every branch needs\n",
            IllegalStateException.class)
        .addModifiers(Modifier.PUBLIC)
        .returns(record);
    // In variables, so that a builder that is used again counts again.
    counts.stream()
        .map(count -> count.count().name())
        .distinct()
        .forEach(name -> build.addStatement("var $1L = this.$1L", name));
    for (Count count : counts) {
      build.addCode(
          "if ($1L == null && $2L != null) $1L = $3L;\n",
          count.count().name(),
          count.counted().name(),
          types.printer.expression(count.value()));
    }
    String missing = struct.identifiers().variable("missing");
    build.addStatement("var $L = new $T()", missing, MissingValues.class);
    var arguments = new ArrayList<CodeBlock>();
    for (Component component : struct.kept()) {
      TypeName declared = types.declared(component);
      if (!component.conditional()) {
        build.addStatement("$1L.check($2S, $2L)", missing, component.name());
      }
      // With their exact types, so that the call cannot pick a deprecated constructor.
      arguments.add(
          declared.isPrimitive()
              ? CodeBlock.of("($T) $L", declared, component.name())
              : CodeBlock.of("$L", component.name()));
    }
    return build
        .addStatement("$L.requireNone($S)", missing, record.simpleName())
        .addStatement(
            "return new $T($L$L)",
            record,
            CodeBlock.join(arguments, ", "),
            withLength ? ", -1" : "")
        .build();
  }

  private MethodSpec copy(String name, PresenceTests presence) {
    String builder = struct.identifiers().variable("builder");
    MethodSpec.Builder copy = MethodSpec.methodBuilder(name)
        .addJavadoc("A builder with these values, without counts or what lies past an early end.\n")
        .addModifiers(Modifier.PUBLIC)
        .returns(self)
        .addStatement("var $L = new $T()", builder, self);
    for (Component component : struct.kept()) {
      List<Component> counted = counts.stream()
          .filter(count -> count.count().name().equals(component.name()))
          .map(Count::counted)
          .toList();
      if (counted.stream().allMatch(Component::conditional)) {
        var conditions = new ArrayList<String>();
        counted.forEach(each -> conditions.add(each.name() + " == null"));
        presence
            .of(component)
            .map(test -> test.parameters().isEmpty() ? test.name() + "()" : "bodyLength < 0")
            .ifPresent(conditions::add);
        copy.addCode(
            "$1L$2L.$3L = $3L;\n",
            conditions.isEmpty() ? "" : "if (" + String.join(" && ", conditions) + ") ",
            builder,
            component.name());
      }
    }
    return copy.addStatement("return $L", builder).build();
  }
}
