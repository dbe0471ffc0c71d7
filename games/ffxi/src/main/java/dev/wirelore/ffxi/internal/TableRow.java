package dev.wirelore.ffxi.internal;

import dev.wirelore.core.internal.text.HexDigits;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the rows of PacketViewer's tables, one after another. */
final class TableRow {
  static final int CELLS = 16;
  static final int DAMAGED = -1;

  private static final Pattern ROW = Pattern.compile(
      "\\s*(\\p{XDigit}{1,3})\\s+\\|((?:\\s+(?:\\p{XDigit}{2}|--)(?=\\s|$)){1,16})(.*)",
      Pattern.DOTALL);
  private static final Pattern ROW_START = Pattern.compile("\\s*\\p{XDigit}{1,3}\\s+\\|\\s");

  /** The number that the row gives itself, or {@link #DAMAGED}. */
  int index;

  final byte[] bytes = new byte[CELLS];
  int length;

  /** False if the line does not even start as a row does. */
  boolean read(String line) {
    int at = 0;
    while (at < line.length() && line.charAt(at) == ' ') {
      at++;
    }
    if (at == line.length() || line.charAt(at) > ' ' && HexDigits.digit(line.charAt(at)) < 0) {
      return false;
    }
    return readUsual(line, at) || readAny(line);
  }

  /** The fast path, for sixteen cells with single spaces. False for all else. */
  private boolean readUsual(String line, int first) {
    int at = first;
    index = 0;
    while (at < line.length() && at < first + 3 && HexDigits.digit(line.charAt(at)) >= 0) {
      index = index << 4 | HexDigits.digit(line.charAt(at++));
    }
    if (at == first || line.length() < at + 3 + 3 * CELLS || !line.startsWith(" | ", at)) {
      return false;
    }
    int count = 0;
    for (int cell = at + 3; cell < at + 3 + 3 * CELLS; cell += 3) {
      int value = HexDigits.pair(line, cell);
      if (line.charAt(cell + 2) != ' ') {
        return false;
      }
      if (value >= 0) {
        bytes[count++] = (byte) value;
      } else if (line.charAt(cell) != '-' || line.charAt(cell + 1) != '-') {
        return false;
      }
    }
    length = count;
    return true;
  }

  boolean readAny(String line) {
    if (!ROW_START.matcher(line).lookingAt()) {
      return false;
    }
    Matcher row = ROW.matcher(line);
    index = row.matches() ? Integer.parseInt(row.group(1), 16) : DAMAGED;
    String digits = index == DAMAGED ? "" : row.group(2).replace("--", "").replaceAll("\\s", "");
    length = digits.length() / 2;
    System.arraycopy(HexFormat.of().parseHex(digits), 0, bytes, 0, length);
    return true;
  }
}
