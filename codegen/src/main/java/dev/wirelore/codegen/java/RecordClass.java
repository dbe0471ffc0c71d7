package dev.wirelore.codegen.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.wirelore.codegen.walk.Code;
import dev.wirelore.codegen.walk.Component;
import dev.wirelore.codegen.walk.ReadWalk;
import dev.wirelore.codegen.walk.Statement;
import dev.wirelore.codegen.walk.Struct;
import dev.wirelore.codegen.walk.ValueType;
import dev.wirelore.codegen.walk.WriteWalk;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.io.WireReader;
import dev.wirelore.core.io.WireWriter;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/** The immutable record of one message or struct. */
final class RecordClass {
  /** The JVM allows a constructor 255 parameter slots, and a long takes two. */
  private static final int MOST_SLOTS = 252;

  private static final Code.Local IN = new Code.Local("in");
  private static final Code.Local OUT = new Code.Local("out");

  private final JavaTypes types;
  private final ClassName self;
  private final Struct struct;
  private final StructPlan plan;
  private final List<Component> kept;
  private final Map<String, TypeName> accessors = new LinkedHashMap<>();

  RecordClass(JavaTypes types, ClassName self, Struct struct) {
    this.types = types;
    this.self = self;
    this.struct = struct;
    plan = struct.plan();
    kept = struct.kept();
    int slots = kept.stream()
        .map(types::declared)
        .mapToInt(type -> type.equals(TypeName.LONG) || type.equals(TypeName.DOUBLE) ? 2 : 1)
        .sum();
    if (slots > MOST_SLOTS) {
      throw new InputException(plan.name()
          + " has more fields than a Java record can hold; gather some in a struct or an array");
    }
  }

  JavaTypes.OpenRecord struct() {
    return new JavaTypes.OpenRecord(build(false, plan.doc(), false), accessors);
  }

  JavaTypes.OpenRecord message(Layout layout, String id, String confirmation, Set<Sender> senders) {
    TypeSpec.Builder record = build(
        plan.mayEndEarly(),
        (plan.doc() + " Message " + id + ", " + layout.title() + ". " + confirmation).strip(),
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
    senders.forEach(sender -> record.addSuperinterface(types.side(sender)));
    MessageMethods.add(record, types, self, struct, senders);
    ViewClass.of(types, self.nestedClass("View"), plan).ifPresent(record::addType);
    return new JavaTypes.OpenRecord(record, accessors);
  }

  private TypeSpec.Builder build(boolean withLength, String doc, boolean isMessage) {
    List<ParameterSpec> parameters = kept.stream()
        .map(component ->
            ParameterSpec.builder(types.declared(component), component.name()).build())
        .toList();
    String arguments =
        kept.stream().map(component -> component.name() + ", ").collect(Collectors.joining());
    TypeSpec.Builder record = TypeSpec.recordBuilder(self)
        .addModifiers(Modifier.PUBLIC)
        .addJavadoc(
            "$L\n\n", JavaNames.doc(doc.isEmpty() ? "The struct " + plan.name() + "." : doc));
    for (Component component : kept) {
      String text = (component.field().doc()
              + (component.conditional() ? " Null where the packet does not have it." : ""))
          .strip();
      if (!text.isEmpty()) {
        record.addJavadoc("@param $L $L\n", component.name(), JavaNames.doc(text));
      }
    }
    MethodSpec.Builder canonical = MethodSpec.constructorBuilder().addParameters(parameters);
    if (withLength) {
      record.addJavadoc(
          "@param bodyLength Where the body ends early, or -1. The fields past that end are zero or empty, and their {@code has} methods give false.\n");
      canonical.addParameter(int.class, "bodyLength");
      record.addMethod(MethodSpec.constructorBuilder()
          .addJavadoc("The whole message.\n")
          .addModifiers(Modifier.PUBLIC)
          .addParameters(parameters)
          .addStatement("this($L-1)", arguments)
          .build());
    }
    var signature = new ReleasedJava.Signature(
        kept.stream()
            .map(each -> new ReleasedJava.Typed(each, types.of(each.type())))
            .toList(),
        withLength);
    var deprecated = new DeprecatedMembers(types.printer, struct, signature);
    types.generated.addRecord(self.simpleName(), signature);
    ReleasedJava.Signature released = types.released.signature(self.simpleName());
    compactConstructor().ifPresent(record::addMethod);
    masking().ifPresent(record::addMethod);
    record.addMethods(released == null ? List.of() : deprecated.constructors(released));
    List<MethodSpec> renamed = deprecated.accessors();
    record.addMethods(renamed);
    // A released constructor could not leave out a field that has since moved into a branch.
    MethodSpec.Builder encode = writer(
        "encode",
        withLength,
        WriteWalk.of(
            struct,
            OUT,
            component -> released != null && released.fillsBranchOf(struct, component)));
    if (isMessage) {
      encode.addAnnotation(Override.class).addModifiers(Modifier.PUBLIC);
    }
    record
        .recordConstructor(canonical.build())
        .addMethod(reader(arguments, withLength))
        .addMethod(encode.build());
    if (struct.assigns()) {
      record.addMethod(writer("follow", withLength, WriteWalk.following(struct, OUT))
          .addParameter(ContextClass.BY_NAME, struct.parameters().next().name())
          .build());
    }
    addConveniences(record, renamed, withLength);
    return record;
  }

  /** Their names give way to those of the fields, present and former. */
  private void addConveniences(
      TypeSpec.Builder record, List<MethodSpec> renamed, boolean withLength) {
    JavaNames methods = JavaNames.forMembers();
    kept.forEach(component -> accessors.put(component.name(), types.declared(component)));
    accessors.keySet().forEach(methods::claimExactly);
    renamed.forEach(accessor -> methods.claimExactly(accessor.name()));
    var added = new ArrayList<>(NumberAccessors.of(self, struct, methods));
    record.addMethods(added);
    var presence = new PresenceTests(types, struct, methods);
    if (withLength) {
      presence.addTo(record);
      kept.forEach(component -> presence.of(component).ifPresent(added::add));
    }
    added.stream()
        .filter(method -> method.parameters().isEmpty())
        .forEach(method -> accessors.put(method.name(), method.returnType()));
    var builder = new BuilderClass(types, self, struct);
    if (builder.isWorthwhile()) {
      builder.addTo(record, methods, presence, withLength);
    }
  }

  private List<ParameterSpec> parameters() {
    Struct.Parameters given = struct.parameters();
    var parameters = new ArrayList<ParameterSpec>();
    if (given.context() != null) {
      parameters.add(
          ParameterSpec.builder(types.context(), given.context().name()).build());
    }
    if (given.depth() != null) {
      parameters.add(ParameterSpec.builder(int.class, given.depth().name()).build());
    }
    given
        .numbers()
        .forEach(number ->
            parameters.add(ParameterSpec.builder(long.class, number.name()).build()));
    return parameters;
  }

  private MethodSpec reader(String arguments, boolean withLength) {
    MethodSpec.Builder read = MethodSpec.methodBuilder("read")
        .addModifiers(Modifier.STATIC)
        .returns(self)
        .addParameter(WireReader.class, IN.name())
        .addParameters(parameters());
    if (withLength) {
      read.addStatement("int bodyStart = in.position()");
    }
    return read.addCode(types.printer.statements(ReadWalk.of(struct, IN)))
        .addStatement(
            "return new $T($L)",
            self,
            withLength
                ? arguments + "in.ended() ? in.position() - bodyStart : -1"
                : arguments.replaceAll(", $", ""))
        .build();
  }

  private MethodSpec.Builder writer(String name, boolean withLength, List<Statement> body) {
    MethodSpec.Builder write = MethodSpec.methodBuilder(name)
        .addParameter(WireWriter.class, OUT.name())
        .addParameters(parameters());
    if (withLength) {
      write.addCode("if (bodyLength >= 0) out.endAt(out.bitLength() / 8 + bodyLength);\n");
    }
    return write.addCode(types.printer.statements(body));
  }

  private Optional<MethodSpec> compactConstructor() {
    MethodSpec.Builder constructor =
        MethodSpec.compactConstructorBuilder().addModifiers(Modifier.PUBLIC);
    List<Component> lists = kept.stream()
        .filter(component -> component.type() instanceof ValueType.ListOf)
        .toList();
    lists.forEach(list -> constructor.addStatement(
        "$L = $L$L",
        list.name(),
        list.conditional() ? list.name() + " == null ? null : " : "",
        copy(list.name(), list.type())));
    return lists.isEmpty() ? Optional.empty() : Optional.of(constructor.build());
  }

  private CodeBlock copy(String list, ValueType type) {
    if (!(((ValueType.ListOf) type).element() instanceof ValueType.ListOf inner)) {
      return CodeBlock.of("$T.copyOf($L)", List.class, list);
    }
    String row = struct.identifiers().variable("row");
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
