package dev.wirelore.capture.internal.input;

import dev.wirelore.core.io.Bytes;
import java.io.ByteArrayOutputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One line of a hex dump, without its comment marks, offset and text column.
 *
 * @param bytes those before any mistake
 * @param offset the offset column's digits, or null
 * @param mistake what is wrong with the line, or null
 * @param after the bytes after the mistake
 * @param decimal whether plain numbers were read as decimal
 * @param missingText how many characters a raw text column lacks, because a line break stood in it
 */
record HexRow(
    byte[] bytes,
    @Nullable String offset,
    @Nullable String mistake,
    byte[] after,
    boolean decimal,
    int missingText) {
  private static final byte[] NONE = new byte[0];

  /** A date with its time, or a time in brackets, whose digits would pass for bytes. */
  private static final String TIME =
      "\\[?(?:19|20)\\d\\d-\\d\\d-\\d\\d[ T]\\d\\d:\\d\\d[\\d:.,]*+Z?]?|\\[\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d++)?]";

  private static final Pattern LEAD = Pattern.compile(
      "[\\s\\u00A0]*+(?:/\\*++|//++|\\*(?!/)|#|>)?[\\s\\u00A0]*+(?:" + TIME + "\\s*+)?");
  private static final Pattern LABEL = Pattern.compile(
      "(?:[^{;]{0,200}=\\s*)?(?:new\\s+\\w+\\s*\\[\\w*]\\s*)?(?=\\{)|(?=[A-Fa-f]*+[G-Zg-z_])[\\w .\\[\\]]{1,40}[:=]\\s+");
  private static final Pattern OFFSET = Pattern.compile(
      "(?:\\[(\\p{XDigit}{3,8})]\\s+|(?:0x)?(\\p{XDigit}{3,8})h?:\\s+|(\\p{XDigit}{4}|\\p{XDigit}{6,8})(?:\\s{2,}|\\t|(?<=000\\p{XDigit}{0,4}0) )(?=\\p{XDigit}{2}(?:\\s|$)))");
  private static final Pattern COLUMN =
      Pattern.compile("\\G([ -]*)((?:\\p{XDigit}{2})++)(?![^\\s|-])");
  private static final Pattern WORD = Pattern.compile("[^\\s\\u00A0,:\\-\\[\\]{}()\"'\\\\]++");
  private static final Pattern PAIRS = Pattern.compile("(?:\\b\\p{XDigit}{2}[ ,-]){4}");
  private static final Pattern TEXT_COLUMN = Pattern.compile("(?<=\\p{XDigit})(?: {3}|\\t)");

  boolean clean() {
    return bytes.length > 0 && mistake == null;
  }

  boolean isProse() {
    return bytes.length == 0 && mistake == null;
  }

  /** {@code decimalBefore} says how the row above was read, which settles one like "16 39 20". */
  static HexRow parse(String line, boolean decimalBefore) {
    Matcher lead = LEAD.matcher(line);
    int from = lead.lookingAt() ? lead.end() : 0;
    Matcher offset = OFFSET.matcher(line).region(from, line.length()).useTransparentBounds(true);
    if (offset.lookingAt()) {
      String digits = offset.group(offset.group(1) != null ? 1 : offset.group(2) != null ? 2 : 3);
      HexRow row = columns(line, offset.end(), digits);
      if (!row.isProse()) {
        return row;
      }
    }
    Matcher label = LABEL.matcher(line).region(from, line.length());
    from = label.lookingAt() ? label.end() : from;
    int to = line.length();
    for (String stop : List.of(";", "*/", "//", "|")) {
      to = line.indexOf(stop, from) < 0 ? to : Math.min(to, line.indexOf(stop, from));
    }
    HexRow row = words(line, from, to, decimalBefore);
    Matcher gap = TEXT_COLUMN.matcher(line).region(from, to);
    if (!row.clean()
        && gap.find()
        && words(line, from, gap.start(), decimalBefore).bytes.length
            >= line.substring(gap.end(), to).strip().length()) {
      row = words(line, from, gap.start(), decimalBefore);
    }
    boolean broken = line.startsWith(";", to)
        && (Bytes.indexOf(row.bytes, 0, row.bytes.length, '\n') >= 0
            || Bytes.indexOf(row.bytes, 0, row.bytes.length, '\r') >= 0);
    return new HexRow(
        row.bytes,
        null,
        row.mistake,
        row.after,
        row.decimal,
        broken ? Math.max(0, row.bytes.length - (line.length() - to - 1)) : 0);
  }

  /** The cells after an offset. Its text column can look like hex, so the gaps decide where they end. */
  private static HexRow columns(String line, int from, String offset) {
    var bytes = new ByteArrayOutputStream();
    Matcher cell = COLUMN.matcher(line).region(from, line.length());
    while (cell.find()) {
      int gap = cell.group(1).length();
      boolean middleGap = gap == 2 && bytes.size() == 8 && cell.group(2).length() == 2
          || cell.group(1).equals(" - ");
      if (gap > 1 && !middleGap || bytes.size() == 16 && line.length() - cell.start() <= 19) {
        break;
      }
      bytes.writeBytes(HexFormat.of().parseHex(cell.group(2)));
    }
    return new HexRow(bytes.toByteArray(), offset, null, NONE, false, 0);
  }

  private static HexRow words(String line, int from, int to, boolean decimalBefore) {
    int count = 0;
    int wrong = 0;
    boolean allDecimal = true;
    boolean unlikePairs = decimalBefore;
    for (Matcher word = WORD.matcher(line).region(from, to); word.find(); count++) {
      String digits = digits(word.group());
      boolean prefixed = digits.length() < word.group().length();
      wrong += digits.chars().allMatch(HexFormat::isHexDigit) ? 0 : 1;
      allDecimal &= prefixed || isDecimalByte(digits);
      unlikePairs |= prefixed || digits.length() != 2;
    }
    if (wrong > 0
        && (wrong * 4 > count || count < 4)
        && !PAIRS.matcher(line).find()
        && !(count == 1 && line.substring(from, to).matches("\\p{XDigit}{8,}+\\S*\\s*"))) {
      return new HexRow(NONE, null, null, NONE, false, 0);
    }
    return convert(line, from, to, allDecimal && unlikePairs && (count > 1 || decimalBefore));
  }

  private static HexRow convert(String line, int from, int to, boolean decimal) {
    var before = new ByteArrayOutputStream();
    var after = new ByteArrayOutputStream();
    String mistake = null;
    for (Matcher word = WORD.matcher(line).region(from, to); word.find(); ) {
      var out = mistake == null ? before : after;
      String digits = digits(word.group());
      boolean prefixed = digits.length() < word.group().length();
      if (decimal && !prefixed) {
        out.write(Integer.parseInt(digits));
        continue;
      }
      digits = prefixed && digits.length() == 1 ? "0" + digits : digits;
      int valid = (int) digits.chars().takeWhile(HexFormat::isHexDigit).count();
      out.writeBytes(HexFormat.of().parseHex(digits, 0, valid & ~1));
      if (mistake == null && (valid < digits.length() || valid % 2 == 1)) {
        String shown = digits.length() > 12
            ? "…" + digits.substring(Math.max(0, valid - 8), Math.min(digits.length(), valid + 1))
            : digits;
        mistake = "'" + shown + "' at column " + (word.start() + 1)
            + (valid < digits.length() ? " is not hex" : " has an odd number of hex digits");
      }
    }
    return new HexRow(before.toByteArray(), null, mistake, after.toByteArray(), decimal, 0);
  }

  private static String digits(String word) {
    int prefix = word.startsWith("0x") || word.startsWith("0X")
        ? 2
        : word.startsWith("x") || word.startsWith("$") ? 1 : 0;
    return word.length() > prefix ? word.substring(prefix) : word;
  }

  /** Nobody writes a decimal byte with a leading zero, so "00" shows hex. */
  private static boolean isDecimalByte(String word) {
    return word.length() <= 3
        && word.chars().allMatch(c -> c >= '0' && c <= '9')
        && (word.length() == 1 || word.charAt(0) != '0')
        && Integer.parseInt(word) <= 255;
  }
}
