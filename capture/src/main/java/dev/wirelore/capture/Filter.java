package dev.wirelore.capture;

import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Node;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.frame.Headers;
import dev.wirelore.core.internal.text.Spelling;
import dev.wirelore.core.internal.text.Times;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.jexl3.JexlBuilder;
import org.apache.commons.jexl3.JexlContext;
import org.apache.commons.jexl3.JexlEngine;
import org.apache.commons.jexl3.JexlException;
import org.apache.commons.jexl3.JexlFeatures;
import org.apache.commons.jexl3.JexlScript;
import org.apache.commons.jexl3.introspection.JexlPermissions;
import org.jspecify.annotations.Nullable;

/** A {@code --where} expression over the keys of a packet's JSON record. Not safe to share between threads. */
public final class Filter implements Predicate<Reading> {
  /** The names that an expression can use. */
  public static final List<String> NAMES = List.of(
      "n",
      "file",
      "time",
      "stream",
      "game",
      "patch",
      "from",
      "id",
      "name",
      "variant",
      "size",
      "header",
      "fields",
      "rest",
      "error",
      "doubt",
      "hex",
      "resend",
      "afterLoss",
      "injected",
      "blocked",
      "masked");
  /** An expression and nothing more: no statements, no assignments, and no way to reach a Java class. */
  private static final JexlEngine ENGINE = new JexlBuilder()
      .features(JexlFeatures.createNone().arrayReferenceExpr(true).structuredLiteral(true))
      .permissions(JexlPermissions.parse("java.util.*"))
      .strict(false)
      .safe(true)
      .silent(false)
      .debug(true)
      .antish(false)
      .create();
  /** JEXL keeps the word "size" for a function. */
  private static final Pattern SIZE_OR_TEXT = Pattern.compile(
      "\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'|(?<![\\w.])(size)(?![\\w(])");

  private static final int LONGEST = 2000;
  private final JexlScript script;

  private Filter(JexlScript script) {
    this.script = script;
  }

  /** Throws an {@link InputException} that says where an expression is wrong. */
  public static Filter parse(String expression) {
    if (expression.length() > LONGEST
        || expression.chars().filter(c -> "([{!-~".indexOf(c) >= 0).count() > 100) {
      throw new InputException(
          "the filter is over the limit of " + LONGEST + " characters or 100 brackets");
    }
    JexlScript script;
    try {
      script = ENGINE.createScript(SIZE_OR_TEXT
          .matcher(expression)
          .replaceAll(
              match -> Matcher.quoteReplacement(match.group(1) == null ? match.group() : "Size")));
    } catch (JexlException e) {
      String place = e.getInfo() == null ? "" : " near column " + e.getInfo().getColumn();
      throw new InputException("the filter cannot be read" + place
          + "; write it like: name == \"MsgWalk\" && fields.character == 1712169");
    }
    for (List<String> path : script.getVariables()) {
      String name = path.get(0);
      if (!NAMES.contains(name) && !name.equals("Size")) {
        throw new InputException("the filter uses the unknown name '" + name
            + "'; put text in quotes, and fields. before a field's name; or "
            + Spelling.advice(name, NAMES));
      }
    }
    return new Filter(script);
  }

  /** A comparison that makes no sense for a packet, such as of text with a number, leaves that packet out. */
  @Override
  public boolean test(Reading reading) {
    try {
      Object result = script.execute(new Keys(reading));
      return result instanceof Boolean verdict
          ? verdict
          : result instanceof Number number ? number.doubleValue() != 0 : result != null;
    } catch (JexlException | IllegalArgumentException e) {
      return false;
    }
  }

  private record Keys(Reading reading) implements JexlContext {
    @Override
    public @Nullable Object get(String name) {
      Packet packet = reading.packet();
      Layout layout = reading.layout();
      Origin origin = packet.origin();
      return switch (name) {
        case "n" -> reading.number();
        case "file" -> origin.file();
        case "time" -> origin.time() == null ? null : Times.iso(origin.time());
        case "stream" -> origin.stream();
        case "game" -> packet.game().name();
        case "patch" -> reading.codec().patch().name();
        case "from" -> Objects.toString(packet.sender(), null);
        case "id" -> packet.id() == Packet.NO_ID ? null : packet.id();
        case "name" -> layout == null ? null : layout.name();
        case "variant" -> layout == null ? null : layout.variant();
        case "Size" -> packet.bytes().length;
        case "header" -> Headers.of(packet);
        case "fields" -> plain(reading.tree().root());
        case "rest" -> rest(packet, reading.decode(FieldVisitor.NONE).restStart());
        case "error" -> reading.decode(FieldVisitor.NONE).error();
        case "doubt" -> reading.doubt();
        case "hex" -> HexFormat.of().formatHex(packet.bytes());
        default -> origin.tags().stream().anyMatch(tag -> tag.key().equals(name));
      };
    }

    private static @Nullable String rest(Packet packet, int start) {
      return start < packet.bodyEnd()
          ? HexFormat.of().formatHex(packet.bytes(), start, packet.bodyEnd())
          : null;
    }

    /** Values as the JSON record shows them, so that a float equals the digits that were printed for it. */
    private static Object plain(Node node) {
      if (node.type() instanceof Type.Array) {
        return new ArrayList<>(node.children().stream().map(Keys::plain).toList());
      }
      if (!(node.type() instanceof Type.Struct)) {
        return node.value() instanceof Float single
            ? Double.valueOf(single.toString())
            : node.value();
      }
      var fields = new HashMap<String, Object>();
      node.children().forEach(child -> fields.put(child.name(), plain(child)));
      return fields;
    }

    @Override
    public boolean has(String name) {
      return true;
    }

    @Override
    public void set(String name, Object value) {
      throw new UnsupportedOperationException();
    }
  }
}
