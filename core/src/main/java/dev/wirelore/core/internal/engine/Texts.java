package dev.wirelore.core.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.core.internal.check.LateCodec;
import dev.wirelore.core.layout.Type;
import org.jspecify.annotations.Nullable;

/** Signs that bytes were taken for text wrongly, or for text in the wrong character set. */
public final class Texts {
  private Texts() {}

  /** Tabs and line ends do not count. */
  public static boolean holdsControl(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' && c != '\t' && c != '\n' && c != '\r') {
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
    if (isAscii(bytes, from, to) || type.codec() instanceof LateCodec) {
      return null;
    }
    if (type.codec().decode(bytes, from, to).indexOf('\uFFFD') >= 0) {
      return "is not valid " + type.charset();
    }
    return type.charset().equals("ISO-8859-1") && new String(bytes, from, to - from, UTF_8).indexOf('\uFFFD') < 0
        ? "looks like UTF-8, but was read as ISO-8859-1"
        : null;
  }
}
