package dev.wirelore.core.internal.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Reads hex by table. Readers of logs spend most of their time here, and {@code HexFormat} is several times slower. */
public final class HexDigits {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long EACH = 0x0101_0101_0101_0101L;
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
    int done = 0;
    for (; done <= bytes.length - 4; done += 4) {
      long four = fourBytes((long) LONGS.get(digits, 2 * done));
      if (four < 0) {
        return null;
      }
      INTS.set(bytes, done, (int) four);
    }
    int signs = 0;
    for (; done < bytes.length; done++) {
      int value = VALUES[digits[2 * done] & 0xFF] << 4 | VALUES[digits[2 * done + 1] & 0xFF];
      bytes[done] = (byte) value;
      signs |= value;
    }
    return signs < 0 || bytes.length * 2 != text.length() ? null : bytes;
  }

  /** Eight digits at once, the first in the lowest byte; -1 if one is no digit. */
  private static long fourBytes(long word) {
    long letters = between(word | EACH * 0x20, 'a', 'f');
    if (((between(word, '0', '9') | letters) & ~word) != EACH << 7) {
      return -1;
    }
    long nibbles = (word & EACH * 0x0F) + (letters >>> 7) * 9;
    long spaced = (nibbles << 4 | nibbles >>> 8) & 0x00FF_00FF_00FF_00FFL;
    long halves = (spaced | spaced >>> 8) & 0x0000_FFFF_0000_FFFFL;
    return (halves | halves >>> 16) & 0xFFFF_FFFFL;
  }

  /** The top bit of each ASCII byte that lies in a range. */
  private static long between(long word, int least, int most) {
    return word + EACH * (0x80 - least) & ~(word + EACH * (0x7F - most)) & EACH << 7;
  }
}
