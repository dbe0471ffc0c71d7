package dev.wirelore.codegen.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.wirelore.codegen.walk.Code;
import dev.wirelore.codegen.walk.ContextFields;
import dev.wirelore.codegen.walk.FrameSetWalk;
import dev.wirelore.codegen.walk.ValueType;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireContext;
import dev.wirelore.core.internal.frame.Frames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** The variables of a connection and the header of a frame, with a typed accessor for each. */
final class ContextClass {
  static final TypeName BY_NAME = ParameterizedTypeName.get(Map.class, String.class, Long.class);

  private final JavaTypes types;
  private final ClassName self;
  private final ContextFields fields;
  private final JavaNames names = JavaNames.forContext();
  private final TypeSpec.Builder type;
  private int index;

  ContextClass(JavaTypes types, ClassName self, ContextFields fields) {
    this.types = types;
    this.self = self;
    this.fields = fields;
    type = TypeSpec.classBuilder(self)
        .addJavadoc("The connection's variables and a frame's header fields. It is immutable.\n")
        .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
        .superclass(WireContext.class);
  }

  TypeSpec build() {
    nameList("VARIABLES", fields.variables().stream().map(Frames.Variable::name));
    nameList("HEADER", fields.header().keySet().stream());
    type.addMethod(constructor()
        .addParameter(BY_NAME, "variables")
        .addParameter(BY_NAME, "header")
        .addStatement("super(VARIABLES, HEADER, variables, header)")
        .build());
    type.addMethod(constructor()
        .addParameter(Packet.class, "packet")
        .addStatement("super(VARIABLES, HEADER, packet)")
        .build());
    type.addMethod(constructor()
        .addParameter(self, "original")
        .addParameter(int.class, "index")
        .addParameter(long.class, "value")
        .addStatement("super(original, index, value)")
        .build());
    CodeBlock first = fields.variables().stream()
        .map(variable ->
            CodeBlock.of("$T.entry($S, $LL)", Map.class, variable.name(), variable.initial()))
        .collect(CodeBlock.joining(", "));
    type.addMethod(factory("initial", "That of a new connection, with no header.")
        .addStatement("return of($1T.ofEntries($2L), $1T.of())", Map.class, first)
        .build());
    type.addMethod(factory("of", "What a packet was read under.")
        .addParameter(Packet.class, "packet")
        .addStatement("return new $T(packet)", self)
        .build());
    type.addMethod(factory("of", "From every variable, and any header fields, by name.")
        .addParameter(BY_NAME, "variables")
        .addParameter(BY_NAME, "header")
        .addStatement("return new $T(variables, header)", self)
        .build());
    fields
        .variables()
        .forEach(variable ->
            accessors(variable.name(), ValueType.of(variable.type()), "The variable $L.\n"));
    fields
        .header()
        .forEach((name, held) ->
            accessors(name, held, "The header field $L. It is an error if that was not given.\n"));
    if (Stream.of(Sender.values())
        .anyMatch(side -> !fields.assigningFrames(side).isEmpty())) {
      Stream.of(Sender.values()).map(this::afterFrame).forEach(type::addMethod);
    }
    if (!fields.secretVariables().isEmpty()) {
      nameList("SECRETS", fields.secretVariables().stream());
      type.addMethod(MethodSpec.methodBuilder("isSecret")
          .addAnnotation(Override.class)
          .addModifiers(Modifier.PROTECTED)
          .returns(boolean.class)
          .addParameter(String.class, "variable")
          .addStatement("return SECRETS.contains(variable)")
          .build());
    }
    return type.build();
  }

  /** The name of the method that gives the variables after the {@code set}s of a sender's frame. */
  static String afterFrameOf(Sender sender) {
    return sender == Sender.CLIENT ? "afterClientFrame" : "afterServerFrame";
  }

  private MethodSpec afterFrame(Sender sender) {
    return MethodSpec.methodBuilder(afterFrameOf(sender))
        .returns(BY_NAME)
        .addParameter(int.class, "id")
        .addStatement("var next = new $T<>(variables())", HashMap.class)
        .addCode(types.printer.statements(FrameSetWalk.of(
            types.structs,
            sender,
            new Code.Local("this"),
            new Code.Local("id"),
            new Code.Local("next"))))
        .addStatement("return next")
        .build();
  }

  private void nameList(String constant, Stream<String> all) {
    type.addField(FieldSpec.builder(
            ParameterizedTypeName.get(List.class, String.class),
            constant,
            Modifier.PRIVATE,
            Modifier.STATIC,
            Modifier.FINAL)
        .initializer(
            "$T.of($L)",
            List.class,
            all.map(name -> CodeBlock.of("$S", name)).collect(CodeBlock.joining(", ")))
        .build());
  }

  private static MethodSpec.Builder constructor() {
    return MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE);
  }

  private MethodSpec.Builder factory(String name, String doc) {
    return MethodSpec.methodBuilder(name)
        .addJavadoc(doc + "\n")
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(self);
  }

  private void accessors(String wireName, ValueType held, String doc) {
    String name = names.variable(wireName);
    type.addMethod(MethodSpec.methodBuilder(name)
        .addJavadoc(doc, JavaNames.doc(wireName))
        .addModifiers(Modifier.PUBLIC)
        .returns(types.of(held))
        .addStatement(
            "return $L",
            types.printer.expression(
                new Code.Local("this").call("valueAt", index).as(held)))
        .build());
    type.addMethod(MethodSpec.methodBuilder(names.claim("with" + JavaNames.upper(name)))
        .addModifiers(Modifier.PUBLIC)
        .returns(self)
        .addParameter(types.of(held), "value")
        .addStatement(
            "return new $T(this, $L, $L)",
            self,
            index,
            types.printer.expression(new Code.Local("value").number(held)))
        .build());
    index++;
  }
}
