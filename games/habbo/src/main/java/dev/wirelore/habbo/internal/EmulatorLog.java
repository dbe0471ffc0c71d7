package dev.wirelore.habbo.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Sender;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.text.Times;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.spi.LogContext;
import dev.wirelore.core.spi.LogFormat;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The packet lines in the logs of Kepler, Havana and Holograph. */
final class EmulatorLog implements LogFormat {
  private static final Pattern KEPLER =
      Pattern.compile("(?:^|\\h)(?:(SENT)|Received\\h\\([^)]{0,80}\\)):\\h\\d+\\h/\\h");
  private static final Pattern KEPLER_TIME =
      Pattern.compile("\\s*(\\d{4}-\\d\\d-\\d\\d[T ][\\d:.,]+)");
  private static final Pattern HOLOGRAPH =
      Pattern.compile("\\s*\\[([\\d:.]+)] \\[[^]]*] ([<>]) \\[\\d+] ");
  private static final Pattern CARRIAGE_RETURN = Pattern.compile("\\{(13)}");
  private static final Pattern KEPLER_ESCAPE = Pattern.compile("\\{(\\d|1[0-3])}");
  private static final int MOST_DOUBTFUL_ESCAPES = 8;

  @Override
  public String name() {
    return "emulator";
  }

  @Override
  public boolean recognises(List<String> head) {
    return head.stream()
        .anyMatch(line -> KEPLER.matcher(line).find() || HOLOGRAPH.matcher(line).lookingAt());
  }

  @Override
  public Lines open(LogContext context) {
    return (text, number) -> read(text, context, context.origin(number));
  }

  private static void read(String line, LogContext context, Origin place) {
    Matcher holograph = HOLOGRAPH.matcher(line);
    Matcher kepler = KEPLER.matcher(line);
    if (holograph.lookingAt()) {
      byte[] bytes = Escapes.bytes(
          Escapes.numbered(CARRIAGE_RETURN, line.substring(holograph.end())),
          PastedLines.wide(context));
      PastedLines.packets(
          bytes,
          holograph.group(2).equals(">") ? Sender.SERVER : Sender.CLIENT,
          true,
          context,
          place.at(Times.local(holograph.group(1))));
    } else if (kepler.find()) {
      Sender sender = kepler.group(1) == null ? Sender.CLIENT : Sender.SERVER;
      String shown = PastedLines.withoutTrailingBlanks(line.substring(kepler.end()));
      // Kepler puts one space after what it received.
      shown = sender == Sender.CLIENT && shown.endsWith(" ")
          ? shown.substring(0, shown.length() - 1)
          : shown;
      Matcher time = KEPLER_TIME.matcher(line);
      PastedLines.packets(
          keplerBytes(shown, sender, context),
          sender,
          false,
          context,
          place.at(time.lookingAt() ? Times.local(time.group(1)) : null));
    } else {
      context.skip(line, place.line());
    }
  }

  /** Kepler writes byte 2 and the typed text "{2}" alike. It is text if only that reading fits, and puts it inside chat. */
  private static byte[] keplerBytes(String shown, Sender sender, LogContext context) {
    Function<String, byte[]> unescape =
        text -> Escapes.bytes(Escapes.numbered(KEPLER_ESCAPE, text), PastedLines.wide(context));
    byte[] plain = unescape.apply(shown);
    var escapes = KEPLER_ESCAPE.matcher(shown).results().toList();
    if (escapes.isEmpty()
        || escapes.size() > MOST_DOUBTFUL_ESCAPES
        || wholeTree(plain, sender, context) != null) {
      return plain;
    }
    for (var escape : escapes) {
      var literal = new ByteArrayOutputStream();
      literal.writeBytes(unescape.apply(shown.substring(0, escape.start())));
      literal.writeBytes(escape.group().getBytes(US_ASCII));
      literal.writeBytes(unescape.apply(shown.substring(escape.end())));
      Tree tree = wholeTree(literal.toByteArray(), sender, context);
      if (tree != null
          && tree.root().children().stream()
              .anyMatch(node -> node.field() != null
                  && node.field().mark() == Field.Mark.CHAT
                  && node.value().toString().contains(escape.group()))) {
        return literal.toByteArray();
      }
    }
    return plain;
  }

  /** The fields, if a layout uses up every byte. */
  private static @Nullable Tree wholeTree(byte[] bytes, Sender sender, LogContext context) {
    int end = bytes.length
        - (sender == Sender.SERVER && bytes[bytes.length - 1] == ShockwaveFraming.END ? 1 : 0);
    if (end < ShockwaveFraming.ID || !B64.isValid(bytes, 0, ShockwaveFraming.ID)) {
      return null;
    }
    Protocol protocol = context.options().definitions().protocol(context.game().name());
    Codec codec = protocol.codec(Objects.requireNonNullElse(
        context.options().patch(context.game()), protocol.defaultPatch()));
    Tree tree = codec
        .read(new ShockwaveFraming(context.game()).withoutLength(sender, bytes, end, Origin.NONE))
        .tree();
    return tree.outcome().error() == null && tree.outcome().restStart() == end ? tree : null;
  }
}
