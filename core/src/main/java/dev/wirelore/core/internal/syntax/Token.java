package dev.wirelore.core.internal.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wirelore.core.WireException;
import dev.wirelore.core.WireSource;
import java.util.Locale;

/**
 * One word of a {@code .wire} file.
 *
 * @param text for a string, its contents with escapes resolved
 * @param firstOnLine whether a line break comes before it
 * @param doc the {@code ///} comment above it
 */
public record Token(
    Kind kind,
    String text,
    WireSource source,
    int start,
    int end,
    boolean firstOnLine,
    String doc) {
  /** The sorts of token. */
  public enum Kind {
    NAME,
    NUMBER,
    STRING,
    SYMBOL,
    END
  }

  public boolean is(String word) {
    return kind != Kind.STRING && text.equals(word);
  }

  public WireException error(String problem, String advice) {
    return new WireException(source, start, end - start, problem, advice);
  }

  /** The value of a number token. Those above {@code Long.MAX_VALUE} come out negative. */
  public long number() {
    String digits = text.replace("_", "").toLowerCase(Locale.ROOT);
    int radix = digits.startsWith("0x") ? 16 : digits.startsWith("0b") ? 2 : 10;
    try {
      return Long.parseUnsignedLong(radix == 10 ? digits : digits.substring(2), radix);
    } catch (NumberFormatException e) {
      throw error(
          "'" + text + "' is not a whole number of up to 64 bits",
          "write it like 42, 0x2A or 0b101010");
    }
  }

  /** The value of a number token, which must lie in a range. */
  public int number(int min, int max) {
    long value = number();
    if (value < min || value > max) {
      throw error(text + " is out of range", "use " + min + " to " + max);
    }
    return (int) value;
  }

  /** The bytes of a string token: each character is one byte. */
  public byte[] bytes() {
    if (text.chars().anyMatch(c -> c > 0xFF)) {
      throw error("each character here stands for one byte", "write other bytes as \\xNN");
    }
    return text.getBytes(ISO_8859_1);
  }
}
