package dev.wirelore.core.io;

import java.math.BigDecimal;
import java.util.regex.Pattern;

/**
 * Numbers that are written as text, for generated code. Other text throws a {@link PacketException}
 * that names the field, but not the text, which may be a secret.
 */
public final class TextNumbers {
  // The JDK's parsers alone would also take other scripts' digits, "NaN" and "1f".
  private static final Pattern WHOLE = Pattern.compile("-?[0-9]++");
  private static final Pattern DECIMAL =
      Pattern.compile("-?([0-9]++(\\.[0-9]*+)?|\\.[0-9]++)([eE][-+]?[0-9]++)?");

  private TextNumbers() {}

  public static int asInt(String text, String field) {
    long value = asLong(text, field);
    require(value == (int) value, field, " does not fit an int");
    return (int) value;
  }

  public static long asLong(String text, String field) {
    requireForm(WHOLE, text, field, "a whole number");
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw new PacketException(field + " does not fit a long");
    }
  }

  public static double asDouble(String text, String field) {
    requireForm(DECIMAL, text, field, "a decimal number");
    double value = Double.parseDouble(text);
    require(Double.isFinite(value), field, " does not fit a double");
    return value;
  }

  /** With a point and no exponent, in any locale. */
  public static String decimal(double value, String field) {
    require(Double.isFinite(value), field, " must be a finite number");
    String plain = BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    return plain.contains(".") ? plain : plain + ".0";
  }

  private static void require(boolean condition, String field, String problem) {
    if (!condition) {
      throw new PacketException(field + problem);
    }
  }

  private static void requireForm(Pattern form, String text, String field, String kind) {
    if (!form.matcher(text).matches()) {
      throw new PacketException(field + (text.isEmpty() ? " is empty, not " : " is not ") + kind);
    }
  }
}
