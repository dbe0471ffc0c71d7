package dev.wirelore.habbo.internal;

import dev.wirelore.core.Codec;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.spi.LogContext;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** G-Earth's packet expressions, such as {@code {in:Chat}{i:1}{s:"x"}}. */
final class Expression {
  private static final Pattern HEAD = Pattern.compile("\\s*+(\\{l})?\\{(h|u|id|in|out):([^}]+)}");
  private static final Pattern VALUE =
      Pattern.compile("\\{(?:[ihul]:-?\\d+}|b:(?:\\d+|[Tt]rue|[Ff]alse)}|s:\")");

  private final LogContext context;
  private final Protocol protocol;
  private final boolean logged;
  private final boolean flashOnly;
  private final @Nullable Sender side;

  /** The message's name if {@code side} is given, and otherwise its id. */
  private final String message;

  private final String body;

  private Expression(String text, boolean logged, LogContext context) {
    Matcher head = HEAD.matcher(text);
    if (!head.lookingAt()) {
      throw new PacketException("an expression starts with {h:…}, {in:…} or {out:…}");
    }
    this.context = context;
    this.logged = logged;
    protocol = context.options().definitions().protocol(context.game().name());
    side = sender(text);
    message = head.group(3);
    body = text.substring(head.end()).stripTrailing();
    flashOnly = head.group(1) != null
        || head.group(2).equals("id")
        || body.contains("{l:")
        || body.contains("{d:");
  }

  static boolean startsIn(String text) {
    return HEAD.matcher(text).lookingAt();
  }

  /** Who sends it, if its head says so. */
  static @Nullable Sender sender(String text) {
    Matcher head = HEAD.matcher(text);
    String kind = head.lookingAt() ? head.group(2) : "";
    return kind.equals("in") ? Sender.SERVER : kind.equals("out") ? Sender.CLIENT : null;
  }

  /** The message's name, if its head gives one. */
  static @Nullable String name(String text) {
    Matcher head = HEAD.matcher(text);
    return sender(text) != null && head.lookingAt() ? head.group(3) : null;
  }

  /** The packet for a text of which {@link #startsIn} holds. */
  static Packet parse(String text, LogContext context) {
    return new Expression(text, false, context).inLikeliestPatch();
  }

  /** A logger prints expressions only for Flash. {@code id} and {@code sender} are what its other lines show. */
  static Packet logged(String text, int id, @Nullable Sender sender, LogContext context) {
    var expression = new Expression(text, true, context);
    Patch named = context.options().patch(context.game());
    Codec codec = named == null ? expression.flash() : expression.protocol.codec(named);
    return expression.packet(codec, id == Packet.NO_ID ? expression.id(codec) : id, sender);
  }

  /** Whether bracket text with no head has values in it, as in {@code @X{i:1}}. */
  static boolean hasValues(String text) {
    return VALUE.matcher(text).find();
  }

  /** The bytes of a text of which {@link #hasValues} holds, with whatever framing it spells out. */
  static byte[] withoutHead(String text, LogContext context) {
    Patch named = context.options().patch(context.game());
    boolean flash = named == null
        ? LoggedBytes.isFlash(text) || text.startsWith("{i:")
        : FlashFraming.covers(named);
    return writer(context.options().sender(), flash, false, context).write(text.stripTrailing());
  }

  private Codec flash() {
    return protocol.codec(protocol.patch("flash"));
  }

  /** The same tokens give other bytes in Flash, so the layout that they fit decides. */
  private Packet inLikeliestPatch() {
    Patch named = context.options().patch(context.game());
    Codec usual = protocol.codec(named == null ? protocol.defaultPatch() : named);
    if (named != null) {
      return packet(usual);
    }
    if (flashOnly || !knows(usual)) {
      return packet(flash());
    }
    Packet old = packet(usual);
    if (!knows(flash())) {
      return old;
    }
    Packet late = packet(flash());
    boolean lateFits = fits(flash(), late);
    if (lateFits != fits(usual, old)) {
      return lateFits ? late : old;
    }
    // Shockwave's names are in capitals, and Flash's are not.
    return side != null
            && flash().named(side, message).stream()
                .anyMatch(each -> each.name().equals(message))
        ? late
        : old;
  }

  private static boolean fits(Codec codec, Packet packet) {
    Reading reading = codec.read(packet);
    Outcome outcome = reading.tree().outcome();
    return reading.layout() != null
        && outcome.error() == null
        && !outcome.endedEarly()
        && outcome.restStart() == packet.bodyEnd();
  }

  private boolean knows(Codec codec) {
    return side != null
        ? !codec.named(side, message).isEmpty()
        : Arrays.stream(Sender.values())
            .anyMatch(each -> !codec.layouts(each, id(codec)).isEmpty());
  }

  private int id(Codec codec) {
    if (side == null) {
      return (int) ExpressionBody.number(message, Short.MIN_VALUE, 0xFFFF) & 0xFFFF;
    }
    List<Layout> named = codec.named(side, message);
    if (named.isEmpty()) {
      throw new PacketException(
          "patch " + codec.patch() + " has no " + side + " message named '" + message + "'");
    }
    return named.get(0).id();
  }

  private Packet packet(Codec codec) {
    return packet(codec, id(codec), null);
  }

  private Packet packet(Codec codec, int id, @Nullable Sender shown) {
    Sender given =
        side != null ? side : shown != null ? shown : context.options().sender();
    Sender sender = given != null ? given : codec.sender(id);
    byte[] bytes =
        writer(sender, FlashFraming.covers(codec.patch()), logged, context).write(body);
    return context.game().framing(codec.patch()).frame(id, sender, Map.of(), bytes);
  }

  private static ExpressionBody writer(
      @Nullable Sender sender, boolean flash, boolean logged, LogContext context) {
    if (sender == null && !flash) {
      throw new InputException(
          "an expression's bytes depend on its sender; say which with --from client or --from server");
    }
    String charset = context.options().charset();
    return new ExpressionBody(
        Objects.requireNonNullElse(sender, Sender.SERVER),
        flash,
        logged,
        charset == null ? null : Charset.forName(charset));
  }
}
