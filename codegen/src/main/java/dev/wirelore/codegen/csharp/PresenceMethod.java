package dev.wirelore.codegen.csharp;

import dev.wirelore.codegen.walk.Code;
import dev.wirelore.codegen.walk.Component;
import dev.wirelore.codegen.walk.ContextFields;
import dev.wirelore.codegen.walk.EarlyEndWalk;
import dev.wirelore.codegen.walk.Struct;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The method {@code Has} of a message that may end early, which tells an absent field from a zero. */
record PresenceMethod(CSharpTypes types, Struct message, Code.Local writer, Source source) {
  void print() {
    Properties properties = types.properties(message);
    List<Component> exposed = EarlyEndWalk.components(message);
    boolean searches =
        exposed.stream().anyMatch(each -> EarlyEndWalk.bytesToHold(each) == Type.VARIES);
    boolean needsContext = searches && ContextFields.neededToWrite(message.plan());
    source.member("Whether the body holds all of a property, which is given as nameof(…).");
    source.block(
        "public bool Has(string property" + (needsContext ? ", Context context" : "")
            + ") => property switch",
        () -> {
          for (Properties.Property property : properties.kept()) {
            Component component = property.component();
            var tests = new ArrayList<String>();
            if (component.conditional()) {
              tests.add(property.name() + " != null");
            }
            if (exposed.stream().anyMatch(each -> each.name().equals(component.name()))) {
              int bytes = EarlyEndWalk.bytesToHold(component);
              tests.add(
                  bytes != Type.VARIES
                      ? "BodyLength is not < " + bytes
                      : "Reaches(" + CSharpNames.literal(component.name())
                          + (needsContext ? ", context)" : ", default)"));
            }
            source.line(CSharpNames.literal(property.name()) + " => "
                + (tests.isEmpty() ? "true" : String.join(" && ", tests)) + ",");
          }
          source.line(
              "_ => throw new global::System.ArgumentException(\"there is no such field\", \"property\"),");
        },
        ";");
    if (searches) {
      search(properties);
    }
  }

  private void search(Properties properties) {
    String context = Objects.requireNonNull(message.parameters().context()).name();
    var reached = new Code.Local(message.identifiers().variable("reached"));
    String list = "global::System.Collections.Generic.List<string>";
    source.member("");
    source.block("private bool Reaches(string field, in Context context)", () -> {
      source.block("if (BodyLength is not int length)", () -> source.line("return true;"));
      source.line("using var writer = WireWriter.Rent();");
      source.line("writer.EndAt(length + 1);");
      source.line(list + " reached = [];");
      source.line("Reaches(writer, length, reached, context);");
      source.line("return reached.Contains(field);");
    });
    source.member("");
    source.method(
        "private void Reaches(WireWriter " + writer.name() + ", int bodyLength, " + list + " "
            + reached.name() + ", in Context " + context + ")",
        () -> new Statements(types, properties, Expressions.Home.PROPERTIES, source)
            .withTextList(reached)
            .print(EarlyEndWalk.of(message, writer, new Code.Local("bodyLength"), reached)));
  }
}
