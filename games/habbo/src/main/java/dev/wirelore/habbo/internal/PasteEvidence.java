package dev.wirelore.habbo.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.core.Definitions;
import dev.wirelore.core.io.B64;
import java.util.List;
import java.util.regex.Pattern;

/** Tells pasted packets from prose. Any two letters are a valid header, and a footnote looks like an escape. */
final class PasteEvidence {
  private static final Pattern WORD =
      Pattern.compile("@?\\p{L}[\\p{Ll}']*+(?![\\p{Lu}\\d])|\\p{Lu}{3,}+[:,]? ");
  private static final Pattern FOOTNOTE = Pattern.compile("[ .,][\\x00-\\x09]|\\x01[ .,:;)]");
  private static final Pattern TAIL = Pattern.compile("[\\r\\d@-\\x7F]*+");
  private static final Pattern CODE = Pattern.compile("\\w\\(|\\$| = |->|::");
  private static final Pattern BARE = Pattern.compile("[@A-G][@-\\x7F]++");
  private static final Pattern BARE_SIGN =
      Pattern.compile("(?!@[a-z]{4,}$).*[@\\[\\]].*|.[a-z][H-Z]+|..[H-K]+");

  private PasteEvidence() {}

  static boolean inAny(List<String> lines) {
    List<String> filled =
        lines.stream().map(String::strip).filter(line -> !line.isEmpty()).toList();
    // With no escape at all, only a text of nothing but numbers is believed.
    return filled.stream().anyMatch(PasteEvidence::isPacket)
        || filled.stream().filter(BARE.asMatchPredicate()).count() * 2 > filled.size()
            && filled.stream().anyMatch(BARE.asMatchPredicate().and(BARE_SIGN.asMatchPredicate()));
  }

  private static boolean isPacket(String line) {
    if (Expression.startsIn(line)) {
      return true;
    }
    if (!Escapes.appearIn(line) && !Expression.hasValues(line)) {
      return false;
    }
    byte[] bytes = Escapes.any(line, UTF_8);
    String text = new String(bytes, ISO_8859_1);
    if (text.startsWith("\0\0")) {
      return bytes.length >= FlashFraming.HEADER;
    }
    if (!hasHeader(bytes)) {
      return false;
    }
    if (text.endsWith("\2\1") && !text.endsWith(" \2\1") || text.endsWith("\r\1")) {
      return true;
    }
    return hasKnownId(bytes)
        && (Expression.hasValues(line) || endsLikePacket(text))
        && !isSentence(text);
  }

  /** Source code has its index after a bracket or a sign, or goes on with one. */
  private static boolean endsLikePacket(String text) {
    int last = Math.max(text.lastIndexOf(1), text.lastIndexOf(2));
    return last >= ShockwaveFraming.ID
        && text.indexOf(0) < 0
        && TAIL.matcher(text).region(last + 1, text.length()).matches()
        && !CODE.matcher(text).region(0, firstControl(text)).find();
  }

  private static boolean isSentence(String text) {
    boolean marked = text.charAt(0) == '@';
    return WORD.matcher(text).lookingAt() && (text.contains(" ") || !marked) && !isList(text)
        || !marked && FOOTNOTE.matcher(text).find() && text.indexOf(' ') < firstControl(text);
  }

  /** Strings that follow one another with no space, as no sentence has them. */
  private static boolean isList(String text) {
    return text.chars().filter(each -> each == 2).count() > 1 && !text.contains(" ");
  }

  private static int firstControl(String text) {
    return (int) text.chars().takeWhile(each -> each >= ' ').count();
  }

  /**
   * Whether a line among packets is a remark. In a file, a known id is not enough to make words a
   * packet; in a paste it is.
   */
  static boolean isProse(String line, boolean inFile) {
    String bare = line.strip();
    if (!WORD.matcher(bare).lookingAt()
        || bare.startsWith("@")
        || bare.chars().anyMatch(each -> each < '\t')) {
      return false;
    }
    boolean known = hasKnownId(bare.getBytes(ISO_8859_1));
    return (bare.contains(" ") ? inFile || !known : inFile && !known) && !isPacket(bare);
  }

  private static boolean hasHeader(byte[] bytes) {
    return bytes.length >= ShockwaveFraming.ID && B64.isValid(bytes, 0, ShockwaveFraming.ID);
  }

  private static boolean hasKnownId(byte[] bytes) {
    return hasHeader(bytes)
        && (bytes[0] == '@'
            || Definitions.builtIn()
                .protocol("habbo")
                .hasId(B64.decode(bytes, 0, ShockwaveFraming.ID)));
  }
}
