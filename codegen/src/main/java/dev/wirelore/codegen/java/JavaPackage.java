package dev.wirelore.codegen.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.wirelore.core.Codec;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.catalogue.OffsetTable;
import dev.wirelore.core.internal.catalogue.PatchRanges;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.internal.syntax.FieldHints;
import dev.wirelore.core.io.ByteString;
import dev.wirelore.core.io.TextCodec;
import dev.wirelore.core.io.WireMessage;
import dev.wirelore.core.io.WireReader;
import dev.wirelore.core.io.WireWriter;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Names;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** All the classes of one patch, and the names by which they refer to each other. */
public final class JavaPackage {
  private final Codec codec;
  private final String packageName;
  private final JavaNames names = JavaNames.forTypes();
  private final List<TypeSpec> types = new ArrayList<>();
  /** Keyed by shape, since one declaration can resolve differently for the two senders. */
  private final Map<Object, ClassName> shared = new HashMap<>();

  private final TypeSpec.Builder constants = TypeSpec.classBuilder("Constants")
      .addModifiers(Modifier.FINAL)
      .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build());
  private final Map<String, CodeBlock> constantNames = new HashMap<>();

  private final ReleasedJava released;
  private final ReleasedJava generated = new ReleasedJava();
  private final IdentityHashMap<Field, FieldHints> hints = new IdentityHashMap<>();

  /** The structs whose values decide between variants. */
  private final Set<String> weighed = new HashSet<>();

  private boolean stalePadding;

  private record Message(Layout layout, ClassName type, Set<Sender> senders) {}

  public JavaPackage(Codec codec, String packageName) {
    this.codec = codec;
    this.packageName = packageName;
    Codec former = CodecInternals.get().former(codec);
    JavaPackage earlier = former == null ? null : new JavaPackage(former, packageName);
    if (earlier != null) {
      earlier.types();
    }
    released = earlier == null ? ReleasedJava.NONE : earlier.generated;
  }

  FieldHints hints(Field field) {
    return hints.getOrDefault(field, FieldHints.NONE);
  }

  boolean isWeighed(Type.Struct struct) {
    return weighed.contains(struct.name());
  }

  boolean hasStalePadding() {
    return stalePadding;
  }

  /** Notes a record's components, and returns those that it had in the earlier release, if it was there. */
  ReleasedJava.@Nullable Signature register(ClassName record, ReleasedJava.Signature signature) {
    generated.addRecord(record.simpleName(), signature);
    return released.signature(record.simpleName());
  }

  private void weigh(Type type) {
    if (type instanceof Type.Array array) {
      weigh(array.element());
    } else if (type instanceof Type.Struct struct) {
      weighed.add(struct.name());
      struct.fields().forEach(field -> weigh(field.type()));
    }
  }

  private ClassName type(String name) {
    return ClassName.get(packageName, name);
  }

  private ClassName side(Sender sender) {
    return type(sender == Sender.CLIENT ? "ClientMessage" : "ServerMessage");
  }

  private static Object shape(Type.Struct struct) {
    return List.of(
        struct.name(),
        OffsetTable.of(struct, 0),
        struct.fields().stream().map(Field::optional).toList());
  }

  public List<TypeSpec> types() {
    var senders = new LinkedHashMap<Object, Set<Sender>>();
    var layouts = new HashMap<Object, Layout>();
    for (Sender sender : Sender.values()) {
      for (Layout layout : codec.layouts(sender).stream()
          .filter(layout -> layout.known() && layout.id() != Packet.NO_ID)
          .toList()) {
        Object key = List.of(layout.id(), layout.title(), shape(layout.body()));
        Declared declared = CodecInternals.get().declared(codec, layout);
        hints.putAll(declared.hints());
        stalePadding = declared.stalePadding();
        if (codec.layouts(sender, layout.id()).size() > 1) {
          weigh(layout.body());
        }
        senders.computeIfAbsent(key, fresh -> EnumSet.noneOf(Sender.class)).add(sender);
        layouts.putIfAbsent(key, layout);
      }
    }
    var classNames = new LinkedHashMap<Object, String>();
    // Released classes come first, the server's before the client's, so that they and their structs
    // keep their names.
    for (Sender sender : List.of(Sender.SERVER, Sender.CLIENT)) {
      senders.forEach((key, sides) -> {
        String name = released.messageName(Objects.requireNonNull(layouts.get(key)), sender);
        if (name != null
            && sides.contains(sender)
            && !classNames.containsKey(key)
            && names.claimExactly(name)) {
          classNames.put(key, name);
        }
      });
    }
    var messages = new ArrayList<Message>();
    for (boolean isReleased : List.of(true, false)) {
      senders.forEach((key, sides) -> {
        Layout layout = Objects.requireNonNull(layouts.get(key));
        if (classNames.containsKey(key) == isReleased) {
          String name = classNames.containsKey(key)
              ? classNames.get(key)
              : freshName(layout, layouts.values());
          sides.forEach(side -> generated.addMessage(layout, side, name));
          messages.add(new Message(layout, type(name), sides));
        }
      });
    }
    for (Message message : messages) {
      TypeSpec.Builder record = new RecordClass(this, message.type, message.layout.body())
          .message(
              message.layout,
              codec.protocol().formatId(message.layout.id()),
              confirmation(message.layout));
      message.senders.forEach(sender -> record.addSuperinterface(side(sender)));
      types.add(record.build());
    }
    for (Sender sender : Sender.values()) {
      types.add(sealedInterface(
          sender,
          messages.stream().filter(message -> message.senders.contains(sender)).toList()));
    }
    types.addAll(List.of(unknownMessage(), constants.build()));
    return types;
  }

  private String confirmation(Layout layout) {
    Declared declared = CodecInternals.get().declared(codec, layout);
    String others = PatchRanges.of(codec.protocol(), declared.confirmedIn());
    if (codec.protocol().patches().size() == 1 && declared.confirmed()) {
      return "";
    }
    return declared.confirmed()
        ? "Confirmed for " + (others.isEmpty() ? codec.patch() : others) + "."
        : "No source confirms this layout for " + codec.patch()
            + (others.isEmpty() ? "." : "; it is borrowed from " + others + ".");
  }

  /** A new message must not take the name of a released class. */
  private String freshName(Layout layout, Collection<Layout> all) {
    String name = className(layout, all);
    return names.claim(released.has(name) ? name + "Message" : name);
  }

  private static String plainName(Layout layout) {
    return JavaNames.upper(layout.name())
        + (layout.variant() == null ? "" : JavaNames.upper(layout.variant()));
  }

  /** Namesakes are told apart by their sender or, on one side, by their id. */
  @SuppressWarnings("ReferenceEquality")
  private static String className(Layout layout, Collection<Layout> all) {
    List<Layout> namesakes = all.stream()
        .filter(other -> other != layout && plainName(other).equalsIgnoreCase(plainName(layout)))
        .toList();
    String side = namesakes.stream().anyMatch(other -> other.sender() != layout.sender())
        ? JavaNames.upper(layout.sender().toString())
        : "";
    return side
        + plainName(layout)
        + (namesakes.stream().anyMatch(other -> other.sender() == layout.sender())
            ? layout.id()
            : "");
  }

  private TypeSpec sealedInterface(Sender sender, List<Message> messages) {
    MethodSpec.Builder decode = MethodSpec.methodBuilder("decode")
        .addJavadoc(
            "Reads the body of any message. An id with no layout gives an {@link UnknownMessage}.\n")
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(side(sender))
        .addParameter(int.class, "id")
        .addParameter(byte[].class, "bytes")
        .addParameter(int.class, "from")
        .addParameter(int.class, "to")
        .addCode("return switch (id) {\n$>");
    // In the engine's order, since the first of two variants that fit alike is the one taken.
    messages.stream()
        .collect(Collectors.groupingBy(
            message -> message.layout.id(), TreeMap::new, Collectors.toList()))
        .forEach((id, variants) -> {
          if (variants.size() == 1) {
            decode.addCode("case $L -> $T.decode(bytes, from, to);\n", id, variants.get(0).type);
            return;
          }
          List<String> order =
              codec.layouts(sender, id).stream().map(Layout::title).toList();
          CodeBlock readers = variants.stream()
              .sorted(Comparator.comparingInt(variant -> order.indexOf(variant.layout.title())))
              .map(variant -> CodeBlock.of("$T::read", variant.type))
              .collect(CodeBlock.joining(", "));
          decode.addCode(
              "case $L -> $T.<$T>bestOf($T.of($L), bytes, from, to);\n",
              id,
              WireMessage.class,
              side(sender),
              List.class,
              readers);
        });
    decode.addCode(
        "default -> new $T(id, $T.of(new $T(bytes, from, to).bytes(to - from)));\n$<};\n",
        type("UnknownMessage"),
        ByteString.class,
        WireReader.class);
    return TypeSpec.interfaceBuilder(side(sender))
        .addJavadoc(
            "What the $L sends in $L $L.\n",
            sender,
            JavaNames.doc(codec.protocol().name()),
            JavaNames.doc(codec.patch().name()))
        .addModifiers(Modifier.PUBLIC, Modifier.SEALED)
        .addSuperinterface(WireMessage.class)
        .addPermittedSubclasses(messages.stream().map(Message::type).toList())
        .addPermittedSubclass(type("UnknownMessage"))
        .addMethod(decode.build())
        .build();
  }

  private TypeSpec unknownMessage() {
    return TypeSpec.recordBuilder(type("UnknownMessage"))
        .addJavadoc("A message that has no layout.\n")
        .addModifiers(Modifier.PUBLIC)
        .addSuperinterface(side(Sender.CLIENT))
        .addSuperinterface(side(Sender.SERVER))
        .recordConstructor(MethodSpec.constructorBuilder()
            .addParameter(int.class, "wireId")
            .addParameter(ByteString.class, "body")
            .build())
        .addMethod(MethodSpec.methodBuilder("encode")
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PUBLIC)
            .addParameter(WireWriter.class, "out")
            .addStatement("out.bytes(body.toBytes())")
            .build())
        .build();
  }

  private ClassName sharedType(Object shape, String name, Function<ClassName, TypeSpec> build) {
    ClassName known = shared.get(shape);
    if (known == null) {
      known = type(names.claim(JavaNames.upper(name)));
      shared.put(shape, known);
      generated.addType(known.simpleName());
      types.add(build.apply(known));
    }
    return known;
  }

  TypeName javaType(Type type) {
    if (type instanceof Type.Int number) {
      return number.names() != null
          ? sharedType(
              number.names(),
              number.names().name(),
              name -> EnumClass.of(name, Objects.requireNonNull(number.names())))
          : primitive(number);
    }
    if (type instanceof Type.Struct struct) {
      return sharedType(
          shape(struct),
          struct.name(),
          name -> new RecordClass(this, name, struct).struct().build());
    }
    if (type instanceof Type.Array array) {
      return ParameterizedTypeName.get(
          ClassName.get(List.class), javaType(array.element()).box());
    }
    return type instanceof Type.Text
        ? ClassName.get(String.class)
        : type instanceof Type.Blob
            ? ClassName.get(ByteString.class)
            : type.bits() == 32 ? TypeName.FLOAT : TypeName.DOUBLE;
  }

  /** Zero, or empty. */
  CodeBlock blank(Type type) {
    if (type instanceof Type.Int number) {
      return number.names() != null
          ? CodeBlock.of("$T.of(0)", javaType(type))
          : CodeBlock.of(
              number.bool() ? "false" : primitive(number).equals(TypeName.INT) ? "0" : "0L");
    }
    if (type instanceof Type.Struct struct) {
      return CodeBlock.of(
          "new $T($L)",
          javaType(struct),
          new Components(this, struct)
              .kept().stream()
                  .map(each -> each.conditional()
                      ? CodeBlock.of("($T) null", each.declared())
                      : blank(each.field().type()))
                  .collect(CodeBlock.joining(", ")));
    }
    if (type instanceof Type.Array array) {
      return array.extent() instanceof Extent.Fixed fixed
          ? CodeBlock.of(
              "$T.nCopies($L, $L)", Collections.class, fixed.count(), blank(array.element()))
          : CodeBlock.of("$T.of()", List.class);
    }
    return type instanceof Type.Blob
        ? CodeBlock.of("$T.of(new byte[$L])", ByteString.class, Math.max(0, type.bits() / 8))
        : CodeBlock.of(type instanceof Type.Text ? "\"\"" : type.bits() == 32 ? "0f" : "0d");
  }

  public static TypeName primitive(Type.Int type) {
    boolean fitsInt = type.coding() == Type.Coding.VL64
        || type.coding() == Type.Coding.B64
        || type.bits() != Type.VARIES && type.bits() <= (type.signed() ? 32 : 31);
    return type.bool() ? TypeName.BOOLEAN : fitsInt ? TypeName.INT : TypeName.LONG;
  }

  CodeBlock codec(Type.Text text) {
    return constant(
        "TEXT", TextCodec.class, CodeBlock.of("$T.named($S)", TextCodec.class, text.charset()));
  }

  CodeBlock literal(byte[] bytes) {
    return constant(
        "BYTES",
        byte[].class,
        CodeBlock.of("$T.of().parseHex($S)", HexFormat.class, HexFormat.of().formatHex(bytes)));
  }

  /** The values that an enum names, in order. */
  CodeBlock values(Names enumeration) {
    return constant(
        "VALUES",
        long[].class,
        CodeBlock.of(
            "{$L}",
            enumeration.entries().stream()
                .map(Names.Entry::value)
                .sorted()
                .map(value -> value + "L")
                .collect(Collectors.joining(", "))));
  }

  private CodeBlock constant(String prefix, Class<?> kind, CodeBlock value) {
    return constantNames.computeIfAbsent(value.toString(), fresh -> {
      String name = prefix + "_" + constantNames.size();
      constants.addField(FieldSpec.builder(kind, name, Modifier.STATIC, Modifier.FINAL)
          .initializer(value)
          .build());
      return CodeBlock.of("$T.$L", type("Constants"), name);
    });
  }
}
