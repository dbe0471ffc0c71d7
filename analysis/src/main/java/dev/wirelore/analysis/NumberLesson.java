package dev.wirelore.analysis;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wirelore.core.internal.text.Printable;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.Vl64;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Explains one VL64 or B64 number bit by bit, for someone who has never met the encoding. */
public final class NumberLesson {
  private NumberLesson() {}

  private static String binary(long value, int width) {
    return Long.toBinaryString(value & (1L << width) - 1 | 1L << width).substring(1);
  }

  private static String lead(byte each) {
    return "  %-4s 0x%02X  01".formatted(Printable.escape(Character.toString(each)), each);
  }

  /** Takes the bytes of exactly one valid number. */
  public static List<String> vl64(byte[] bytes) {
    long value = Vl64.decode(bytes, 0, bytes.length);
    byte first = bytes[0];
    var lines = new ArrayList<String>();
    lines.add(Printable.escape(new String(bytes, US_ASCII)) + " = " + value);
    lines.add(lead(first) + " " + binary(first >> 3, 3) + " " + binary(first >> 2, 1) + " "
        + binary(first, 2));
    lines.add("             |  |   | '- value: the lowest two bits, " + (first & 3));
    lines.add(
        "             |  |   '--- sign: " + ((first & 4) == 0 ? "0 is positive" : "1 is negative"));
    lines.add("             |  '------- length: " + bytes.length
        + (bytes.length == 1 ? " byte" : " bytes") + ", this one included");
    lines.add("             '---------- marker: every byte starts with 01");
    var sum = new StringBuilder(Integer.toString(first & 3));
    var bits = new StringBuilder(binary(first, 2));
    for (int i = 1; i < bytes.length; i++) {
      long weight = 1L << 6 * i - 4;
      lines.add(lead(bytes[i]) + " " + binary(bytes[i], 6) + "   value: the next six bits, "
          + (bytes[i] & 63) + ", each worth " + weight);
      sum.append(" + ").append(bytes[i] & 63).append(" x ").append(weight);
      bits.insert(0, binary(bytes[i], 6) + " ");
    }
    lines.add("  The value bits, last byte first: " + bits);
    lines.add("  That is " + (bytes.length > 1 ? sum + " = " : "") + Math.abs(value)
        + (value < 0 ? ", and with the sign " + value : ""));
    if (!Arrays.equals(Vl64.encode(value), bytes)) {
      lines.add("  An encoder would write " + Printable.escape(Vl64.encodeToString(value))
          + ", so these bytes may be text.");
    }
    return lines;
  }

  /** Takes the bytes of exactly one valid number. */
  public static List<String> b64(byte[] bytes) {
    int value = B64.decode(bytes, 0, bytes.length);
    var lines = new ArrayList<String>();
    var sum = new StringJoiner(" + ");
    lines.add(Printable.escape(new String(bytes, US_ASCII)) + " = " + value);
    for (int i = 0; i < bytes.length; i++) {
      long weight = 1L << 6 * (bytes.length - 1 - i);
      lines.add(lead(bytes[i]) + " " + binary(bytes[i], 6) + "   marker 01, then six value bits: "
          + (bytes[i] & 63) + ", each worth " + weight);
      sum.add((bytes[i] & 63) + " x " + weight);
    }
    lines.add(
        "  The highest bits come first, and there is no length or sign: " + sum + " = " + value);
    return lines;
  }
}
