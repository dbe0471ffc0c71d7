package dev.wirelore.codegen.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.wirelore.core.InputException;
import dev.wirelore.core.io.WireReader;
import dev.wirelore.core.io.WireWriter;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Type;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/** The immutable record of one message or struct. */
final class RecordClass {
  /** The JVM allows a constructor 255 parameter slots, and a long takes two. */
  private static final int MOST_SLOTS = 252;

  private final ClassName self;
  private final Type.Struct struct;
  private final Components components;
  private final List<Components.Component> kept;
  private final boolean mayEndEarly;

  RecordClass(JavaPackage types, ClassName self, Type.Struct struct) {
    this.self = self;
    this.struct = struct;
    components = new Components(types, struct);
    kept = components.kept();
    mayEndEarly = struct.fields().stream().anyMatch(Field::optional);
    if (kept.stream()
            .mapToInt(component -> component.declared().equals(TypeName.LONG)
                    || component.declared().equals(TypeName.DOUBLE)
                ? 2
                : 1)
            .sum()
        > MOST_SLOTS) {
      throw new InputException(struct.name()
          + " has more fields than a Java record can hold; gather some in a struct or an array");
    }
  }

  TypeSpec.Builder struct() {
    return build(false, struct.doc(), false);
  }

  TypeSpec.Builder message(Layout layout, String id, String confirmation) {
    TypeSpec.Builder record = build(
        mayEndEarly,
        (struct.doc() + " Message " + id + ", " + layout.title() + ". " + confirmation).strip(),
        true);
    record.addField(
        FieldSpec.builder(int.class, "ID", Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
            .initializer(id)
            .build());
    record.addMethod(MethodSpec.methodBuilder("wireId")
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .returns(int.class)
        .addStatement("return ID")
        .build());
    record.addMethod(MethodSpec.methodBuilder("decode")
        .addJavadoc("Reads a body. Padding, and bytes after the last field, are not kept.\n")
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(self)
        .addParameter(byte[].class, "bytes")
        .addParameter(int.class, "from")
        .addParameter(int.class, "to")
        .addStatement("return read(new $T(bytes, from, to))", WireReader.class)
        .build());
    ViewClass.of(components.types, self.nestedClass("View"), struct).ifPresent(record::addType);
    return record;
  }

  private TypeSpec.Builder build(boolean withLength, String doc, boolean isMessage) {
    List<ParameterSpec> parameters = kept.stream()
        .map(component ->
            ParameterSpec.builder(component.declared(), component.name()).build())
        .toList();
    String arguments =
        kept.stream().map(component -> component.name() + ", ").collect(Collectors.joining());
    TypeSpec.Builder record = TypeSpec.recordBuilder(self)
        .addModifiers(Modifier.PUBLIC)
        .addJavadoc(
            "$L\n\n", JavaNames.doc(doc.isEmpty() ? "The struct " + struct.name() + "." : doc));
    for (Components.Component component : kept) {
      String text = (component.field().doc()
              + (component.conditional() ? " Null where the packet does not have it." : ""))
          .strip();
      if (!text.isEmpty()) {
        record.addJavadoc("@param $L $L\n", component.name(), JavaNames.doc(text));
      }
    }
    MethodSpec.Builder canonical = MethodSpec.constructorBuilder().addParameters(parameters);
    MethodSpec.Builder read = MethodSpec.methodBuilder("read")
        .addModifiers(Modifier.STATIC)
        .returns(self)
        .addParameter(WireReader.class, "in");
    MethodSpec.Builder encode =
        MethodSpec.methodBuilder("encode").addParameter(WireWriter.class, "out");
    if (isMessage) {
      encode.addAnnotation(Override.class).addModifiers(Modifier.PUBLIC);
    }
    if (withLength) {
      record.addJavadoc(
          "@param bodyLength Where the body ends early, or -1. The fields past that end are zero or empty.\n");
      canonical.addParameter(int.class, "bodyLength");
      record.addMethod(MethodSpec.constructorBuilder()
          .addJavadoc("The whole message.\n")
          .addModifiers(Modifier.PUBLIC)
          .addParameters(parameters)
          .addStatement("this($L-1)", arguments)
          .build());
      read.addStatement("int bodyStart = in.position()");
      encode.addCode("if (bodyLength >= 0) out.endAt(out.bitLength() / 8 + bodyLength);\n");
    }
    read.addCode(ReadCode.of(components, struct, mayEndEarly))
        .addStatement(
            "return new $T($L)",
            self,
            withLength
                ? arguments + "in.ended() ? in.position() - bodyStart : -1"
                : arguments.replaceAll(", $", ""));
    compactConstructor().ifPresent(record::addMethod);
    masking().ifPresent(record::addMethod);
    var signature = new ReleasedJava.Signature(kept, withLength);
    var deprecated = new DeprecatedMembers(components.types, signature);
    ReleasedJava.Signature released = components.types.register(self, signature);
    record.addMethods(released == null ? List.of() : deprecated.constructors(released));
    record.addMethods(deprecated.accessors(components.names));
    return record
        .recordConstructor(canonical.build())
        .addMethod(read.build())
        .addMethod(encode.addCode(WriteCode.of(components, struct, mayEndEarly)).build());
  }

  private Optional<MethodSpec> compactConstructor() {
    MethodSpec.Builder constructor =
        MethodSpec.compactConstructorBuilder().addModifiers(Modifier.PUBLIC);
    List<Components.Component> lists = kept.stream()
        .filter(component -> component.field().type() instanceof Type.Array)
        .toList();
    lists.forEach(list -> constructor.addStatement(
        "$L = $L$L",
        list.name(),
        list.conditional() ? list.name() + " == null ? null : " : "",
        copy(list.name(), list.field().type())));
    return lists.isEmpty() ? Optional.empty() : Optional.of(constructor.build());
  }

  private CodeBlock copy(String list, Type type) {
    if (!(((Type.Array) type).element() instanceof Type.Array inner)) {
      return CodeBlock.of("$T.copyOf($L)", List.class, list);
    }
    String row = components.names.claim("row");
    return CodeBlock.of("$L.stream().map($L -> $L).toList()", list, row, copy(row, inner));
  }

  /** Servers log their messages, so a record with a secret must not print it. */
  private Optional<MethodSpec> masking() {
    if (kept.stream().noneMatch(component -> component.field().mark() == Field.Mark.SECRET)) {
      return Optional.empty();
    }
    CodeBlock parts = kept.stream()
        .map(component -> component.field().mark() == Field.Mark.SECRET
            ? CodeBlock.of("$S", component.name() + "=(masked)")
            : CodeBlock.of("$S + $L", component.name() + "=", component.name()))
        .collect(CodeBlock.joining(" + \", \" + "));
    return Optional.of(MethodSpec.methodBuilder("toString")
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .returns(String.class)
        .addStatement("return $S + $L + $S", self.simpleName() + "[", parts, "]")
        .build());
  }
}
