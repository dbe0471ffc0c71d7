package dev.wirelore.cli;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;

/**
 * The arguments of {@code wirelore.cmd}. It hands them over in the environment, because java.exe turns
 * each character of its command line that the system's code page lacks into a look-alike or a '?'.
 */
final class WindowsArguments {
  static final String VARIABLE = "WIRELORE_ARGUMENTS";

  private WindowsArguments() {}

  /** Splits by the rules of Microsoft's C runtime, and expands wildcards that are not in quotes. */
  static String[] split(String line) {
    List<String> arguments = new ArrayList<>();
    int at = 0;
    while (at < line.length()) {
      at = isBlank(line.charAt(at)) ? at + 1 : readArgument(line, at, arguments);
    }
    return arguments.toArray(new String[0]);
  }

  private static int readArgument(String line, int start, List<String> arguments) {
    var text = new StringBuilder();
    boolean quoted = false;
    boolean wild = false;
    int backslashes = 0;
    int at = start;
    for (; at < line.length() && (quoted || !isBlank(line.charAt(at))); at++) {
      char c = line.charAt(at);
      if (c == '"') {
        // Backslashes escape only before a quote, where each pair stands for one.
        text.setLength(text.length() - (backslashes + 1) / 2);
        if (backslashes % 2 == 1) {
          text.append(c);
        } else if (quoted && line.startsWith("\"\"", at)) {
          text.append(line.charAt(++at));
        } else {
          quoted = !quoted;
        }
      } else {
        text.append(c);
        wild |= !quoted && (c == '*' || c == '?');
      }
      backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    List<String> files = wild ? matches(text.toString()) : List.of();
    arguments.addAll(files.isEmpty() ? List.of(text.toString()) : files);
    return at;
  }

  private static List<String> matches(String pattern) {
    int nameStart = FilenameUtils.indexOfLastSeparator(pattern) + 1;
    String folder = pattern.substring(0, nameStart);
    String[] names = new File(folder.isEmpty() ? "." : folder).list();
    if (names == null) {
      return List.of();
    }
    return Arrays.stream(names)
        .filter(name ->
            FilenameUtils.wildcardMatch(name, pattern.substring(nameStart), IOCase.INSENSITIVE))
        .sorted(String.CASE_INSENSITIVE_ORDER)
        .map(name -> folder + name)
        .toList();
  }

  private static boolean isBlank(char c) {
    return c == ' ' || c == '\t';
  }
}
