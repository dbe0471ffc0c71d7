package dev.wirelore.core.internal.check;

import dev.wirelore.core.Patch;
import dev.wirelore.core.internal.engine.Notation;
import dev.wirelore.core.internal.plan.Facade;
import dev.wirelore.core.internal.plan.Shape;
import dev.wirelore.core.internal.plan.Size;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.internal.syntax.Token;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.TextCodec;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Names;
import dev.wirelore.core.layout.Type;
import java.nio.charset.Charset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The types that the language itself has. */
final class Primitives {
  static final List<String> NAMES = List.of(
      "u32", "u16", "u8", "u64", "i32", "i16", "i8", "i64", "f32", "f64", "vl64", "b64", "varint",
      "ivarint", "bool", "bit", "bits", "text", "bytes", "u24", "i24", "zigzag", "sbits", "ipv4",
      "ipv6", "uuid");
  static final List<String> WITH_SIZE = List.of("bits", "sbits", "b64", "bool", "text", "bytes");
  private static final Pattern SIZED = Pattern.compile("([uif])(8|16|24|32|64)(le|be)?");

  private final Settings settings;
  private final Patch patch;
  private final @Nullable String charset;

  /** A character set, if given, stands in for the protocol's usual one. */
  Primitives(Settings settings, Patch patch, @Nullable String charset) {
    this.settings = settings;
    this.patch = patch;
    this.charset = charset;
  }

  static Shape.Number number(Type.Coding coding, int width, boolean signed, boolean bigEndian) {
    return new Shape.Number(new Type.Int(coding, width, signed, bigEndian, false, null), false);
  }

  /** The same number on the wire, as a boolean or with an enum's names. */
  static Shape.Number meaning(Shape.Number stored, boolean bool, @Nullable Names names) {
    Type.Int type = stored.type();
    return new Shape.Number(
        new Type.Int(type.coding(), type.width(), type.signed(), type.bigEndian(), bool, names),
        stored.zigzag());
  }

  static Syntax.Size size(Syntax.TypeRef ref) {
    if (ref.size() == null) {
      throw ref.name()
          .error(
              "'" + ref.name().text() + "' needs a size",
              "for example " + ref.name().text() + "(16)");
    }
    return ref.size();
  }

  /** A number, an address or a UUID; null for any other name. */
  @Nullable
  Shape scalar(Syntax.TypeRef ref) {
    String name = ref.name().text();
    Matcher sized = SIZED.matcher(name);
    if (sized.matches()) {
      int bits = Integer.parseInt(sized.group(2));
      boolean bigEndian =
          sized.group(3) == null ? settings.bigEndian(patch) : sized.group(3).equals("be");
      return !sized.group(1).equals("f")
          ? number(Type.Coding.BYTES, bits / 8, sized.group(1).equals("i"), bigEndian)
          : bits >= 32 ? new Shape.Real(new Type.Real(bits, bigEndian)) : null;
    }
    Notation notation = Notation.named(name);
    if (notation != null) {
      return new Shape.Text(
          new Type.Text(new Extent.Fixed(notation.bytes()), name, notation, false),
          new Size.Fixed(notation.bytes()));
    }
    boolean highestFirst = ref.bitOrder() == null
        ? settings.highestBitFirst(patch)
        : ref.bitOrder().is("msb");
    return switch (name) {
      case "vl64" -> number(Type.Coding.VL64, 0, true, false);
      case "varint", "ivarint" -> number(Type.Coding.VARINT, 0, name.equals("ivarint"), false);
      case "zigzag" ->
        new Shape.Number(number(Type.Coding.VARINT, 0, true, false).type(), true);
      case "b64" ->
        number(
            Type.Coding.B64,
            ref.size() == null ? 2 : size(ref).form().number(1, B64.MAX_WIDTH),
            false,
            true);
      case "bit" -> meaning(number(Type.Coding.BITS, 1, false, highestFirst), true, null);
      case "bits", "sbits" ->
        number(
            Type.Coding.BITS, size(ref).form().number(1, 64), name.equals("sbits"), highestFirst);
      default -> null;
    };
  }

  Shape text(Syntax.TypeRef ref, Size size) {
    boolean padded = ref.padded() || size instanceof Size.Fixed;
    if (padded && !(size instanceof Size.Fixed || size instanceof Size.ToEnd)) {
      throw ref.name()
          .error("only text of a fixed size or to the end can be padded", "remove 'padded'");
    }
    Token written = ref.charset() != null ? ref.charset() : settings.charset(patch);
    String name = ref.charset() != null
        ? ref.charset().text()
        : charset != null ? charset : settings.usualCharset(patch);
    TextCodec codec = settings.declaresCodec(name)
        ? new LateCodec(name)
        : characterSet(name, written == null ? ref.name() : written);
    return new Shape.Text(new Type.Text(Facade.extent(size), name, codec, padded), size);
  }

  private static TextCodec characterSet(String name, Token place) {
    try {
      Charset found = Charset.forName(name);
      if (!found.canEncode()) {
        throw new IllegalArgumentException(name);
      }
      return TextCodec.of(found);
    } catch (IllegalArgumentException e) {
      throw place.error(
          "unknown character set '" + name + "'",
          "use a Java name such as UTF-8, ISO-8859-1, GBK or windows-31j");
    }
  }
}
