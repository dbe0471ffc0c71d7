package dev.wirelore.codegen.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.wirelore.codegen.walk.ContextFields;
import dev.wirelore.codegen.walk.Struct;
import dev.wirelore.core.Sender;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.WireReader;
import dev.wirelore.core.io.WireWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** The public methods by which a message is read and written, with a context where its patch has one. */
final class MessageMethods {
  private MessageMethods() {}

  static MethodSpec.Builder encode(JavaTypes types, String context) {
    return MethodSpec.methodBuilder("encode")
        .addModifiers(Modifier.PUBLIC)
        .addParameter(WireWriter.class, "out")
        .addParameter(types.context(), context);
  }

  static MethodSpec.Builder toBody(JavaTypes types, String context) {
    return MethodSpec.methodBuilder("toBody")
        .addModifiers(Modifier.PUBLIC)
        .returns(byte[].class)
        .addParameter(types.context(), context);
  }

  static MethodSpec.Builder after(JavaTypes types, String context) {
    return MethodSpec.methodBuilder("after")
        .addModifiers(Modifier.PUBLIC)
        .returns(types.context())
        .addParameter(types.context(), context);
  }

  static MethodSpec.Builder plainEncode() {
    return MethodSpec.methodBuilder("encode")
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .addParameter(WireWriter.class, "out");
  }

  private static MethodSpec.Builder decode(ClassName self) {
    return MethodSpec.methodBuilder("decode")
        .addJavadoc("Reads a body. Padding, and bytes after the last field, are not kept.\n")
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(self)
        .addParameter(byte[].class, "bytes")
        .addParameter(int.class, "from")
        .addParameter(int.class, "to");
  }

  /** All but the {@code encode} that does the writing. */
  static void add(
      TypeSpec.Builder record,
      JavaTypes types,
      ClassName self,
      Struct message,
      Set<Sender> senders) {
    if (!ContextFields.neededToRead(message.plan())) {
      record.addMethod(decode(self)
          .addStatement(
              "return read(new $T(bytes, from, to)$L)",
              WireReader.class,
              types.hasContext() ? ", null" : "")
          .build());
    }
    if (!types.hasContext()) {
      return;
    }
    record.addMethod(decode(self)
        .addParameter(types.context(), "context")
        .addStatement("return read(new $T(bytes, from, to), context)", WireReader.class)
        .build());
    if (ContextFields.neededToWrite(message.plan())) {
      String refusal = self.simpleName()
          + " depends on the connection's variables or its frame's header, so it needs a "
          + types.context().simpleName();
      record.addMethod(plainEncode()
          .addStatement("throw new $T($S)", PacketException.class, refusal)
          .build());
      record.addMethod(MethodSpec.methodBuilder("toBody")
          .addAnnotation(Override.class)
          .addModifiers(Modifier.PUBLIC)
          .returns(byte[].class)
          .addParameter(ContextClass.BY_NAME, "variables")
          .addParameter(ContextClass.BY_NAME, "header")
          .addStatement("return toBody($T.of(variables, header))", types.context())
          .build());
    } else {
      record.addMethod(plainEncode().addStatement("encode(out, null)").build());
    }
    addWithContext(record, types, message.assigns(), senders);
  }

  static void addWithContext(
      TypeSpec.Builder record, JavaTypes types, boolean assigns, Set<Sender> senders) {
    record.addMethod(toBody(types, "context")
        .addAnnotation(Override.class)
        .addStatement("var out = new $T()", WireWriter.class)
        .addStatement("encode(out, context)")
        .addStatement("return out.toBytes()")
        .build());
    MethodSpec.Builder after = after(types, "context").addAnnotation(Override.class);
    boolean framed = senders.stream()
        .anyMatch(sender -> !types.structs.context().assigningFrames(sender).isEmpty());
    if (framed) {
      List<String> ways = senders.stream().map(ContextClass::afterFrameOf).toList();
      after.addStatement("var next = context.$L(wireId())", ways.get(0));
      if (ways.size() > 1) {
        after.addStatement(
            "$T.require(next.equals(context.$L(wireId())), $S)",
            WireReader.class,
            ways.get(1),
            "either side may send this message, and their frames set different values");
      }
    } else if (assigns) {
      after.addStatement("var next = new $T<>(context.variables())", HashMap.class);
    }
    if (assigns) {
      after.addStatement("follow(new $T(), context, next)", WireWriter.class);
    }
    record.addMethod(after
        .addStatement(
            "return $T.of($L, $T.of())",
            types.context(),
            assigns || framed ? "next" : "context.variables()",
            Map.class)
        .build());
  }
}
