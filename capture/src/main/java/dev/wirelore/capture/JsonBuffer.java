package dev.wirelore.capture;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.io.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * JSON being put together from ready-made pieces. Records repeat most of their text, and copying it
 * is several times as fast as passing each token through a generator.
 */
final class JsonBuffer {
  private static final byte[] DIGITS = "0123456789abcdef".getBytes(US_ASCII);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
  private static final int LONGEST_NUMBER = 24;
  private byte[] bytes = new byte[1 << 17];
  private int length;

  /** A string with its quotes. */
  static byte[] quoted(String text) {
    return Json.quote(text).getBytes(UTF_8);
  }

  int length() {
    return length;
  }

  private void reserve(int more) {
    if (more > bytes.length - length) {
      bytes = Arrays.copyOf(bytes, (length + more) * 2);
    }
  }

  void add(byte[] piece) {
    reserve(piece.length);
    System.arraycopy(piece, 0, bytes, length, piece.length);
    length += piece.length;
  }

  void add(String json) {
    add(json.getBytes(UTF_8));
  }

  void add(char symbol) {
    reserve(1);
    bytes[length++] = (byte) symbol;
  }

  /** Every value is followed by a comma. This takes back the last one, and closes an object or array. */
  void close(char symbol) {
    length -= bytes[length - 1] == ',' ? 1 : 0;
    add(symbol);
  }

  void number(long value) {
    reserve(LONGEST_NUMBER);
    length = NumberOutput.outputLong(value, bytes, length);
    bytes[length++] = ',';
  }

  void hex(byte[] source, int from, int to) {
    reserve((to - from) * 2 + 3);
    byte[] target = bytes;
    int at = length;
    target[at++] = '"';
    int i = from;
    for (; i <= to - 4; i += 4, at += 8) {
      LONGS.set(target, at, hexDigits(Bytes.i32be(source, i)));
    }
    for (; i < to; i++) {
      target[at++] = DIGITS[source[i] >> 4 & 15];
      target[at++] = DIGITS[source[i] & 15];
    }
    target[at++] = '"';
    target[at++] = ',';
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

  void drainTo(OutputStream out) throws IOException {
    int count = length;
    length = 0;
    out.write(bytes, 0, count);
  }
}
