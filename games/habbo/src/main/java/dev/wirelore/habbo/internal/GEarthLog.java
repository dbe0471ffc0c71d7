package dev.wirelore.habbo.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.choice.Hinted;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.spi.LogContext;
import dev.wirelore.core.spi.LogFormat;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** G-Earth's window and terminal, and loggers in Tanji's style. Their guessed expressions are ignored. */
final class GEarthLog implements LogFormat {
  private static final Pattern PACKET = Pattern.compile(
      "\\s*(\\[\\w+]\\s*)?(?i:(incoming|inkomend|chegando)|outgoing|uitgaand|saindo)(?:\\s?\\([^)]*\\))?\\s?(?:\\[([^]]*)])?\\s*(?:<-|->|-->|<--)(?: |$)(.*)",
      Pattern.DOTALL);
  private static final Pattern TIME = Pattern.compile("\\(timestamp: (\\d{1,15})\\)");
  private static final Pattern BRACKETS = Pattern.compile("\\[([^]\\[]*)]");

  /** Not a hash, an id, an obfuscated class or one of the logger's own marks. */
  private static final Pattern NAME =
      Pattern.compile("(?!\\p{XDigit}{32}|Blocked$|Replaced$)[A-Za-z]\\w{0,99}");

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
  public Lines open(LogContext given) {
    var sink = new NamingSink(given.sink());
    var context = new LogContext(given.game(), given.file(), given.options(), sink);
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
          if (text.contains("--------")) {
            sink.name = null;
          } else if (text.stripLeading().startsWith("[")) {
            sink.name =
                firstName(BRACKETS.matcher(text).results().map(match -> match.group(1)), sink.name);
          }
          return;
        }
        Origin origin = context.origin(number).at(time);
        blocked |= packet.group(1) != null && packet.group(1).strip().equalsIgnoreCase("[blocked]");
        if (sink.name == null && packet.group(3) != null) {
          sink.name = firstName(Arrays.stream(packet.group(3).split(",")), null);
        }
        read(
            packet.group(4),
            packet.group(2) == null ? Sender.CLIENT : Sender.SERVER,
            context,
            blocked ? origin.with(Origin.Tag.BLOCKED) : origin);
        time = null;
        blocked = false;
        sink.name = null;
      }
    };
  }

  /** A client's class is named for its message, with one of a few endings. */
  private static @Nullable String firstName(Stream<String> words, @Nullable String otherwise) {
    return words
        .map(String::strip)
        .filter(NAME.asMatchPredicate())
        .map(word -> word.replaceFirst("(?<=.)(MessageEvent|(Message)?(Parser|Composer))$", ""))
        .findFirst()
        .orElse(otherwise);
  }

  /** Gives Flash packets the name that the log has for them, since their ids change with each build. */
  private static final class NamingSink implements PacketSink {
    private final PacketSink sink;

    @Nullable
    String name;

    NamingSink(PacketSink sink) {
      this.sink = sink;
    }

    @Override
    public void packet(Packet packet) {
      sink.packet(
          name != null && packet.framing() instanceof FlashFraming
              ? Hinted.of(packet).named(name).on(packet)
              : packet);
    }

    @Override
    public void problem(Origin origin, String message) {
      sink.problem(origin, message);
    }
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
