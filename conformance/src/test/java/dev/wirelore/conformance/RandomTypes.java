package dev.wirelore.conformance;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes up types that hold no struct, each with a way to draw its values. */
final class RandomTypes {
  /** Letters outside ASCII that each character set has. */
  private static final Map<String, String> LETTERS =
      new TreeMap<>(Map.of("UTF-8", "é語😀", "ISO-8859-1", "éñÿ", "GBK", "中文", "windows-31j", "ソ語"));

  private final Random random;
  private final Setting setting;

  /** A type as written. */
  record Kind(String text, Function<Drawing, Object> draw) {
    Kind array(String size, ToIntFunction<Drawing> count) {
      // The size that is written first is the outermost.
      int inner = text.contains("[") ? text.indexOf('[') : text.length();
      return new Kind(
          text.substring(0, inner) + "[" + size + "]" + text.substring(inner), drawing -> {
            var entries = new ArrayList<>();
            int outer = drawing.index;
            for (int i = 0, entryCount = count.applyAsInt(drawing); i < entryCount; i++) {
              drawing.index = i;
              entries.add(draw.apply(drawing));
            }
            drawing.index = outer;
            return entries;
          });
    }
  }

  RandomTypes(Random random, Setting setting) {
    this.random = random;
    this.setting = setting;
  }

  @SafeVarargs
  final <T> T oneOf(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** Favours small numbers and the ends of the range. */
  static Kind whole(String text, int bits, boolean signed) {
    return new Kind(text, drawing -> {
      long raw = switch (drawing.random.nextInt(8)) {
        case 0 -> -1;
        case 1 -> 1L << bits - 1;
        case 2 -> (1L << bits - 1) - 1;
        case 3, 4 -> drawing.random.nextInt(4);
        default -> drawing.random.nextLong();
      };
      long value = signed ? raw << -bits >> -bits : raw << -bits >>> -bits;
      return signed || value >= 0 ? (Object) value : new BigInteger(Long.toUnsignedString(value));
    });
  }

  static Kind below(String text, int bound) {
    return new Kind(text, drawing -> (long) drawing.random.nextInt(bound));
  }

  static Kind truth(String text) {
    return new Kind(text, drawing -> drawing.random.nextBoolean());
  }

  String order() {
    return oneOf("", "le", "be");
  }

  /** A whole number of a fixed size. */
  Kind sized(int mostBits) {
    int bits = Math.min(mostBits, oneOf(8, 16, setting.framed() ? 24 : 16, 32, 64));
    boolean signed = random.nextBoolean();
    return whole((signed ? "i" : "u") + bits + (bits > 8 ? order() : ""), bits, signed);
  }

  Kind number() {
    int width = 1 + random.nextInt(5);
    return switch (random.nextInt(setting.framed() ? 12 : 11)) {
      case 0 -> whole("vl64", 31, true);
      case 1 -> oneOf(whole("b64", 12, false), whole("b64(" + width + ")", 6 * width, false));
      case 2 -> oneOf(whole("varint", 64, false), whole("ivarint", 64, true));
      case 3 -> truth(oneOf("bool", "bool(u16be)", "bool(u32)", "bool(vl64)"));
      case 4, 5 -> real();
      case 11 -> whole("zigzag", 64, true);
      default -> sized(64);
    };
  }

  Kind real() {
    boolean single = random.nextBoolean();
    return new Kind((single ? "f32" : "f64") + order(), drawing -> {
      double[] choices = {
        -0.0,
        Double.NaN,
        Double.NEGATIVE_INFINITY,
        Float.MIN_VALUE,
        drawing.random.nextGaussian(),
        drawing.random.nextGaussian() * 1e20
      };
      double value = choices[drawing.random.nextInt(choices.length)];
      return single ? (Object) (float) value : (Object) value;
    });
  }

  /** A type for a count or a length. */
  String counter() {
    return oneOf(
        "u8",
        "u16" + order(),
        "i32" + order(),
        "vl64",
        "b64",
        "varint",
        setting.framed() ? "zigzag" : "u8");
  }

  String charset() {
    return oneOf(LETTERS.keySet().toArray(String[]::new));
  }

  /** Of up to three characters. A null character set is the protocol's. */
  static Kind text(String size, @Nullable String charset) {
    int[] letters =
        ("aZ7 " + (charset == null ? "" : LETTERS.get(charset))).codePoints().toArray();
    return new Kind(
        "text(" + size + (charset == null ? "" : ", charset \"" + charset + "\"") + ")",
        drawing -> drawing
            .random
            .ints(drawing.random.nextInt(4), 0, letters.length)
            .mapToObj(i -> Character.toString(letters[i]))
            .collect(Collectors.joining()));
  }

  Kind text(String size) {
    return text(size, random.nextInt(3) == 0 ? null : charset());
  }

  static Kind letters(String size, ToIntFunction<Drawing> length) {
    return new Kind(
        "text(" + size + ")",
        drawing -> "wirelore".repeat(4).substring(0, length.applyAsInt(drawing)));
  }

  /** No byte is zero, so that a zero can end them. */
  static Kind bytes(String size, ToIntFunction<Drawing> length) {
    return new Kind(
        "bytes(" + size + ")",
        drawing -> drawing
            .random
            .ints(length.applyAsInt(drawing), 1, 256)
            .mapToObj("%02x"::formatted)
            .collect(Collectors.joining()));
  }

  static int few(Drawing drawing) {
    return drawing.random.nextInt(4);
  }

  private Kind address() {
    return oneOf(
        new Kind(oneOf("ipv4", "ipv4le"), drawing -> "192.0.2." + drawing.random.nextInt(256)),
        new Kind("ipv6", drawing -> "2001:db8::%x".formatted(1 + drawing.random.nextInt(65535))),
        new Kind(
            "uuid",
            drawing -> new UUID(drawing.random.nextLong(), drawing.random.nextLong()).toString()));
  }

  /** One whose bytes show where it ends. */
  Kind delimited() {
    return switch (random.nextInt(setting.framed() ? 9 : 8)) {
      case 0, 1 -> text(oneOf("12", "prefix " + counter(), "until 0x02", "until \"\\r\""));
      case 2 ->
        oneOf(
            bytes("3", drawing -> 3),
            bytes(oneOf("prefix " + counter(), "until 0"), RandomTypes::few));
      case 8 -> address();
      default -> number();
    };
  }
}
