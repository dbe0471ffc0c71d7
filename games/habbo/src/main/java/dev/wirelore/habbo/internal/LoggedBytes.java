package dev.wirelore.habbo.internal;

import dev.wirelore.core.io.Bytes;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The bytes of a line in bracket notation. G-Earth prints ISO-8859-1 and escapes every bracket. Tanji
 * prints Windows-1252 and escapes only the bytes up to 13. A Flash packet's length shows which is meant.
 */
final class LoggedBytes {
  static final Pattern TANJI_ESCAPE = Pattern.compile("\\[(\\d|1[0-3])]");
  private static final Charset WINDOWS = Charset.forName("windows-1252");

  private LoggedBytes() {}

  static boolean isFlash(String shown) {
    return shown.startsWith("[0]") || shown.startsWith("\0");
  }

  /** The first reading whose lengths add up, or else the likeliest. */
  static byte[] flash(String shown, Charset wide) {
    var readings = new ArrayList<byte[]>();
    for (Pattern escape : List.of(Escapes.BRACKETS, TANJI_ESCAPE)) {
      String text = Escapes.numbered(escape, shown);
      byte[] usual = Escapes.bytes(fromWindows(text), wide);
      if (framesEnd(usual) == usual.length) {
        return usual;
      }
      // A file in a one-byte set passes for UTF-8 if the packet's own text is UTF-8.
      readings.addAll(List.of(usual, Escapes.bytes(text, wide), text.getBytes(wide)));
    }
    for (byte[] bytes : readings) {
      if (framesEnd(bytes) == bytes.length) {
        return bytes;
      }
    }
    for (byte[] bytes : readings) {
      int end = framesEnd(bytes);
      if (end > 0 && isBlank(bytes, end)) {
        return Arrays.copyOf(bytes, end);
      }
    }
    return readings.get(0);
  }

  /** Blanks beyond the stated length were added by an editor. */
  private static boolean isBlank(byte[] bytes, int from) {
    int at = from;
    while (at < bytes.length && (bytes[at] == ' ' || bytes[at] == '\t')) {
      at++;
    }
    return at == bytes.length;
  }

  /** Turns a character such as € into the byte that Windows-1252 has for it. */
  private static String fromWindows(String text) {
    var encoder = WINDOWS.newEncoder();
    char[] characters = text.toCharArray();
    for (int i = 0; i < characters.length; i++) {
      if (characters[i] > 0xFF && encoder.canEncode(characters[i])) {
        characters[i] = (char) (String.valueOf(characters[i]).getBytes(WINDOWS)[0] & 0xFF);
      }
    }
    return new String(characters);
  }

  /** Where the last whole Flash packet ends. */
  static int framesEnd(byte[] bytes) {
    int at = 0;
    while (bytes.length - at >= FlashFraming.HEADER) {
      int length = Bytes.i32be(bytes, at);
      if (length < ShockwaveFraming.ID || length > bytes.length - at - Integer.BYTES) {
        break;
      }
      at += Integer.BYTES + length;
    }
    return at;
  }
}
