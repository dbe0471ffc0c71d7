package dev.wirelore.codegen.csharp;

import dev.wirelore.codegen.walk.ContextFields;
import dev.wirelore.codegen.walk.Structs;
import dev.wirelore.core.Codec;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.layout.Layout;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Picks one sender's message by its id. */
final class Dispatch {
  private final CSharpTypes types;
  private final Structs structs;
  private final Sender sender;
  private final Function<Declared, String> typeOf;
  private final Map<Integer, List<Declared>> byId = new TreeMap<>();

  Dispatch(
      Codec codec,
      CSharpTypes types,
      Structs structs,
      Sender sender,
      Function<Declared, String> typeOf) {
    this.types = types;
    this.structs = structs;
    this.sender = sender;
    this.typeOf = typeOf;
    for (Declared message : structs.messages(sender)) {
      // In the engine's order, since the first of two variants that fit alike is the one taken.
      byId.computeIfAbsent(
          message.layout().id(),
          id -> codec.layouts(sender, id).stream()
              .filter(Layout::known)
              .map(layout -> CodecInternals.get().declared(codec, layout))
              .toList());
    }
  }

  /** {@code measures} says whether a frame asks where a message ends. */
  String declaration(boolean measures) {
    String side = CSharpSources.side(sender);
    String result = "I" + side + "Message";
    boolean needsContext = structs.context().neededToRead();
    var source = new Source();
    source.summary("Reads what the " + sender + " sends.");
    source.block("public static class " + side + "Messages", () -> {
      source.member("Reads the body of any message. An id with no layout gives an UnknownMessage.");
      source.method(
          "public static " + result + " Decode(int id, ReadOnlySpan<byte> body, Context context"
              + (needsContext ? ")" : " = default)"),
          () -> {
            source.block(
                result + "? message = id switch",
                () -> {
                  byId.forEach(
                      (id, layouts) -> source.line(id + " => " + choice(id, layouts) + ","));
                  source.line("_ => null,");
                },
                ";");
            source.line("return message ?? new UnknownMessage(id, body);");
          });
      byId.forEach((id, layouts) -> {
        if (layouts.size() > 1) {
          source.member("");
          source.method(
              "private static " + result + "? Best_Of" + id
                  + "(ReadOnlySpan<byte> body, in Context context)",
              () -> {
                source.line("var layouts = new Variants<" + result + ">(body);");
                tryEach(source, layouts);
                source.line("return layouts.Best;");
              });
        }
      });
      if (measures) {
        measure(source);
      }
    });
    return source.toString();
  }

  private void measure(Source source) {
    source.member("");
    source.method(
        "internal static int BodyLength(WireReader rest, int id, Context context)", () -> {
          source.line("var layouts = new global::" + types.namespace + ".Runtime.Measure(rest);");
          byId.forEach((id, layouts) ->
              source.block("if (id == " + id + ")", () -> tryEach(source, layouts)));
          source.line("return layouts.Length(id);");
        });
  }

  private void tryEach(Source source, List<Declared> layouts) {
    for (Declared layout : layouts) {
      source.line((layout.when() == null ? "" : "if (" + holds(layout, layout.when()) + ") ")
          + "layouts.Try(" + typeOf.apply(layout) + ".Read, context);");
    }
  }

  private String choice(int id, List<Declared> layouts) {
    if (layouts.size() > 1) {
      return "Best_Of" + id + "(body, context)";
    }
    Declared only = layouts.get(0);
    String decoded = typeOf.apply(only) + ".Decode(body"
        + (ContextFields.neededToRead(only.plan()) ? ", context)" : ")");
    return only.when() == null
        ? decoded
        : "(" + holds(only, only.when()) + ") ? " + decoded + " : null";
  }

  private String holds(Declared message, Declared.When when) {
    return Expressions.condition(types, structs.message(message), when.condition());
  }
}
