package dev.wirelore.capture.internal.filter;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Part of a filter as it was typed.
 *
 * @param code as long as {@code text}, with literals and comments blanked so that nothing in them passes for an operator
 */
record Source(String text, String code) {
  private static final Pattern OPAQUE = Pattern.compile(
      "(" + Jexl.QUOTED + "|`[^`]*+`|~/(?:[^/\\\\]++|\\\\.)*+/)|(?s:/\\*.*?\\*/)|(?://|##).*+");

  static Source of(String text) {
    String code = OPAQUE
        .matcher(text)
        .replaceAll(
            found -> (found.group(1) == null ? " " : "'").repeat(found.group().length()));
    return new Source(text, code).part(0, text.length());
  }

  /** Without the blanks around it. */
  Source part(int from, int to) {
    String piece = code.substring(from, to);
    int start = to - piece.stripLeading().length();
    int end = start + piece.strip().length();
    return new Source(text.substring(start, end), code.substring(start, end));
  }

  String text(MatchResult inCode, int group) {
    return text.substring(inCode.start(group), inCode.end(group));
  }

  /** The parts between those matches of an operator that no bracket encloses. */
  List<Source> split(Pattern operator) {
    var parts = new ArrayList<Source>();
    int start = 0;
    for (MatchResult match : operator.matcher(code).results().toList()) {
      if (depth(match.start()) == 0) {
        parts.add(part(start, match.start()));
        start = match.end();
      }
    }
    parts.add(part(start, code.length()));
    return parts;
  }

  /** Whether one pair of round brackets encloses all the rest. */
  boolean isBracketed() {
    int depth = 0;
    for (int i = 0; i < code.length() && code.startsWith("("); i++) {
      depth += nesting(code.charAt(i));
      if (depth == 0) {
        return i == code.length() - 1 && code.endsWith(")");
      }
    }
    return false;
  }

  /** How far square and curly brackets lie inside one another. */
  int listDepth() {
    int deepest = 0;
    int depth = 0;
    for (char sign : code.replaceAll("[()]", "").toCharArray()) {
      depth = Math.max(0, depth + nesting(sign));
      deepest = Math.max(deepest, depth);
    }
    return deepest;
  }

  private int depth(int at) {
    int depth = 0;
    for (int i = 0; i < at; i++) {
      depth += nesting(code.charAt(i));
    }
    return depth;
  }

  private static int nesting(char sign) {
    return "([{".indexOf(sign) >= 0 ? 1 : ")]}".indexOf(sign) >= 0 ? -1 : 0;
  }
}
