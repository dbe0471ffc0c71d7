package dev.wirelore.codegen.csharp;

import dev.wirelore.codegen.walk.Code;
import dev.wirelore.codegen.walk.Component;
import dev.wirelore.codegen.walk.FrameBuild;
import dev.wirelore.codegen.walk.FrameCutWalk;
import dev.wirelore.codegen.walk.Struct;
import dev.wirelore.codegen.walk.Structs;
import dev.wirelore.codegen.walk.WriteWalk;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.plan.FramePlan;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Size;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.internal.plan.Term;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** The part of one sender's frame reader and writer that its declared frames give. The rest is a resource. */
final class FrameMethods {
  private final CSharpTypes types;
  private final Structs structs;
  private final Sender sender;
  private final List<FramePlan> frames;
  private final Source source = new Source();

  FrameMethods(CSharpTypes types, Structs structs, Sender sender, List<FramePlan> frames) {
    this.types = types;
    this.structs = structs;
    this.sender = sender;
    this.frames = frames;
  }

  /** Whether a body ends where its message's layout does. */
  static boolean measures(List<FramePlan> frames) {
    return frames.stream()
        .flatMap(frame -> frame.plan().reads().stream())
        .anyMatch(read -> StructPlan.sizeOf(read.shape()) instanceof Size.OfMessage);
  }

  String declaration() {
    String side = CSharpSources.side(sender);
    source.block("public static partial class " + side + "Frames", () -> {
      source.method(
          "private static void Cut(ref WireReader reader, scoped in Context context, ref Frame frame)",
          () -> choose(
              i -> List.of("Cut_Frame" + i + "(ref reader, context, ref frame);", "return;")));
      source.member("");
      source.method(
          "internal static Context Build(WireWriter writer, int id, ReadOnlySpan<byte> body, in Context context)",
          () -> choose(i -> List.of("return Build_Frame" + i + "(writer, id, body, context);")));
      for (int i = 0; i < frames.size(); i++) {
        cut(frames.get(i), "Cut_Frame" + i);
        build(frames.get(i), "Build_Frame" + i);
      }
      if (measures(frames)) {
        source.member("");
        source.line("private static int BodyLength(WireReader rest, int id, Context context) => "
            + side + "Messages.BodyLength(rest, id, context);");
      }
    });
    return source.toString();
  }

  private void choose(Function<Integer, List<String>> call) {
    for (int i = 0; i < frames.size(); i++) {
      Term when = frames.get(i).when();
      List<String> lines = call.apply(i);
      if (when == null) {
        lines.forEach(source::line);
        return;
      }
      source.block(
          "if (" + Expressions.condition(types, FrameCutWalk.struct(structs, frames.get(i)), when)
              + ")",
          () -> lines.forEach(source::line));
    }
    source.line(
        "throw new WireException(\"no frame is declared for the " + sender + " in this state\");");
  }

  private void cut(FramePlan plan, String name) {
    Struct struct = FrameCutWalk.struct(structs, plan);
    var properties = new Properties(struct, "");
    String context = Objects.requireNonNull(struct.parameters().context()).name();
    var reader = new Code.Local(struct.identifiers().variable("reader"));
    var frame = new Code.Local(struct.identifiers().variable("frame"));
    source.member("");
    source.method(
        "private static void " + name + "(ref WireReader " + reader.name() + ", scoped in Context "
            + context + ", ref Frame " + frame.name() + ")",
        () -> new Statements(types, properties, Expressions.Home.VARIABLES, source)
            .print(FrameCutWalk.of(struct, reader, frame)));
  }

  private void build(FramePlan plan, String name) {
    Struct struct = FrameBuild.struct(structs, plan);
    var properties = new Properties(struct, "");
    String context = Objects.requireNonNull(struct.parameters().context()).name();
    String next = struct.parameters().next().name();
    var writer = new Code.Local(struct.identifiers().variable("writer"));
    String id = struct.identifiers().variable("givenId");
    String body = struct.identifiers().variable("givenBody");
    FrameBuild.Scale units = FrameBuild.units(plan);
    source.member("");
    source.method(
        "private static Context " + name + "(WireWriter " + writer.name() + ", int " + id
            + ", ReadOnlySpan<byte> " + body + ", in Context " + context + ")",
        () -> {
          source.line("Context " + next + " = " + context + ".WithoutHeader();");
          if (properties.kept().stream()
              .noneMatch(each -> each.component().field().name().equals(FramePlan.ID))) {
            source.line("Wire.Require(" + id
                + " == 0, \"this frame has no field id, so it carries only message 0\");");
          }
          if (units != null) {
            source.line("%1$s = Wire.FillUp(%1$s, %2$s, %3$s);"
                .formatted(body, units.factor(), units.offset()));
          }
          for (Properties.Property property : properties.kept()) {
            Component component = property.component();
            String field = component.field().name();
            String number =
                field.equals(FramePlan.ID) ? id : types.context.headerOrZero(context, field);
            // Numbers stay 64 bits wide, so that the writer refuses one that does not fit.
            String value = field.equals(FramePlan.BODY)
                ? body
                : component.read().shape() instanceof Shape.Number
                    ? types.fromNumber(new Held(component.type(), "long"), number)
                    : new Expressions(types, properties, Expressions.Home.FILLED)
                        .as(property.held(), FrameBuild.blank(struct, component));
            source.line("var " + CSharpNames.escaped(component.name()) + " = " + value + ";");
          }
          new Statements(types, properties, Expressions.Home.FILLED, source)
              .print(WriteWalk.following(struct, writer));
          source.line("return " + next + ";");
        });
  }
}
