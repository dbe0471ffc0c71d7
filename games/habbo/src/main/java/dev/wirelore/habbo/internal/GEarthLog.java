package dev.wirelore.habbo.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Sender;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.spi.LogContext;
import dev.wirelore.core.spi.LogFormat;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** G-Earth's window and terminal, and loggers in Tanji's style. Their guessed expressions are ignored. */
final class GEarthLog implements LogFormat {
  private static final Pattern PACKET = Pattern.compile(
      "\\s*(\\[\\w+]\\s*)?(?i:(incoming|inkomend|chegando)|outgoing|uitgaand|saindo)(?:\\s?\\([^)]*\\))?\\s?(?:\\[[^]]*])?\\s*(?:<-|->|-->|<--)(?: |$)(.*)",
      Pattern.DOTALL);
  private static final Pattern TIME = Pattern.compile("\\(timestamp: (\\d{1,15})\\)");
  private static final Pattern HEX_VIEW = Pattern.compile("\\p{XDigit}{2}(?: \\p{XDigit}{2})++");

  @Override
  public String name() {
    return "gearth";
  }

  @Override
  public boolean recognises(List<String> head) {
    return head.stream().anyMatch(line -> PACKET.matcher(line).matches());
  }

  @Override
  public Lines open(LogContext context) {
    return new Lines() {
      private @Nullable Instant time;
      private boolean blocked;

      @Override
      public void line(String text, long number) {
        Matcher packet = PACKET.matcher(text);
        if (!packet.matches()) {
          Matcher stamp = TIME.matcher(text);
          time = stamp.find() ? Instant.ofEpochMilli(Long.parseLong(stamp.group(1))) : time;
          blocked |= text.contains("[Blocked]");
          return;
        }
        Origin origin = context.origin(number).at(time);
        blocked |= packet.group(1) != null && packet.group(1).strip().equalsIgnoreCase("[blocked]");
        read(
            packet.group(3),
            packet.group(2) == null ? Sender.CLIENT : Sender.SERVER,
            context,
            blocked ? origin.with(Origin.Tag.BLOCKED) : origin);
        time = null;
        blocked = false;
      }
    };
  }

  private static void read(String shown, Sender sender, LogContext context, Origin origin) {
    if (shown.isBlank() || shown.startsWith("<packet skipped>")) {
      context.sink().problem(origin, "the logger left this packet's bytes out");
      return;
    }
    byte[] bytes = HEX_VIEW.matcher(shown.strip()).matches()
        ? HexFormat.ofDelimiter(" ").parseHex(shown.strip())
        : Escapes.bytes(Escapes.numbered(Escapes.BRACKETS, shown), PastedLines.wide(context));
    // A Flash line states its length, so blanks beyond it were added by an editor.
    long stated = bytes.length > 4 && bytes[0] == 0 ? 4L + Bytes.i32be(bytes, 0) : bytes.length;
    boolean padded = stated < bytes.length
        && new String(bytes, (int) stated, bytes.length - (int) stated, ISO_8859_1).isBlank();
    PastedLines.packets(
        padded ? Arrays.copyOf(bytes, (int) stated) : bytes, sender, false, context, origin);
  }
}
