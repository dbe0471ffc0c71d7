package dev.wirelore.core.internal.text;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.core.io.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * UTF-8 being put together from ready-made pieces. Output repeats most of its text, and copying it
 * is several times as fast as building strings.
 */
public final class TextBuffer {
  private static final byte[] DIGITS = "0123456789abcdef".getBytes(US_ASCII);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
  private static final int LONGEST_NUMBER = 20;
  private byte[] bytes = new byte[1 << 12];
  private int length;

  public int length() {
    return length;
  }

  /** Takes back all but this many bytes. */
  public void cut(int kept) {
    length = kept;
  }

  public boolean endsWith(char symbol) {
    return length > 0 && bytes[length - 1] == symbol;
  }

  private void reserve(int more) {
    if (more > bytes.length - length) {
      bytes = Arrays.copyOf(bytes, (length + more) * 2);
    }
  }

  public void add(byte[] piece) {
    add(piece, 0, piece.length);
  }

  public void add(TextBuffer source, int from, int to) {
    add(source.bytes, from, to);
  }

  public void add(byte[] source, int from, int to) {
    reserve(to - from);
    System.arraycopy(source, from, bytes, length, to - from);
    length += to - from;
  }

  public void add(String text) {
    add(text.getBytes(UTF_8));
  }

  /** Takes ASCII only. */
  public void add(char symbol) {
    reserve(1);
    bytes[length++] = (byte) symbol;
  }

  public void spaces(int count) {
    reserve(count);
    Arrays.fill(bytes, length, length + count, (byte) ' ');
    length += count;
  }

  public void number(long value) {
    if (value >= 0 && value < 10) {
      add((char) ('0' + value));
    } else {
      longNumber(value);
    }
  }

  private void longNumber(long value) {
    reserve(LONGEST_NUMBER);
    byte[] target = bytes;
    if (value < 0) {
      target[length++] = '-';
    }
    // The least number has no positive twin, so the digits are taken from the negative one.
    long left = value < 0 ? value : -value;
    int count = 1;
    for (long limit = -10; count < 19 && left <= limit; limit *= 10) {
      count++;
    }
    length += count;
    for (int at = length - 1; left != 0; at--) {
      long higher = left / 10;
      target[at] = (byte) ('0' + higher * 10 - left);
      left = higher;
    }
  }

  /** The lowest digits of a number that is not negative, with zeros in front. */
  public void digits(int value, int count) {
    reserve(count);
    int left = value;
    for (int at = length + count - 1; at >= length; at--, left /= 10) {
      bytes[at] = (byte) ('0' + left % 10);
    }
    length += count;
  }

  public void hex(byte[] source, int from, int to) {
    reserve((to - from) * 2);
    byte[] target = bytes;
    int at = length;
    int i = from;
    for (; i <= to - 4; i += 4, at += 8) {
      LONGS.set(target, at, hexDigits(Bytes.i32be(source, i)));
    }
    for (; i < to; i++) {
      target[at++] = DIGITS[source[i] >> 4 & 15];
      target[at++] = DIGITS[source[i] & 15];
    }
    length = at;
  }

  /** Eight digits at once: each nibble is spread to a byte of its own, and those above 9 are moved up to the letters. */
  private static long hexDigits(int four) {
    long nibbles = four & 0xFFFF_FFFFL;
    nibbles = (nibbles | nibbles << 16) & 0x0000_FFFF_0000_FFFFL;
    nibbles = (nibbles | nibbles << 8) & 0x00FF_00FF_00FF_00FFL;
    nibbles = (nibbles | nibbles << 4) & 0x0F0F_0F0F_0F0F_0F0FL;
    long letters = (nibbles + 0x0606_0606_0606_0606L) >> 4 & 0x0101_0101_0101_0101L;
    return nibbles + 0x3030_3030_3030_3030L + letters * ('a' - '9' - 1);
  }

  /**
   * Adds {@linkplain Ascii plain ASCII} in quotes, with the escapes that JSON and {@link
   * Printable#quote} share. If there is any other byte, it adds nothing and returns false.
   */
  public boolean quoteAscii(byte[] source, int from, int to) {
    reserve((to - from) * 2 + 2);
    byte[] target = bytes;
    int at = length;
    target[at++] = '"';
    for (int i = from; i < to; i++) {
      byte each = source[i];
      if (each < ' ' || each == '"' || each == '\\' || each == 0x7F) {
        int escape = "\"\\\n\r\t".indexOf(each & 0xFF);
        if (escape < 0) {
          return false;
        }
        target[at++] = '\\';
        each = (byte) "\"\\nrt".charAt(escape);
      }
      target[at++] = each;
    }
    target[at++] = '"';
    length = at;
    return true;
  }

  /** Writes the text and empties the buffer. */
  public void drainTo(OutputStream out) throws IOException {
    int count = length;
    length = 0;
    out.write(bytes, 0, count);
  }
}
