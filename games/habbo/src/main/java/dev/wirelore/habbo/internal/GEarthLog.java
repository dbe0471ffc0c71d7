package dev.wirelore.habbo.internal;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.choice.Hinted;
import dev.wirelore.core.spi.LogContext;
import dev.wirelore.core.spi.LogFormat;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** G-Earth's window and terminal, and loggers in Tanji's style. */
final class GEarthLog implements LogFormat {
  private static final Pattern PACKET = Pattern.compile(
      "\\s*+(?:\\[(?<mark>\\w+)]\\s*)?(?:(?<incoming>" + LoggerWords.INCOMING + ")|"
          + LoggerWords.OUTGOING
          + ")(?:\\s?\\([^)]*\\))?\\s?(?:\\[(?<about>[^]]*)])?\\s*(?:<-|->|-->|<--)(?: |$)(?<shown>.*)",
      Pattern.DOTALL);
  private static final Pattern TIME =
      Pattern.compile("\\(" + LoggerWords.TIMESTAMP + ": (\\d{1,15})\\)");
  private static final Pattern MARKS = Pattern.compile("(?:\\[[^]\\[]++] ?)++");
  private static final Pattern MARK = Pattern.compile("\\[([^]\\[]*)]");
  private static final Pattern BLOCKED = Pattern.compile(LoggerWords.BLOCKED);
  private static final Pattern SKIPPED = Pattern.compile("<" + LoggerWords.SKIPPED + ">");
  private static final Pattern SEPARATOR = Pattern.compile("-{8,}+");
  private static final Pattern ID = Pattern.compile("-?\\d{1,5}");

  /** Tanji's hex view. A hash has 32 digits too, but hardly starts with a length. */
  private static final Pattern HEX_MARK = Pattern.compile("0000[\\dA-F]{8,}+");

  /** Not a hash, an id, an obfuscated class or one of the logger's own marks. */
  private static final Pattern NAME = Pattern.compile("(?!\\p{XDigit}{32}|" + LoggerWords.BLOCKED
      + "$|" + LoggerWords.REPLACED + "$)[A-Za-z]\\w{0,99}");

  @Override
  public String name() {
    return "gearth";
  }

  @Override
  public boolean recognises(List<String> head) {
    return head.stream().anyMatch(GEarthLog::showsPacket)
        || IntStream.range(1, head.size())
            .anyMatch(i -> head.get(i).contains("-".repeat(20)) && endsEntry(head, i));
  }

  private static boolean showsPacket(String line) {
    if (!line.contains("-")) {
      return false;
    }
    Matcher packet = PACKET.matcher(line);
    // "Outgoing -> see below" is prose.
    return packet.matches()
        && (line.substring(0, packet.start("shown")).matches(".*(\\d|ING -->).*")
            || Escapes.appearIn(packet.group("shown")));
  }

  /** Some views have no line with an arrow, and only the dashes after them show the logger. */
  private static boolean endsEntry(List<String> lines, int dashes) {
    String before = lines.get(dashes - 1).strip();
    return SKIPPED.matcher(lines.get(dashes).strip()).lookingAt()
        || SKIPPED.matcher(before).lookingAt()
        || lines.get(dashes).strip().equals("-".repeat(20))
            && (Expression.startsIn(before) && before.matches("(?s)\\{(in|out|l)\\b.*")
                || dashes > 1
                    && before.matches("0000\\p{XDigit}{4}")
                    && LoggerEntry.DUMP_ROW.matcher(lines.get(dashes - 2)).matches());
  }

  @Override
  public Lines open(LogContext context) {
    return new Entries(context);
  }

  /** Gathers lines into entries. It is also their sink, to give Flash packets the log's name for them. */
  private static final class Entries implements Lines, PacketSink {
    private final PacketSink sink;
    private final LogContext context;
    private LoggerEntry entry = new LoggerEntry();

    Entries(LogContext given) {
      sink = given.sink();
      context = given.withSink(this);
    }

    @Override
    public void line(String text, long number) {
      Matcher packet = PACKET.matcher(text);
      if (packet.matches()) {
        packetLine(packet, number);
      } else if (!otherLine(text.strip(), number)) {
        context.skip(text, number);
      }
    }

    private void packetLine(Matcher packet, long number) {
      if (entry.sender != null || entry.skipped || entry.expression != null || entry.hasDump()) {
        finish();
      }
      entry.line = number;
      entry.sender = packet.group("incoming") == null ? Sender.CLIENT : Sender.SERVER;
      if (packet.group("mark") != null) {
        entry.blocked |= BLOCKED.matcher(packet.group("mark")).matches();
      }
      if (packet.group("about") != null) {
        for (String word : packet.group("about").split(",", -1)) {
          mark(word.strip());
        }
      }
      entry.skipped = SKIPPED.matcher(packet.group("shown")).lookingAt();
      if (!entry.skipped) {
        entry.firstView(packet.group("shown"));
      }
    }

    private boolean otherLine(String line, long number) {
      Matcher time = TIME.matcher(line);
      Matcher skipped = SKIPPED.matcher(line);
      if (line.isEmpty()) {
        return true;
      } else if (SEPARATOR.matcher(line).matches()) {
        finish();
      } else if (skipped.lookingAt()) {
        begin(number);
        entry.skipped = true;
        // G-Earth ends no line after it.
        String rest = line.substring(skipped.end());
        return !SKIPPED.matcher(rest).lookingAt() && otherLine(rest, number);
      } else if (time.matches()) {
        begin(number);
        entry.time = Instant.ofEpochMilli(Long.parseLong(time.group(1)));
      } else if (MARKS.matcher(line).matches() && !line.startsWith("[0][")) {
        begin(number);
        MARK.matcher(line).results().forEach(match -> mark(match.group(1)));
      } else if (Expression.startsIn(line)) {
        if (entry.expression != null) {
          finish();
        }
        entry.line = entry.sender != null || entry.hasBytes() ? entry.line : number;
        entry.expression = line;
      } else {
        return hexLine(line, number);
      }
      return true;
    }

    private boolean hexLine(String line, long number) {
      boolean firstRow =
          line.startsWith("00000000 ") && LoggerEntry.DUMP_ROW.matcher(line).matches();
      if (firstRow && (entry.hasDump() || entry.expression != null)) {
        finish();
      }
      boolean cited = entry.sender != null || entry.hasBytes();
      if (!(cited || firstRow) || entry.expression != null || !entry.hexView(line)) {
        return false;
      }
      entry.line = cited ? entry.line : number;
      return true;
    }

    /** Marks come before the packet, so one that follows a packet belongs to the next. */
    private void begin(long number) {
      if (entry.sender != null || entry.skipped || entry.expression != null || entry.hasDump()) {
        finish();
      }
      entry.line = entry.line == 0 ? number : entry.line;
    }

    private void mark(String word) {
      if (BLOCKED.matcher(word).matches()) {
        entry.blocked = true;
      } else if (ID.matcher(word).matches()) {
        entry.id = entry.id == Packet.NO_ID ? Integer.parseInt(word) & 0xFFFF : entry.id;
      } else if (HEX_MARK.matcher(word).matches()) {
        entry.rawHexView(word);
      } else if (entry.name == null && NAME.matcher(word).matches()) {
        entry.name = messageName(word);
      }
    }

    @Override
    public void finish() {
      if (entry.name == null && entry.expression != null) {
        String named = Expression.name(entry.expression);
        entry.name = named != null && NAME.matcher(named).matches() ? messageName(named) : null;
      }
      entry.emit(context);
      entry = new LoggerEntry();
    }

    @Override
    public void packet(Packet packet) {
      sink.packet(
          entry.name != null && Hinted.of(packet).framing() instanceof FlashFraming
              ? Hinted.of(packet).named(entry.name).on(packet)
              : packet);
    }

    @Override
    public void problem(Origin origin, String message) {
      sink.problem(origin, message);
    }
  }

  /** A client's class is named for its message, with one of a few endings. */
  private static String messageName(String word) {
    return word.replaceFirst("(?<=.)(MessageEvent|(Message)?(Parser|Composer))$", "");
  }
}
