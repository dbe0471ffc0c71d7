package dev.wirelore.capture;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.wirelore.capture.internal.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/**
 * JSON being put together from ready-made pieces. Records repeat most of their text, and copying it
 * is several times as fast as passing each token through a generator.
 */
final class JsonBuffer {
  private static final byte[] DIGITS = "0123456789abcdef".getBytes(US_ASCII);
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
    for (int i = from; i < to; i++) {
      target[at++] = DIGITS[source[i] >> 4 & 15];
      target[at++] = DIGITS[source[i] & 15];
    }
    target[at++] = '"';
    target[at++] = ',';
    length = at;
  }

  void drainTo(OutputStream out) throws IOException {
    int count = length;
    length = 0;
    out.write(bytes, 0, count);
  }
}
