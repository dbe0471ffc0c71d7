package dev.wirelore.codegen.csharp;

import dev.wirelore.codegen.walk.Code;
import dev.wirelore.codegen.walk.Component;
import dev.wirelore.codegen.walk.ContextFields;
import dev.wirelore.codegen.walk.ReadWalk;
import dev.wirelore.codegen.walk.Statement;
import dev.wirelore.codegen.walk.Struct;
import dev.wirelore.codegen.walk.ValueType;
import dev.wirelore.codegen.walk.WriteWalk;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The immutable record of one message or struct. */
final class RecordType {
  private final CSharpTypes types;
  private final Struct struct;
  private final String self;
  private final Properties properties;
  private final Source source = new Source();
  private final String context;
  private final Code.Local reader;
  private final Code.Local writer;

  /** Whether it is a message that may end early. */
  private boolean withLength;

  RecordType(CSharpTypes types, Struct struct) {
    this.types = types;
    this.struct = struct;
    self = types.struct(struct);
    properties = types.properties(struct);
    context = Objects.requireNonNull(struct.parameters().context()).name();
    reader = new Code.Local(struct.identifiers().variable("reader"));
    writer = new Code.Local(struct.identifiers().variable("writer"));
  }

  String struct() {
    source.summary(struct.plan().doc());
    source.block("public sealed partial record " + self, () -> {
      properties();
      readMethod();
      source.member("");
      writing(
          "internal void Write(" + parameters("WireWriter " + writer.name()) + ")",
          WriteWalk.of(struct, writer));
      followMethod();
      masking();
    });
    return source.toString();
  }

  /** {@code compared} says whether it is tried beside other layouts, or read to find its end. */
  String message(String id, String description, List<String> interfaces, boolean compared) {
    withLength = struct.plan().mayEndEarly();
    source.summary(struct.plan().doc() + " " + description);
    source.block(
        "public sealed partial record " + self + " : " + String.join(", ", interfaces), () -> {
          source.member("The id in its frame.");
          source.line("public const int MessageId = " + id + ";");
          properties();
          if (withLength) {
            source.member(
                "Where the body ends early, or null if it is whole. The fields past that end are zero or empty.");
            source.line("public int? BodyLength { get; init; }");
            new PresenceMethod(types, struct, writer, source).print();
          }
          source.member("");
          source.line("int IMessage.Id => MessageId;");
          if (ContextFields.neededToWrite(struct.plan())) {
            source.member("");
            source.line("bool IMessage.NeedsContext => true;");
          }
          decodeMethod(compared);
          source.member("");
          writing(
              "void IMessage.Write(" + parameters("WireWriter " + writer.name()) + ")",
              WriteWalk.of(struct, writer));
          if (struct.assigns()) {
            source.member("");
            source.block("void IMessage.Follow(in Context context, ref Context next)", () -> {
              source.line("using var writer = WireWriter.Rent();");
              source.line("Follow(writer, context, ref next);");
            });
          }
          followMethod();
          masking();
          new ViewType(types, struct.plan()).print(source);
        });
    return source.toString();
  }

  private void properties() {
    var expressions = new Expressions(types, properties, Expressions.Home.VARIABLES);
    for (Properties.Property property : properties.kept()) {
      Component component = property.component();
      boolean compound = component.type() instanceof ValueType.ListOf
          || component.type() instanceof ValueType.RecordOf;
      boolean optional = component.conditional() || component.field().unknown() && !compound;
      boolean filled = optional
          && !component.conditional()
          && (component.type() == ValueType.Plain.TEXT
              || component.type() == ValueType.Plain.BYTES);
      source.member(component.field().doc()
          + (component.conditional() ? " Null where the packet does not have it." : ""));
      source.line("public " + (optional ? "" : "required ") + types.declared(property) + " "
          + property.name() + " { get; init; }"
          + (filled ? " = " + expressions.of(struct.blank(component)) + ";" : ""));
    }
  }

  private String parameters(String stream) {
    Struct.Parameters given = struct.parameters();
    var all = new ArrayList<>(List.of(stream, "in Context " + context));
    Stream.ofNullable(given.depth()).forEach(depth -> all.add("int " + depth.name()));
    given.numbers().forEach(number -> all.add("long " + number.name()));
    return String.join(", ", all);
  }

  private void decodeMethod(boolean compared) {
    String body = struct.identifiers().variable("body");
    boolean needsContext = ContextFields.neededToRead(struct.plan());
    boolean quickIfWhole = withLength && struct.plan().bits() != Type.VARIES;
    boolean passesContext = compared
        || quickIfWhole
        || struct.plan().reads().stream()
            .anyMatch(read -> read.shape().innermost().type() instanceof Type.Struct);
    String contextParameter = needsContext ? ", Context " + context : "";
    source.member("Reads a body. Padding, and bytes after the last field, are not kept.");
    source.method(
        "public static " + self + " Decode(ReadOnlySpan<byte> " + body + contextParameter + ")",
        () -> {
          if (passesContext && !needsContext) {
            source.line("Context " + context + " = default;");
          }
          if (quickIfWhole) {
            source.block(
                "if (" + body + ".Length < " + (struct.plan().bits() + 7) / 8 + ")",
                () -> callRead(body));
          }
          if (compared && !quickIfWhole) {
            callRead(body);
          } else {
            // A reader that is passed to no other method stays in registers.
            source.line("var " + reader.name() + " = new WireReader(" + body + ");");
            reading(quickIfWhole ? Expressions.Home.WHOLE_BODY : Expressions.Home.VARIABLES);
          }
        });
    if (compared || quickIfWhole) {
      readMethod();
    }
  }

  private void callRead(String body) {
    String passed = struct.identifiers().variable("passedReader");
    source.line("var " + passed + " = new WireReader(" + body + ");");
    source.line("return Read(ref " + passed + ", " + context + ");");
  }

  private void readMethod() {
    source.member("");
    source.method(
        "internal static " + self + " Read(" + parameters("ref WireReader " + reader.name()) + ")",
        () -> reading(Expressions.Home.VARIABLES));
  }

  private void reading(Expressions.Home home) {
    new Statements(types, properties, home, source).print(ReadWalk.of(struct, reader));
    source.block(
        "return new " + self,
        () -> {
          properties
              .kept()
              .forEach(each -> source.line(
                  each.name() + " = " + CSharpNames.escaped(each.component().name()) + ","));
          if (withLength && home != Expressions.Home.WHOLE_BODY) {
            source.line(
                "BodyLength = %1$s.Ended() ? %1$s.Position() : null,".formatted(reader.name()));
          }
        },
        ";");
  }

  private void writing(String head, List<Statement> body) {
    source.method(head, () -> {
      if (withLength) {
        source.line(writer.name() + ".EndAt(BodyLength);");
      }
      new Statements(types, properties, Expressions.Home.PROPERTIES, source).print(body);
    });
  }

  private void followMethod() {
    if (struct.assigns()) {
      source.member("");
      writing(
          "internal void Follow(" + parameters("WireWriter " + writer.name()) + ", ref Context "
              + struct.parameters().next().name() + ")",
          WriteWalk.following(struct, writer));
    }
  }

  /** Servers log their messages, so a record with a secret must not print it. */
  private void masking() {
    Set<String> secrets = struct.plan().reads().stream()
        .map(Step.Read::field)
        .filter(field -> field.mark() == Field.Mark.SECRET)
        .map(Field::name)
        .collect(Collectors.toSet());
    if (secrets.isEmpty()) {
      return;
    }
    source.maskingToString(
        self,
        properties.kept().stream()
            .map(each ->
                Map.entry(each.name(), secrets.contains(each.component().field().name()))));
  }
}
