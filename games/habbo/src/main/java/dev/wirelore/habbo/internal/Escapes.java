package dev.wirelore.habbo.internal;

import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The ways in which people write Habbo's control bytes in text. */
final class Escapes {
  static final Pattern BRACKETS = Pattern.compile("\\[(\\d{1,3})]");
  static final Pattern BRACES = Pattern.compile("\\{(\\d|[12]\\d|3[01]|127)}");
  private static final Pattern CHR = Pattern.compile(
      "(?:\\s*[&+]\\s*)?(?:(?:Convert\\.ToChar|sysChar|chr|char)\\s?\\((\\d{1,3})\\)|\\(char\\)\\s?(\\d{1,3})|(?:chr|char)(1[03]|\\d))(?:\\s*[&+]\\s*)?",
      Pattern.CASE_INSENSITIVE);
  private static final Pattern CHR_IN_USE = Pattern.compile(
      "(?:Convert\\.ToChar|sysChar|chr|char)\\s?\\(\\d{1,3}\\)|\\(char\\)\\s?\\d|(?:chr|char)[12]",
      Pattern.CASE_INSENSITIVE);
  private static final Pattern SOURCE = Pattern.compile(
      "\\\\(?:u\\{(\\p{XDigit}{1,4})}|u(\\p{XDigit}{4})|x(\\p{XDigit}{2})|([rnt\"\\\\]))");
  private static final Pattern SOURCE_IN_USE =
      Pattern.compile("\\\\(?:u\\{\\p{XDigit}+}|u00\\p{XDigit}{2}|x[017]\\p{XDigit})");
  private static final Pattern JOINT = Pattern.compile("\"\\s*[&+]\\s*\"");

  private Escapes() {}

  /** G-Earth's form, which can be read back without doubt. */
  static String brackets(byte[] bytes) {
    var text = new StringBuilder();
    for (byte each : bytes) {
      int value = each & 0xFF;
      text.append(
          value < 32 || value > 126 && value <= 160 || "[]{}".indexOf(value) >= 0
              ? "[" + value + "]"
              : Character.toString(value));
    }
    return text.toString();
  }

  /** Whether a line holds an escape for one of the two bytes that end strings and messages. */
  static boolean appearIn(String line) {
    return Stream.of("[0]", "[1]", "[2]", "{1}", "{2}").anyMatch(line::contains)
        || CHR_IN_USE.matcher(line).find()
        || SOURCE_IN_USE.matcher(line).find();
  }

  /** Reads a paste in whichever notation it uses. One paste uses one, so text that looks like another stays text. */
  static byte[] any(String text, Charset wide) {
    int brackets = lastMatch(BRACKETS, text);
    int braces = lastMatch(BRACES, text);
    int chr = lastMatch(CHR_IN_USE, text);
    int source = lastMatch(SOURCE_IN_USE, text);
    // Messages end in escapes, so the last one shows the notation.
    int latest = Math.max(Math.max(brackets, braces), Math.max(chr, source));
    if (latest >= 0 && latest == chr) {
      return bytes(chr(text), wide);
    }
    if (latest >= 0 && latest == source) {
      return bytes(source(unquote(text)), wide);
    }
    return bytes(
        numbered(latest >= 0 && latest == braces ? BRACES : BRACKETS, unquote(text)), wide);
  }

  private static int lastMatch(Pattern pattern, String text) {
    int last = -1;
    for (Matcher match = pattern.matcher(text); match.find(); ) {
      last = match.start();
    }
    return last;
  }

  /** Replaces each escape whose first group is a byte's number. */
  static String numbered(Pattern escape, String text) {
    return escape
        .matcher(text)
        .replaceAll(match -> Matcher.quoteReplacement(
            Integer.parseInt(match.group(1)) > 255
                ? match.group()
                : Character.toString(Integer.parseInt(match.group(1)))));
  }

  private static String chr(String text) {
    var plain = new StringBuilder();
    Matcher call = CHR.matcher(text.stripTrailing().replaceAll(";$", ""));
    int from = 0;
    while (call.find()) {
      plain.append(unquote(text.substring(from, call.start())));
      plain.append((char)
          Integer.parseInt(call.group(call.group(1) != null ? 1 : call.group(2) != null ? 2 : 3)));
      from = call.end();
    }
    return plain.append(unquote(text.substring(from, call.regionEnd()))).toString();
  }

  private static String unquote(String text) {
    String bare = text.strip().replaceAll("(?<=\");$", "");
    return bare.length() >= 2 && bare.startsWith("\"") && bare.endsWith("\"")
        ? JOINT.matcher(bare.substring(1, bare.length() - 1)).replaceAll("")
        : text;
  }

  private static String source(String text) {
    return SOURCE.matcher(text).replaceAll(match -> {
      String digits = Stream.of(match.group(1), match.group(2), match.group(3))
          .filter(Objects::nonNull)
          .findAny()
          .orElse(null);
      return Matcher.quoteReplacement(
          digits != null
              ? Character.toString(Integer.parseInt(digits, 16))
              : ("\\" + match.group(4)).translateEscapes());
    });
  }

  /** Each character is its ISO-8859-1 byte. One that has no such byte is written in the wide character set. */
  static byte[] bytes(String text, Charset wide) {
    var out = new ByteArrayOutputStream();
    text.codePoints().forEach(character -> {
      if (character <= 0xFF) {
        out.write(character);
      } else {
        out.writeBytes(Character.toString(character).getBytes(wide));
      }
    });
    return out.toByteArray();
  }
}
