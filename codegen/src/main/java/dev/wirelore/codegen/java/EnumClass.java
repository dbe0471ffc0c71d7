package dev.wirelore.codegen.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import dev.wirelore.core.InputException;
import dev.wirelore.core.layout.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** An enum or flag set as a record around its number, so that a value without a name is kept. */
final class EnumClass {
  /** Above this many values, a switch and a chain of tests outgrow the 64 KiB that a method may have. */
  private static final int MOST_SWITCHED = 2000;

  /** Above this many, so do the constants alone. */
  private static final int MOST_VALUES = 5400;

  private EnumClass() {}

  static TypeSpec of(ClassName self, Names names) {
    TypeSpec.Builder type = TypeSpec.recordBuilder(self)
        .addModifiers(Modifier.PUBLIC)
        .addJavadoc(
            "$L\n", JavaNames.doc((names.doc() + " Values that have no name are kept.").strip()))
        .recordConstructor(
            MethodSpec.constructorBuilder().addParameter(long.class, "value").build());
    if (names.entries().size() > MOST_VALUES) {
      throw new InputException(names.name() + " has more values than the " + MOST_VALUES
          + " that a Java class can hold; split it, or use a plain number");
    }
    boolean mapped = names.entries().size() > MOST_SWITCHED;
    if (mapped) {
      addTables(type, self);
    }
    CodeBlock.Builder known = CodeBlock.builder();
    MethodSpec.Builder name = MethodSpec.methodBuilder("toString")
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .returns(String.class);
    JavaNames constants = JavaNames.forTypes();
    constants.claim(self.simpleName());
    constants.claim("value");
    var seen = new HashSet<Long>();
    for (Names.Entry entry : names.entries()) {
      String constant = constants.claim(JavaNames.constant(entry.name()));
      FieldSpec.Builder field = FieldSpec.builder(
              self, constant, Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
          .initializer(
              mapped
                  ? CodeBlock.of("named($LL, $S)", entry.value(), entry.name())
                  : CodeBlock.of("new $T($LL)", self, entry.value()));
      type.addField(
          (entry.doc().isEmpty() ? field : field.addJavadoc("$L\n", JavaNames.doc(entry.doc())))
              .build());
      if (!mapped && seen.add(entry.value())) {
        name.addCode("if (value == $LL) return $S;\n", entry.value(), entry.name());
        if (entry.value() == (int) entry.value()) {
          known.add("case $L -> $L;\n", entry.value(), constant);
        }
      }
    }
    type.addMethod(MethodSpec.methodBuilder("of")
        .addJavadoc("The named constant for a number, or else a new value.\n")
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(self)
        .addParameter(long.class, "value")
        .addCode(
            mapped
                ? CodeBlock.of("return byValue.getOrDefault(value, new $T(value));\n", self)
                : CodeBlock.of(
                    "return value != (int) value ? new $T(value) : switch ((int) value) {\n$>$Ldefault -> new $T(value);\n$<};\n",
                    self,
                    known.build(),
                    self))
        .build());
    if (names.flags()) {
      type.addMethod(MethodSpec.methodBuilder("has")
          .addModifiers(Modifier.PUBLIC)
          .returns(boolean.class)
          .addParameter(self, "flag")
          .addStatement("return (value & flag.value) == flag.value")
          .build());
      type.addMethod(MethodSpec.methodBuilder("with")
          .addModifiers(Modifier.PUBLIC)
          .returns(self)
          .addParameter(self, "flag")
          .addStatement("return of(value | flag.value)")
          .build());
    }
    return type.addMethod(name.addStatement(
                mapped
                    ? "return names.getOrDefault(value, $T.toString(value))"
                    : "return $T.toString(value)",
                Long.class)
            .build())
        .build();
  }

  /** Maps that each constant enters itself into. Their names are in lower case, which no constant's is. */
  private static void addTables(TypeSpec.Builder type, ClassName self) {
    type.addField(table("byValue", self))
        .addField(table("names", ClassName.get(String.class)))
        .addMethod(MethodSpec.methodBuilder("named")
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
            .returns(self)
            .addParameter(long.class, "value")
            .addParameter(String.class, "name")
            .addStatement("names.putIfAbsent(value, name)")
            .addStatement("return byValue.computeIfAbsent(value, $T::new)", self)
            .build());
  }

  private static FieldSpec table(String name, ClassName values) {
    return FieldSpec.builder(
            ParameterizedTypeName.get(ClassName.get(Map.class), ClassName.get(Long.class), values),
            name,
            Modifier.PRIVATE,
            Modifier.STATIC,
            Modifier.FINAL)
        .initializer("new $T<>()", HashMap.class)
        .build();
  }
}
