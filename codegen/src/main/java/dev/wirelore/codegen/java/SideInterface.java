package dev.wirelore.codegen.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.wirelore.codegen.walk.Code;
import dev.wirelore.codegen.walk.Structs;
import dev.wirelore.codegen.walk.TermWalk;
import dev.wirelore.core.Codec;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.io.ByteString;
import dev.wirelore.core.io.SentByClient;
import dev.wirelore.core.io.SentByServer;
import dev.wirelore.core.io.WireMessage;
import dev.wirelore.core.io.WireReader;
import dev.wirelore.core.layout.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javax.lang.model.element.Modifier;

/** The sealed interface of one sender's messages, which picks a message by its id. */
final class SideInterface {
  private static final String DOC =
      "Reads the body of any message. An id with no layout gives an {@link UnknownMessage}.\n";

  private final JavaTypes types;
  private final Structs structs;
  private final Sender sender;
  private final ClassName self;
  private final Function<Declared, ClassName> classOf;

  SideInterface(
      JavaTypes types, Structs structs, Sender sender, Function<Declared, ClassName> classOf) {
    this.types = types;
    this.structs = structs;
    this.sender = sender;
    this.self = types.side(sender);
    this.classOf = classOf;
  }

  TypeSpec build(Codec codec, List<ClassName> overVariants) {
    TypeSpec.Builder side = TypeSpec.interfaceBuilder(self)
        .addJavadoc(
            "What the $L sends in $L $L.\n",
            sender,
            JavaNames.doc(codec.protocol().name()),
            JavaNames.doc(codec.patch().name()))
        .addModifiers(Modifier.PUBLIC, Modifier.SEALED)
        .addSuperinterface(WireMessage.class)
        .addSuperinterface(sender == Sender.CLIENT ? SentByClient.class : SentByServer.class)
        .addPermittedSubclasses(overVariants)
        .addPermittedSubclasses(
            structs.messages(sender).stream().map(classOf).distinct().toList())
        .addPermittedSubclass(types.named("UnknownMessage"));
    if (!types.hasContext()) {
      return side.addMethod(decodeBody().addCode(dispatch(codec)).build()).build();
    }
    side.addMethod(decodeBody()
        .addParameter(types.context(), "context")
        .addCode(dispatch(codec))
        .build());
    // Only one of these two, so that a reference to decode names one method, and none assumes a
    // context.
    side.addMethod(
        structs.context().neededToRead()
            ? decode()
                .addParameter(Packet.class, "packet")
                .addStatement(
                    "return decode(packet.id(), packet.bytes(), packet.bodyStart(), packet.bodyEnd(), $T.of(packet))",
                    types.context())
                .build()
            : decodeBody()
                .addStatement("return decode(id, bytes, from, to, null)")
                .build());
    return side.addMethod(MessageMethods.encode(types, "context")
            .addModifiers(Modifier.ABSTRACT)
            .build())
        .addMethod(MessageMethods.toBody(types, "context")
            .addModifiers(Modifier.ABSTRACT)
            .build())
        .addMethod(MessageMethods.after(types, "context")
            .addJavadoc(
                "The variables once this message and its frame have set theirs, with no header.\n")
            .addModifiers(Modifier.ABSTRACT)
            .build())
        .build();
  }

  private MethodSpec.Builder decode() {
    return MethodSpec.methodBuilder("decode")
        .addJavadoc(DOC)
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(self);
  }

  private MethodSpec.Builder decodeBody() {
    return decode()
        .addParameter(int.class, "id")
        .addParameter(byte[].class, "bytes")
        .addParameter(int.class, "from")
        .addParameter(int.class, "to");
  }

  private CodeBlock dispatch(Codec codec) {
    CodeBlock.Builder code = CodeBlock.builder().add("return switch (id) {\n$>");
    structs.messages(sender).stream()
        .map(message -> message.layout().id())
        .distinct()
        .sorted()
        .forEach(id -> {
          // In the engine's order, since the first of two variants that fit alike is the one taken.
          List<Declared> ordered = codec.layouts(sender, id).stream()
              .filter(Layout::known)
              .map(layout -> CodecInternals.get().declared(codec, layout))
              .toList();
          code.add("case $L -> $L", id, choice(ordered));
        });
    return code.add("default -> $L;\n$<};\n", unknown()).build();
  }

  private CodeBlock unknown() {
    return CodeBlock.of(
        "new $T(id, $T.of(new $T(bytes, from, to).bytes(to - from)))",
        types.named("UnknownMessage"),
        ByteString.class,
        WireReader.class);
  }

  private CodeBlock choice(List<Declared> variants) {
    if (variants.size() == 1) {
      Declared only = variants.get(0);
      CodeBlock decoded = CodeBlock.of(
          "$T.decode(bytes, from, to$L)",
          classOf.apply(only),
          types.hasContext() ? ", context" : "");
      return only.when() == null
          ? CodeBlock.of("$L;\n", decoded)
          : CodeBlock.of("$L ? $L : $L;\n", holds(only, only.when()), decoded, unknown());
    }
    if (variants.stream().allMatch(variant -> variant.when() == null)) {
      CodeBlock readers = variants.stream().map(this::reader).collect(CodeBlock.joining(", "));
      return CodeBlock.of(
          "$T.<$T>bestOf($T.of($L), bytes, from, to);\n",
          WireMessage.class,
          self,
          List.class,
          readers);
    }
    CodeBlock.Builder code = CodeBlock.builder()
        .add(
            "{\n$>var readers = new $T<$T<$T, $T>>();\n",
            ArrayList.class,
            Function.class,
            WireReader.class,
            self);
    for (Declared variant : variants) {
      code.add(
          "$Lreaders.add($L);\n",
          variant.when() == null ? "" : CodeBlock.of("if ($L) ", holds(variant, variant.when())),
          reader(variant));
    }
    return code.add(
            "yield readers.isEmpty() ? $L : $T.bestOf(readers, bytes, from, to);\n$<}\n",
            unknown(),
            WireMessage.class)
        .build();
  }

  private CodeBlock reader(Declared variant) {
    return CodeBlock.of(
        types.hasContext() ? "in -> $T.read(in, context)" : "$T::read", classOf.apply(variant));
  }

  private CodeBlock holds(Declared message, Declared.When when) {
    return types.printer.expression(
        TermWalk.when(structs.message(message), when.condition(), new Code.Local("context")));
  }
}
