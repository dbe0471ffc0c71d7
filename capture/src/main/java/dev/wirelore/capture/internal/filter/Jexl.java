package dev.wirelore.capture.internal.filter;

import dev.wirelore.core.InputException;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.commons.jexl3.JexlBuilder;
import org.apache.commons.jexl3.JexlContext;
import org.apache.commons.jexl3.JexlEngine;
import org.apache.commons.jexl3.JexlException;
import org.apache.commons.jexl3.JexlFeatures;
import org.apache.commons.jexl3.JexlScript;
import org.apache.commons.jexl3.introspection.JexlPermissions;
import org.apache.commons.jexl3.parser.StringParser;
import org.jspecify.annotations.Nullable;

/** An expression as Apache JEXL runs it. */
public final class Jexl {
  /** Matches a text literal. Being a constant, it can be used without starting the engine. */
  public static final String QUOTED = "\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'";

  /** An expression and nothing more: no statements, no assignments, and no way to reach a Java class. */
  private static final JexlEngine ENGINE = new JexlBuilder()
      .features(JexlFeatures.createNone().arrayReferenceExpr(true).structuredLiteral(true))
      .permissions(JexlPermissions.parse("java.util.*"))
      .arithmetic(new FilterArithmetic())
      .strict(false)
      .safe(true)
      .silent(false)
      .debug(true)
      .antish(false)
      .create();

  /** Any text in quotes, with the operator that makes it a pattern if there is one. */
  private static final Pattern TEXT = Pattern.compile("([=!]~\\s*+)?(" + QUOTED + ")(\\s*+\\+)?");

  private static final Pattern CALL =
      Pattern.compile("(?<![\\w$@])(?!(?:size|empty|and|or|not|div|mod)\\b)([\\w$@]++)\\s*+\\(");

  /** The time that JEXL's parser takes multiplies with each level. */
  private static final int DEEPEST_LIST = 4;

  private final JexlScript script;

  /** The expression makes no sense for these values, as where it compares text with a number. */
  public static final class Senseless extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Senseless(RuntimeException cause) {
      super(null, cause, false, false);
    }
  }

  /** Throws an {@link InputException} that says where the expression is wrong. */
  public Jexl(String expression) {
    Source source = Source.of(expression);
    if (source.listDepth() > DEEPEST_LIST) {
      throw new InputException("the filter is over the limit of " + DEEPEST_LIST
          + " lists or indexes inside one another");
    }
    try {
      script = ENGINE.createScript(expression);
    } catch (JexlException e) {
      String place = e.getInfo() == null ? "" : " near column " + e.getInfo().getColumn();
      throw new InputException("the filter cannot be read" + place
          + "; write it like: name == \"MsgWalk\" && fields.character == 1712169");
    }
    Matcher call = CALL.matcher(source.code());
    if (call.find()) {
      throw new InputException(
          "the filter calls '" + call.group(1) + "', but its only functions are size and empty");
    }
    refuseBrokenPatterns(expression);
  }

  /** JEXL compiles a pattern only as it meets a packet, which would just be left out. */
  private static void refuseBrokenPatterns(String expression) {
    for (Matcher text = TEXT.matcher(expression); text.find(); ) {
      if (text.group(1) != null && text.group(3) == null) {
        try {
          Pattern.compile(StringParser.buildString(text.group(2), true));
        } catch (PatternSyntaxException e) {
          throw new InputException("the filter's pattern at column " + (text.start(2) + 1)
              + " is no regular expression: " + e.getDescription());
        }
      }
    }
  }

  /** The first step of each path in the expression. */
  public List<String> names() {
    return script.getVariables().stream().map(path -> path.get(0)).toList();
  }

  private @Nullable Object evaluate(Function<String, @Nullable Object> values) {
    try {
      return script.execute(new Context(values));
    } catch (JexlException | IllegalArgumentException e) {
      throw new Senseless(e);
    }
  }

  public boolean holds(Function<String, @Nullable Object> values) {
    Object result = evaluate(values);
    return result instanceof Boolean verdict
        ? verdict
        : result instanceof Number number ? number.doubleValue() != 0 : result != null;
  }

  private record Context(Function<String, @Nullable Object> values) implements JexlContext {
    @Override
    public @Nullable Object get(String name) {
      return values.apply(name);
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
