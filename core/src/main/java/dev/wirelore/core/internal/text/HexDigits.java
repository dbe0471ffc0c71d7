package dev.wirelore.core.internal.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Reads hex by table. Readers of logs spend most of their time here, and {@code HexFormat} is several times slower. */
public final class HexDigits {
  private static final byte[] VALUES = new byte[256];

  static {
    for (int c = 0; c < VALUES.length; c++) {
      VALUES[c] = (byte) (HexFormat.isHexDigit(c) ? HexFormat.fromHexDigit(c) : -1);
    }
  }

  private HexDigits() {}

  /** The value of a digit, or -1. */
  public static int digit(char c) {
    return c > 0xFF ? -1 : VALUES[c];
  }

  /** The byte that two digits stand for; negative if either is no digit. */
  public static int pair(String text, int at) {
    return digit(text.charAt(at)) << 4 | digit(text.charAt(at + 1));
  }

  /** Null unless the text is pairs of digits and nothing else. */
  public static byte @Nullable [] bytes(String text) {
    byte[] digits = text.getBytes(ISO_8859_1);
    byte[] bytes = new byte[digits.length / 2];
    int signs = 0;
    for (int i = 0; i < bytes.length; i++) {
      int value = VALUES[digits[2 * i] & 0xFF] << 4 | VALUES[digits[2 * i + 1] & 0xFF];
      bytes[i] = (byte) value;
      signs |= value;
    }
    return signs < 0 || bytes.length * 2 != text.length() ? null : bytes;
  }
}
