package dev.wirelore.core.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.core.internal.check.LateCodec;
import dev.wirelore.core.layout.Type;
import org.jspecify.annotations.Nullable;

/** Signs that bytes were taken for text wrongly, or for text in the wrong character set. */
public final class Texts {
  private Texts() {}

  /** The most bytes of a text that a condition can compare. With its length they fit the 53 bits of a Lua number. */
  public static final int COMPARED_BYTES = 6;

  /** A short text as one number, so that an expression can compare it; -1 for a longer one. */
  public static long key(byte[] bytes, int from, int to) {
    long key = (long) to - from;
    for (int i = from; i < to && to - from <= COMPARED_BYTES; i++) {
      key = key << 8 | bytes[i] & 0xFF;
    }
    return to - from > COMPARED_BYTES ? -1 : key;
  }

  /** Whether it holds a control character other than a tab or line end or, if it should be a number, anything else. */
  public static boolean isOdd(String text, boolean digits) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (digits
          ? (c < '0' || c > '9') && (c != '-' || i > 0)
          : c < ' ' && c != '\t' && c != '\n' && c != '\r') {
        return true;
      }
    }
    return false;
  }

  public static boolean isAscii(byte[] bytes, int from, int to) {
    int all = 0;
    for (int i = from; i < to; i++) {
      all |= bytes[i];
    }
    return all >= 0;
  }

  /** What is wrong with the character set, as the end of a sentence, or null. */
  static @Nullable String garbled(Type.Text type, byte[] bytes, int from, int to) {
    // A game's own code has escapes, and no rule for which bytes are valid.
    if (isAscii(bytes, from, to)
        || type.codec() instanceof LateCodec
        || type.codec() instanceof Notation) {
      return null;
    }
    if (type.codec().decode(bytes, from, to).indexOf('\uFFFD') >= 0) {
      return "is not valid " + type.charset();
    }
    return type.charset().equals("ISO-8859-1")
            && new String(bytes, from, to - from, UTF_8).indexOf('\uFFFD') < 0
        ? "looks like UTF-8, but was read as ISO-8859-1"
        : null;
  }
}
