package dev.wirelore.capture.internal.filter;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.jexl3.parser.StringParser;
import org.jspecify.annotations.Nullable;

/** Any clause, run by JEXL with a variable in place of each path. */
final class JexlClause extends Clause {
  private static final Pattern PATH = Pattern.compile("(?<![\\w.])" + KeyPath.PATTERN);
  private static final Pattern BEFORE_A_WHOLE =
      Pattern.compile("(?:\\b(?:size|empty)\\s*+\\(?|[=!]~)\\s*+$");
  private static final Pattern AFTER_A_WHOLE =
      Pattern.compile("\\s*+(?:\\??\\[|[=!]=\\s*+null\\b)");
  private static final Pattern ASKS_IF_PRESENT =
      Pattern.compile("(?<![\\w.])(?:null|empty)\\b|\\?[?:]");
  private static final Pattern EQUALITY = Pattern.compile(KeyPath.PATTERN
      + "\\s*+(?:[=!]=\\s*+'++|[=!]~\\s*+[\\[{][^\\[{+]*+)|'++\\s*+[=!]=\\s*+" + KeyPath.PATTERN);
  private static final String VARIABLE = "path_";

  private final Jexl script;
  private final boolean asksIfPresent;
  private final boolean comparesText;

  /** An operand of {@code &&}, {@code ||} or {@code !} counts empty text as false. */
  JexlClause(Source source, boolean operand) {
    super(uses(source).stream().map(use -> path(source, use)).toList(), texts(source));
    var text = new StringBuilder(source.text());
    List<MatchResult> uses = uses(source);
    for (int i = uses.size() - 1; i >= 0; i--) {
      text.replace(uses.get(i).start(), uses.get(i).end(), VARIABLE + i);
    }
    script = new Jexl(operand ? "!!(" + text + "\n)" : text.toString());
    asksIfPresent = ASKS_IF_PRESENT.matcher(source.code()).find();
    comparesText = source.code().contains("'");
  }

  private static List<MatchResult> uses(Source source) {
    return PATH.matcher(source.code())
        .results()
        .filter(use -> RecordKeys.has(use.group(1)))
        .toList();
  }

  private static KeyPath path(Source source, MatchResult use) {
    return KeyPath.of(
        source.part(use.start(), use.end()),
        use.group().equals(source.code())
            || BEFORE_A_WHOLE.matcher(source.code().substring(0, use.start())).find()
            || AFTER_A_WHOLE.matcher(source.code().substring(use.end())).lookingAt());
  }

  private static List<String> texts(Source source) {
    if (uses(source).size() != 1 || !EQUALITY.matcher(source.code()).matches()) {
      return List.of();
    }
    MatchResult path = uses(source).get(0);
    return Pattern.compile(Jexl.QUOTED)
        .matcher(source.text().substring(0, path.start()) + source.text().substring(path.end()))
        .results()
        .map(text -> StringParser.buildString(text.group(), true))
        .toList();
  }

  @Override
  boolean accepts(@Nullable Object[] values) {
    for (int i = 0; i < values.length && !asksIfPresent; i++) {
      if (values[i] == null && !paths.get(i).steps().isEmpty()) {
        return false;
      }
    }
    return script.holds(name -> {
      if (!name.startsWith(VARIABLE)) {
        return null;
      }
      Object value = values[Integer.parseInt(name.substring(VARIABLE.length()))];
      return comparesText ? value : Named.deeplyPlain(value);
    });
  }
}
