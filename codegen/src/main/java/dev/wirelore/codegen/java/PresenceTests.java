package dev.wirelore.codegen.java;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import dev.wirelore.codegen.walk.Code;
import dev.wirelore.codegen.walk.Component;
import dev.wirelore.codegen.walk.ContextFields;
import dev.wirelore.codegen.walk.EarlyEndWalk;
import dev.wirelore.codegen.walk.Struct;
import dev.wirelore.core.io.WireWriter;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** The {@code has…} methods of a message that may end early, which tell an absent field from a zero. */
final class PresenceTests {
  private final JavaTypes types;
  private final Struct message;
  private final JavaNames methods;
  private final Map<String, MethodSpec> tests = new HashMap<>();

  PresenceTests(JavaTypes types, Struct message, JavaNames methods) {
    this.types = types;
    this.message = message;
    this.methods = methods;
  }

  void addTo(TypeSpec.Builder record) {
    List<Component> exposed = EarlyEndWalk.components(message);
    String reaches = methods.claim("reaches");
    for (Component component : exposed) {
      MethodSpec test = test(component, reaches);
      tests.put(component.name(), test);
      record.addMethod(test);
    }
    if (exposed.stream().anyMatch(each -> EarlyEndWalk.bytesToHold(each) == Type.VARIES)) {
      addSearch(record, reaches);
    }
  }

  /** Empty for a component that no early end can leave out. */
  Optional<MethodSpec> of(Component component) {
    return Optional.ofNullable(tests.get(component.name()));
  }

  private List<ParameterSpec> context() {
    Code.Local context = message.parameters().context();
    return context != null && ContextFields.neededToWrite(message.plan())
        ? List.of(ParameterSpec.builder(types.context(), context.name()).build())
        : List.of();
  }

  private MethodSpec test(Component component, String reaches) {
    String name = component.name();
    MethodSpec.Builder test = MethodSpec.methodBuilder(methods.claim("has" + JavaNames.upper(name)))
        .addJavadoc("Whether the body holds all of {@link #$L()}.\n", name)
        .addModifiers(Modifier.PUBLIC)
        .returns(boolean.class);
    int bytes = EarlyEndWalk.bytesToHold(component);
    if (bytes != Type.VARIES) {
      return test.addStatement("return bodyLength < 0 || bodyLength >= $L", bytes)
          .build();
    }
    CodeBlock reached = CodeBlock.of(
        "bodyLength < 0 || $L($S$L)",
        reaches,
        name,
        context().isEmpty() ? "" : ", " + context().get(0).name());
    return test.addParameters(context())
        .addStatement(
            "return $L",
            component.conditional() ? CodeBlock.of("$L != null && ($L)", name, reached) : reached)
        .build();
  }

  private void addSearch(TypeSpec.Builder record, String reaches) {
    String wanted = message.identifiers().variable("wanted");
    String reached = message.identifiers().variable("reached");
    String search = methods.claim("findReached");
    Code.Local context = message.parameters().context();
    record.addMethod(MethodSpec.methodBuilder(reaches)
        .addModifiers(Modifier.PRIVATE)
        .returns(boolean.class)
        .addParameter(String.class, wanted)
        .addParameters(context())
        .addStatement("var $L = new $T<$T>()", reached, ArrayList.class, String.class)
        .addStatement(
            "$L(new $T(), $L$L)",
            search,
            WireWriter.class,
            reached,
            context == null ? "" : context().isEmpty() ? ", null" : ", " + context.name())
        .addStatement("return $L.contains($L)", reached, wanted)
        .build());
    MethodSpec.Builder walk = MethodSpec.methodBuilder(search)
        .addModifiers(Modifier.PRIVATE)
        .addParameter(WireWriter.class, "out")
        .addParameter(ParameterizedTypeName.get(List.class, String.class), reached);
    if (context != null) {
      walk.addParameter(types.context(), context.name());
    }
    record.addMethod(walk.addStatement("out.endAt(bodyLength + 1)")
        .addCode(types.printer.statements(EarlyEndWalk.of(
            message, new Code.Local("out"), new Code.Local("bodyLength"), new Code.Local(reached))))
        .build());
  }
}
