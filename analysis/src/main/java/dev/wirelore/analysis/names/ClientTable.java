package dev.wirelore.analysis.names;

import java.util.Iterator;
import java.util.regex.Pattern;

/** Reads a game client's plain {@code itemtype}: an id, a name and more, with spaces or {@code @@} between. */
final class ClientTable {
  private static final Pattern ROW = Pattern.compile("\\s*\\d+(@@| +[^\\s,;]\\S* +-?\\d+( |$))");
  private static final Pattern COUNT = Pattern.compile("(?i)(Amount *= *)?\\d+");
  private static final Pattern SPACES = Pattern.compile("\\s+");
  private static final Pattern MARKS = Pattern.compile("@@");

  private ClientTable() {}

  static boolean recognises(String text) {
    return text.lines()
        .filter(line -> !isFiller(line.strip()))
        .limit(1)
        .anyMatch(line -> ROW.matcher(line).lookingAt());
  }

  private static boolean isFiller(String line) {
    return line.isEmpty() || line.startsWith("//") || COUNT.matcher(line).matches();
  }

  static void read(String text, Rows rows) {
    Pattern separator = null;
    long number = 0;
    for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
      String line = lines.next().strip();
      number++;
      if (isFiller(line)) {
        continue;
      }
      if (separator == null) {
        separator = line.contains("@@") ? MARKS : SPACES;
      }
      String[] cells = separator.split(line, 4);
      if (cells.length < 3) {
        throw rows.mistake(number, "expected an id, a name and further columns");
      }
      // Copies that are passed around have names that an editor has destroyed.
      if (cells[1].indexOf('\uFFFD') >= 0) {
        rows.skip(number, "whose name is neither GBK nor UTF-8");
        continue;
      }
      if (separator.equals(SPACES) && !Rows.isId(cells[2])) {
        throw rows.mistake(number, "expected a number after the name, which cannot hold a space");
      }
      // These files write a space as ~.
      rows.add(number, cells[0].strip(), cells[1].replace('~', ' ').strip());
    }
  }
}
