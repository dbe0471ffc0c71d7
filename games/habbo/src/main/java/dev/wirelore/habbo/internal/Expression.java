package dev.wirelore.habbo.internal;

import dev.wirelore.core.Codec;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Sender;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.WireWriter;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.spi.LogContext;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** G-Earth's packet expressions, such as {@code {in:Chat}{i:1}{s:"x"}}. */
final class Expression {
  private static final Pattern HEAD = Pattern.compile("\\s*(\\{l})?\\{(h|u|id|in|out):([^}]+)}");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");
  private static final Pattern TOKEN =
      Pattern.compile("\\{([a-z]):(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"|([^}]*))}");
  private final Sender sender;
  private final boolean flash;
  private final Charset wide;
  private final WireWriter out = new WireWriter();

  private Expression(Sender sender, boolean flash, Charset wide) {
    this.sender = sender;
    this.flash = flash;
    this.wide = wide;
  }

  static boolean startsIn(String text) {
    return HEAD.matcher(text).lookingAt();
  }

  /** The packet for a text of which {@link #startsIn} holds. */
  static Packet parse(String text, LogContext context) {
    Matcher head = HEAD.matcher(text);
    if (!head.lookingAt()) {
      throw new PacketException("an expression starts with {h:…}, {in:…} or {out:…}");
    }
    String body = text.substring(head.end()).stripTrailing();
    Sender given = head.group(2).equals("in")
        ? Sender.SERVER
        : head.group(2).equals("out") ? Sender.CLIENT : null;
    boolean flashOnly = head.group(1) != null
        || head.group(2).equals("id")
        || body.contains("{l:")
        || body.contains("{d:");
    Codec codec = codec(
        context,
        flashOnly,
        each -> given == null
            ? hasId(each, head.group(3))
            : !each.named(given, head.group(3)).isEmpty());
    int id = given == null
        ? (int) number(head.group(3), 0, 0xFFFF)
        : codec.named(given, head.group(3)).stream()
            .findFirst()
            .map(Layout::id)
            .orElseThrow(() -> new PacketException("patch " + codec.patch() + " has no " + given
                + " message named '" + head.group(3) + "'"));
    Sender sender = given != null
        ? given
        : context.options().sender() != null ? context.options().sender() : codec.sender(id);
    boolean flash = FlashFraming.covers(codec.patch());
    if (sender == null && !flash) {
      throw new InputException(
          "an expression's bytes depend on its sender; say which with --from client or --from server");
    }
    var expression = new Expression(
        Objects.requireNonNullElse(sender, Sender.SERVER), flash, PastedLines.wide(context));
    expression.write(body);
    return context
        .game()
        .framing(codec.patch())
        .frame(id, sender, Map.of(), expression.out.toBytes());
  }

  private static boolean hasId(Codec codec, String id) {
    return Arrays.stream(Sender.values())
        .anyMatch(side -> !codec.layouts(side, (int) number(id, 0, 0xFFFF)).isEmpty());
  }

  private static Codec codec(LogContext context, boolean flashOnly, Predicate<Codec> knowsHead) {
    Protocol protocol = context.options().definitions().protocol(context.game().name());
    Patch named = context.options().patch(context.game());
    Codec usual = protocol.codec(named == null ? protocol.defaultPatch() : named);
    return named != null || !flashOnly && knowsHead.test(usual)
        ? usual
        : protocol.codec(protocol.patch("flash"));
  }

  private void write(String body) {
    Matcher token = TOKEN.matcher(body);
    int from = 0;
    while (token.find()) {
      out.bytes(Escapes.bytes(
          Escapes.numbered(Escapes.BRACKETS, body.substring(from, token.start())), wide));
      token(
          token.group(1).charAt(0),
          token.group(2) == null ? token.group(3) : unescape(token.group(2)));
      from = token.end();
    }
    if (body.indexOf(':', from) > 0 && body.substring(from).matches(".*\\{[a-z]:.*")) {
      throw new PacketException("a {…} token is never closed");
    }
    out.bytes(Escapes.bytes(Escapes.numbered(Escapes.BRACKETS, body.substring(from)), wide));
  }

  private static String unescape(String quoted) {
    return ESCAPE.matcher(quoted).replaceAll(escape -> {
      if (!"\"\\r".contains(escape.group(1))) {
        throw new PacketException(
            "a string's only escapes are \\\", \\\\ and \\r, not " + escape.group());
      }
      return Matcher.quoteReplacement(escape.group().translateEscapes());
    });
  }

  private void token(char kind, String value) {
    if (kind == 's') {
      string(Escapes.bytes(value, wide));
    } else if (kind == 'b' && !value.equals("true") && !value.equals("false")) {
      out.integer(number(value, -128, 255) & 0xFF, 1, false, true);
    } else if (kind == 'b') {
      integer(value.equals("true") ? 1 : 0, 1);
    } else if (kind == 'i') {
      integer(number(value, Integer.MIN_VALUE, Integer.MAX_VALUE), 4);
    } else if (kind == 'u' && !flash && sender == Sender.CLIENT) {
      out.b64(number(value, 0, 4095), 2);
    } else if (kind == 'u') {
      integer(number(value, 0, 0xFFFF), 2);
    } else if (kind == 'l' && flash) {
      integer(number(value, Long.MIN_VALUE, Long.MAX_VALUE), 8);
    } else if (kind == 'd' && flash && value.matches("-?\\d+(\\.\\d*)?(E-?\\d+)?")) {
      integer(Double.doubleToLongBits(Double.parseDouble(value)), 8);
    } else {
      throw new PacketException(
          "{" + kind + ":" + value + "} cannot be written in " + (flash ? "Flash" : "Shockwave"));
    }
  }

  private void integer(long value, int flashWidth) {
    if (flash) {
      out.integer(value, flashWidth, value < 0, true);
    } else {
      out.vl64(value);
    }
  }

  private void string(byte[] text) {
    if (flash) {
      out.integer(text.length, 2, false, true);
    } else if (sender == Sender.CLIENT) {
      out.b64(text.length, 2);
    }
    out.bytes(text);
    if (!flash && sender == Sender.SERVER) {
      out.integer(2, 1, false, false);
    }
  }

  private static long number(String text, long min, long max) {
    if (text.matches("-?\\d{1,19}")) {
      var value = new BigInteger(text);
      if (value.bitLength() < Long.SIZE && value.longValue() >= min && value.longValue() <= max) {
        return value.longValue();
      }
    }
    throw new PacketException("'" + text + "' is not a whole number from " + min + " to " + max);
  }
}
