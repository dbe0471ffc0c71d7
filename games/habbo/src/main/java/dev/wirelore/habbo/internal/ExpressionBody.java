package dev.wirelore.habbo.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.core.Sender;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.WireWriter;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes the tokens of an expression, and the bracket text between them, as bytes. */
final class ExpressionBody {
  private static final Pattern ESCAPE = Pattern.compile("\\\\(.)", Pattern.DOTALL);

  /** As in G-Earth, a string ends at the first quote that a brace follows. */
  private static final Pattern TOKEN = Pattern.compile(
      "\\{([a-z]):(?:\"((?:[^\"\\\\]++|\\\\.|\"(?!}))*+)\"|(?!\")([^}]*+))}", Pattern.DOTALL);

  private static final Pattern REAL = Pattern.compile("-?(\\d+(\\.\\d*)?|\\.\\d+)(E-?\\d+)?");
  private static final Pattern NO_BYTE = Pattern.compile("\\[(25[6-9]|2[6-9]\\d|[3-9]\\d\\d)]");

  private final Sender sender;
  private final boolean flash;
  private final boolean logged;
  private final @Nullable Charset named;
  private final WireWriter out = new WireWriter();

  /** A log may hold {@code {f:…}}, which G-Earth prints but does not read. {@code named} is the user's choice. */
  ExpressionBody(Sender sender, boolean flash, boolean logged, @Nullable Charset named) {
    this.sender = sender;
    this.flash = flash;
    this.logged = logged;
    this.named = named;
  }

  byte[] write(String body) {
    Matcher token = TOKEN.matcher(body);
    int from = 0;
    for (int at = body.indexOf('{'); at >= 0; at = body.indexOf('{', from)) {
      if (!token.region(at, body.length()).lookingAt()) {
        throw new PacketException(
            body.startsWith(":", at + 2)
                ? "a {…} token is never closed"
                : "a { that starts no token must be written as [123]");
      }
      between(body.substring(from, at));
      if (token.group(2) != null && token.group(1).equals("s")) {
        string(text(unescape(token.group(2))));
      } else {
        token(token.group(1).charAt(0), token.group().substring(3, token.group().length() - 1));
      }
      from = token.end();
    }
    between(body.substring(from));
    return out.toBytes();
  }

  private void between(String text) {
    Matcher noByte = NO_BYTE.matcher(text);
    if (noByte.find()) {
      throw new PacketException(noByte.group() + " is not a byte");
    }
    if (text.contains("}")) {
      throw new PacketException("a } that ends no token must be written as [125]");
    }
    out.bytes(
        Escapes.bytes(Escapes.numbered(Escapes.BRACKETS, text), named == null ? UTF_8 : named));
  }

  private static String unescape(String quoted) {
    return ESCAPE.matcher(quoted).replaceAll(escape -> {
      if (!"\"\\r".contains(escape.group(1))) {
        throw new PacketException(
            "a string's only escapes are \\\", \\\\ and \\r, not " + escape.group());
      }
      return Matcher.quoteReplacement(escape.group().translateEscapes());
    });
  }

  /**
   * In one line of G-Earth's releases each character is a byte, and in the other a string is UTF-8.
   * It is bytes unless it cannot be, or they are no text in the set that is known to be meant.
   */
  private byte[] text(String value) {
    Charset meant = named == null && logged ? UTF_8 : named;
    if (!ISO_8859_1.newEncoder().canEncode(value)) {
      return value.getBytes(meant == null ? UTF_8 : meant);
    }
    byte[] bytes = value.getBytes(ISO_8859_1);
    return meant == null || Arrays.equals(new String(bytes, meant).getBytes(meant), bytes)
        ? bytes
        : value.getBytes(meant);
  }

  private void token(char kind, String value) {
    if (kind == 'u' || kind == 's' && !flash && value.matches("-?\\d+")) {
      twoBytes(value);
    } else if (kind == 's') {
      string(text(Escapes.numbered(LoggedBytes.TANJI_ESCAPE, value)));
    } else if (kind == 'b' && value.matches("(?i)true|false")) {
      integer(Boolean.parseBoolean(value) ? 1 : 0, 1);
    } else if (kind == 'b') {
      out.integer(number(value, -128, 255) & 0xFF, 1, false, true);
    } else if (kind == 'i') {
      integer(number(value, Integer.MIN_VALUE, Integer.MAX_VALUE), 4);
    } else if (kind == 'h' && flash) {
      twoBytes(value);
    } else if (kind == 'h') {
      out.b64(number(value, 0, 4095), 2);
    } else if (kind == 'l' && flash) {
      integer(number(value, Long.MIN_VALUE, Long.MAX_VALUE), 8);
    } else if (kind == 'd' && flash && REAL.matcher(value).matches()) {
      integer(Double.doubleToLongBits(Double.parseDouble(value)), 8);
    } else if (kind == 'f' && logged && REAL.matcher(value).matches()) {
      integer(Float.floatToIntBits(Float.parseFloat(value)), 4);
    } else {
      throw new PacketException(
          "{" + kind + ":" + value + "} cannot be written in " + (flash ? "Flash" : "Shockwave"));
    }
  }

  /** G-Earth prints these as signed. */
  private void twoBytes(String value) {
    if (!flash && sender == Sender.CLIENT) {
      out.b64(number(value, 0, 4095), 2);
    } else {
      integer(number(value, Short.MIN_VALUE, 0xFFFF), 2);
    }
  }

  private void integer(long value, int flashWidth) {
    if (flash) {
      out.integer(value, flashWidth, value < 0, true);
    } else {
      out.vl64(value);
    }
  }

  private void string(byte[] text) {
    if (flash) {
      out.integer(text.length, 2, false, true);
    } else if (sender == Sender.CLIENT) {
      out.b64(text.length, 2);
    }
    out.bytes(text);
    if (!flash && sender == Sender.SERVER) {
      out.integer(2, 1, false, false);
    }
  }

  static long number(String text, long min, long max) {
    if (text.matches("-?\\d{1,19}")) {
      var value = new BigInteger(text);
      if (value.bitLength() < Long.SIZE && value.longValue() >= min && value.longValue() <= max) {
        return value.longValue();
      }
    }
    throw new PacketException("'" + text + "' is not a whole number from " + min + " to " + max);
  }
}
