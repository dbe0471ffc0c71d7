package dev.wirelore.core.internal.text;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.charset.Charset;
import java.util.Arrays;

/** Plain ASCII: the printable characters, tab, line feed and carriage return. */
public final class Ascii {
  private static final byte[] ALL = all();

  private Ascii() {}

  private static byte[] all() {
    byte[] bytes = new byte[128];
    int count = 0;
    for (int c = 0; c < bytes.length; c++) {
      if (isPlain(c)) {
        bytes[count++] = (byte) c;
      }
    }
    return Arrays.copyOf(bytes, count);
  }

  private static boolean isPlain(int c) {
    return c >= ' ' ? c < 0x7F : c == '\t' || c == '\n' || c == '\r';
  }

  public static boolean isPlain(byte[] bytes, int from, int to) {
    for (int i = from; i < to; i++) {
      if (!isPlain(bytes[i])) {
        return false;
      }
    }
    return true;
  }

  /** Whether a character set reads and writes plain ASCII as ASCII does. */
  public static boolean isKeptBy(Charset charset) {
    String text = new String(ALL, US_ASCII);
    return charset.canEncode()
        && new String(ALL, charset).equals(text)
        && Arrays.equals(text.getBytes(charset), ALL);
  }
}
