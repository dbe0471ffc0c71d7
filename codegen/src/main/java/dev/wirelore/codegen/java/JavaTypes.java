package dev.wirelore.codegen.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.wirelore.codegen.walk.Component;
import dev.wirelore.codegen.walk.Struct;
import dev.wirelore.codegen.walk.Structs;
import dev.wirelore.codegen.walk.ValueType;
import dev.wirelore.core.Sender;
import dev.wirelore.core.io.ByteString;
import dev.wirelore.core.io.TextCodec;
import dev.wirelore.core.layout.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/** The Java type of each value. It makes the classes and constants that messages share, as they are first asked for. */
final class JavaTypes {
  final JavaNames names = JavaNames.forTypes();
  final JavaPrinter printer = new JavaPrinter(this);
  final Structs structs;
  final ReleasedJava released;
  final ReleasedJava generated = new ReleasedJava();
  private final String packageName;
  private final List<TypeSpec> made = new ArrayList<>();
  private final Map<Object, ClassName> shared = new HashMap<>();
  private final TypeSpec.Builder constants = TypeSpec.classBuilder("Constants")
      .addModifiers(Modifier.FINAL)
      .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build());
  private final Map<String, CodeBlock> constantNames = new HashMap<>();
  private final Map<TypeName, OpenRecord> records = new LinkedHashMap<>();

  /** The record of a message or struct, still open to more interfaces, and what its accessors return. */
  record OpenRecord(TypeSpec.Builder type, Map<String, TypeName> accessors) {}

  JavaTypes(String packageName, ReleasedJava released, Structs structs) {
    this.packageName = packageName;
    this.released = released;
    this.structs = structs;
    // Every message inherits these from WireMessage, and they would hide a class of the package.
    names.claim("Decoder");
    names.claim("WithHeader");
  }

  /** Call last, as making a class may add constants. */
  List<TypeSpec> classes() {
    var classes = new ArrayList<>(made);
    records.values().forEach(record -> classes.add(record.type.build()));
    classes.add(constants.build());
    return classes;
  }

  void addRecord(ClassName name, OpenRecord record) {
    records.put(name, record);
  }

  boolean isRecord(TypeName type) {
    return records.containsKey(type);
  }

  OpenRecord record(ClassName name) {
    return Objects.requireNonNull(records.get(name));
  }

  ClassName named(String name) {
    return ClassName.get(packageName, name);
  }

  ClassName side(Sender sender) {
    return named(sender == Sender.CLIENT ? "ClientMessage" : "ServerMessage");
  }

  private ClassName shared(Object key, String name, Consumer<ClassName> make) {
    ClassName known = shared.get(key);
    if (known == null) {
      known = named(names.claim(JavaNames.upper(name)));
      shared.put(key, known);
      generated.addType(known.simpleName());
      make.accept(known);
    }
    return known;
  }

  boolean hasContext() {
    return structs.context().exists();
  }

  ClassName context() {
    return shared(
        structs.context(),
        "Context",
        name -> made.add(new ContextClass(this, name, structs.context()).build()));
  }

  ClassName enumeration(Names values) {
    return shared(values, values.name(), name -> made.add(EnumClass.of(name, values)));
  }

  ClassName struct(Struct struct) {
    return shared(
        struct,
        struct.plan().name(),
        name -> addRecord(name, new RecordClass(this, name, struct).struct()));
  }

  TypeName declared(Component component) {
    return component.conditional() ? of(component.type()).box() : of(component.type());
  }

  TypeName of(ValueType type) {
    if (type instanceof ValueType.Enumeration enumeration) {
      return enumeration(enumeration.names());
    }
    if (type instanceof ValueType.RecordOf record) {
      return struct(record.struct());
    }
    if (type instanceof ValueType.ListOf list) {
      return ParameterizedTypeName.get(
          ClassName.get(List.class), of(list.element()).box());
    }
    return switch ((ValueType.Plain) type) {
      case BOOLEAN -> TypeName.BOOLEAN;
      case INT -> TypeName.INT;
      case LONG -> TypeName.LONG;
      case FLOAT -> TypeName.FLOAT;
      case DOUBLE -> TypeName.DOUBLE;
      case TEXT -> ClassName.get(String.class);
      case BYTES -> ClassName.get(ByteString.class);
    };
  }

  CodeBlock textCodec(String charset) {
    return constant(
        "TEXT", TextCodec.class, CodeBlock.of("$T.named($S)", TextCodec.class, charset));
  }

  CodeBlock bytes(byte[] bytes) {
    return constant(
        "BYTES",
        byte[].class,
        CodeBlock.of("$T.of().parseHex($S)", HexFormat.class, HexFormat.of().formatHex(bytes)));
  }

  /** The values that an enum names, in order. */
  CodeBlock values(Names enumeration) {
    String sorted = enumeration.entries().stream()
        .map(Names.Entry::value)
        .sorted()
        .map(value -> value + "L")
        .collect(Collectors.joining(", "));
    return constant("VALUES", long[].class, CodeBlock.of("{$L}", sorted));
  }

  private CodeBlock constant(String prefix, Class<?> kind, CodeBlock value) {
    return constantNames.computeIfAbsent(value.toString(), fresh -> {
      String name = prefix + "_" + constantNames.size();
      constants.addField(FieldSpec.builder(kind, name, Modifier.STATIC, Modifier.FINAL)
          .initializer(value)
          .build());
      return CodeBlock.of("$T.$L", named("Constants"), name);
    });
  }
}
