package dev.wirelore.codegen.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.wirelore.core.layout.Names;
import java.util.HashSet;
import javax.lang.model.element.Modifier;

/** An enum or flag set as a record around its number, so that a value without a name is kept. */
final class EnumClass {
  private EnumClass() {}

  static TypeSpec of(ClassName self, Names names) {
    TypeSpec.Builder type = TypeSpec.recordBuilder(self)
        .addModifiers(Modifier.PUBLIC)
        .addJavadoc(
            "$L\n", JavaNames.doc((names.doc() + " Values that have no name are kept.").strip()))
        .recordConstructor(
            MethodSpec.constructorBuilder().addParameter(long.class, "value").build());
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
          .initializer("new $T($LL)", self, entry.value());
      type.addField(
          (entry.doc().isEmpty() ? field : field.addJavadoc("$L\n", JavaNames.doc(entry.doc())))
              .build());
      if (seen.add(entry.value())) {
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
            "return value != (int) value ? new $T(value) : switch ((int) value) {\n$>$Ldefault -> new $T(value);\n$<};\n",
            self,
            known.build(),
            self)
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
    return type.addMethod(
            name.addStatement("return $T.toString(value)", Long.class).build())
        .build();
  }
}
