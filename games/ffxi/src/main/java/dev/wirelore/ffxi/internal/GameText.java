package dev.wirelore.ffxi.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wirelore.core.internal.bundle.Resources;
import dev.wirelore.core.internal.text.Ascii;
import dev.wirelore.core.internal.text.LuaText;
import dev.wirelore.core.internal.text.Phrased;
import dev.wirelore.core.io.TextCodec;
import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Shift-JIS with the game's additions, which are shown in brackets that Shift-JIS lacks: {@code
 * ⟨phrase 0202010B⟩}, {@code ⟨fire⟩}. A phrase's wording is in the client's files, not on the wire.
 * Bytes that stand for no character are kept as {@code ⟨bytes 85A3⟩}.
 */
final class GameText implements TextCodec, LuaText, Phrased {
  private static final char INVALID = '\uFFFD';
  private static final int PHRASE = 0xFD;
  private static final int PHRASE_LENGTH = 6;
  private static final int SYMBOL = 0xEF;
  private static final int FIRST_SYMBOL = 0x1F;
  private static final List<String> SYMBOLS = List.of(
      "⟨fire⟩",
      "⟨ice⟩",
      "⟨wind⟩",
      "⟨earth⟩",
      "⟨lightning⟩",
      "⟨water⟩",
      "⟨light⟩",
      "⟨dark⟩",
      "⟦",
      "⟧");
  private static final Pattern ADDITION = Pattern.compile(
      "⟨(?:phrase|item|keyItem) (\\p{XDigit}{8})⟩|⟨bytes ((?:\\p{XDigit}{2}){1,2})⟩|"
          + String.join("|", SYMBOLS));
  private static final String BASIS = "windows-31j";
  private static final TextCodec SHIFT_JIS = TextCodec.of(Charset.forName(BASIS));
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private static boolean isPhrase(byte[] bytes, int at, int to) {
    return at + PHRASE_LENGTH <= to
        && bytes[at] == (byte) PHRASE
        && bytes[at + PHRASE_LENGTH - 1] == (byte) PHRASE;
  }

  /** A phrase may hold zero bytes, which do not end the text. */
  @Override
  public int end(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && bytes[at] != 0) {
      at += isPhrase(bytes, at, to) ? PHRASE_LENGTH : 1;
    }
    return at;
  }

  @Override
  public boolean keepsAscii() {
    return true;
  }

  @Override
  public String decode(byte[] bytes, int from, int to) {
    if (Ascii.isPlain(bytes, from, to)) {
      return new String(bytes, from, to - from, ISO_8859_1);
    }
    var text = new StringBuilder();
    int plain = from;
    for (int at = from; at < to; ) {
      int first = bytes[at] & 0xFF;
      int second = at + 1 < to ? bytes[at + 1] & 0xFF : 0;
      boolean symbol =
          first == SYMBOL && second >= FIRST_SYMBOL && second < FIRST_SYMBOL + SYMBOLS.size();
      if (symbol || isPhrase(bytes, at, to)) {
        String kind = second == 0x07 ? "item" : second == 0x13 ? "keyItem" : "phrase";
        text.append(characters(bytes, plain, at))
            .append(
                symbol
                    ? SYMBOLS.get(second - FIRST_SYMBOL)
                    : "⟨" + kind + " " + HEX.formatHex(bytes, at + 1, at + 5) + "⟩");
        at += symbol ? 2 : PHRASE_LENGTH;
        plain = at;
      } else {
        at += width(bytes, at, to);
      }
    }
    return text.append(characters(bytes, plain, to)).toString();
  }

  private static int width(byte[] bytes, int at, int to) {
    int first = bytes[at] & 0xFF;
    int second = at + 1 < to ? bytes[at + 1] & 0xFF : 0;
    boolean lead = first > 0x80 && first < 0xA0 || first >= 0xE0 && first < PHRASE;
    return lead && second >= 0x40 && second < PHRASE ? 2 : 1;
  }

  /** The game's font fills rows that Shift-JIS leaves empty, and Java's decoder splits such a pair. */
  private static String characters(byte[] bytes, int from, int to) {
    String whole = SHIFT_JIS.decode(bytes, from, to);
    if (whole.indexOf(INVALID) < 0) {
      return whole;
    }
    var text = new StringBuilder();
    for (int at = from, next; at < to; at = next) {
      next = at + width(bytes, at, to);
      String one = SHIFT_JIS.decode(bytes, at, next);
      text.append(
          one.indexOf(INVALID) < 0 ? one : "⟨bytes " + HEX.formatHex(bytes, at, next) + "⟩");
    }
    return text.toString();
  }

  /** The wording stands in the brackets that the game draws around it. */
  @Override
  public @Nullable String worded(String text, Words words) {
    if (text.indexOf('⟨') < 0) {
      return null;
    }
    String worded = ADDITION.matcher(text).replaceAll(addition -> {
      String code = addition.group(1);
      String wording = code == null ? null : wording(HexFormat.fromHexDigits(code), words);
      return Matcher.quoteReplacement(wording == null ? addition.group() : "⟦" + wording + "⟧");
    });
    return worded.equals(text) ? null : worded;
  }

  /**
   * A code is a type, a language and a big-endian id. A zero byte of an item's id is sent as FF,
   * and the type says which one it was.
   */
  private static @Nullable String wording(int code, Words words) {
    return switch (code >>> 24) {
      case 0x02 -> words.of(TABLE, code & 0xFFFF);
      case 0x07 -> words.of("items", code & 0xFFFF);
      case 0x09 -> words.of("items", code & 0x00FF);
      case 0x0A -> words.of("items", code & 0xFF00);
      case 0x13 -> words.of("keyItems", code & 0xFFFF);
      case 0x15 -> words.of("keyItems", code & 0x00FF);
      case 0x16 -> words.of("keyItems", code & 0xFF00);
      default -> null;
    };
  }

  @Override
  public String lua() {
    return Resources.text(GameText.class.getResourceAsStream("game-text.lua"));
  }

  @Override
  public String basis() {
    return BASIS;
  }

  @Override
  public byte[] encode(String text) {
    if (text.indexOf('⟨') < 0 && text.indexOf('⟦') < 0 && text.indexOf('⟧') < 0) {
      return SHIFT_JIS.encode(text);
    }
    var out = new ByteArrayOutputStream();
    Matcher addition = ADDITION.matcher(text);
    int plain = 0;
    while (addition.find()) {
      out.writeBytes(SHIFT_JIS.encode(text.substring(plain, addition.start())));
      if (addition.group(1) != null) {
        out.writeBytes(HEX.parseHex("FD" + addition.group(1) + "FD"));
      } else if (addition.group(2) != null) {
        out.writeBytes(HEX.parseHex(addition.group(2)));
      } else {
        out.write(SYMBOL);
        out.write(FIRST_SYMBOL + SYMBOLS.indexOf(addition.group()));
      }
      plain = addition.end();
    }
    out.writeBytes(SHIFT_JIS.encode(text.substring(plain)));
    return out.toByteArray();
  }
}
