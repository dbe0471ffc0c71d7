package dev.wirelore.ffxi.internal;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.text.Times;
import dev.wirelore.core.spi.LogContext;
import dev.wirelore.core.spi.LogFormat;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The ruled tables that PacketViewer, captain, EventView and the NPC loggers write. */
final class PacketViewerLog implements LogFormat {
  private static final Pattern ROW = Pattern.compile(
      "\\s*(\\p{XDigit}{1,3})\\s+\\|((?:\\s+(?:\\p{XDigit}{2}|--)(?=\\s|$)){1,16})(.*)",
      Pattern.DOTALL);
  private static final Pattern ROW_START = Pattern.compile("\\s*\\p{XDigit}{1,3}\\s+\\|\\s");
  private static final Pattern RULER = Pattern.compile("\\s*\\|\\s+0\\s+1\\s+2\\s+3\\s");
  private static final Pattern TITLE = Pattern.compile(
      "\\s*(?:\\[([^]]*)])?\\s*(?:(incoming|outgoing)\\s+(?:packet|[<>]))?",
      Pattern.CASE_INSENSITIVE);
  private static final Pattern SIDE_IN_PATH = Pattern.compile(
      ".*(incoming|outgoing)[^/\\\\]*(?:[/\\\\][^/\\\\]*)?", Pattern.CASE_INSENSITIVE);

  @Override
  public String name() {
    return "packetviewer";
  }

  @Override
  public boolean recognises(List<String> head) {
    return head.stream()
        .anyMatch(line -> RULER.matcher(line).lookingAt()
            || line.contains(" | ")
                && ROW.matcher(line).matches()
                && line.strip().startsWith("0 |"));
  }

  @Override
  public Lines open(LogContext context) {
    return new Tables(context);
  }

  private static Sender sender(String word) {
    return word.equalsIgnoreCase("incoming") ? Sender.SERVER : Sender.CLIENT;
  }

  private static final class Tables implements Lines {
    private final LogContext context;
    private final @Nullable Sender senderInPath;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private @Nullable Origin title;
    private @Nullable Sender senderInTitle;
    private int nextRow;

    Tables(LogContext context) {
      this.context = context;
      Matcher side = SIDE_IN_PATH.matcher(absolute(context.file()));
      senderInPath =
          side.matches() && context.options().sender() == null ? sender(side.group(1)) : null;
    }

    /** The folder that shows the sender may be the one that the user stands in. */
    private static String absolute(String file) {
      return file.isEmpty() ? "" : new File(file).getAbsolutePath();
    }

    @Override
    public void line(String text, long number) {
      if (ROW_START.matcher(text).lookingAt()) {
        row(text, number);
        return;
      }
      if (bytes.size() > 0 && !text.isBlank()) {
        finish();
      }
      Matcher heading = TITLE.matcher(text);
      if (heading.lookingAt()
          && (heading.group(1) != null
              || heading.group(2) != null
              || text.contains("NPC ID:")
              || text.contains("Packet 0x"))) {
        Origin origin = context.origin(number).at(Times.local(heading.group(1)));
        origin = text.contains("Injected") ? origin.with(Origin.Tag.INJECTED) : origin;
        title = text.contains("Blocked") ? origin.with(Origin.Tag.BLOCKED) : origin;
        senderInTitle = heading.group(2) != null
            ? sender(heading.group(2))
            : text.contains("NPC ID:") ? Sender.SERVER : null;
      }
    }

    private void row(String text, long number) {
      Matcher row = ROW.matcher(text);
      int index = row.matches() ? Integer.parseInt(row.group(1), 16) : -1;
      if (index == 0 && bytes.size() > 0) {
        finish();
      }
      if (index != nextRow || bytes.size() != index * 16 || index > 0x20) {
        // The rows that follow a bad one are not reported again.
        if (nextRow >= 0 && index != 0) {
          context
              .sink()
              .problem(
                  context.origin(number),
                  "this row of the table is damaged, or the one before it is");
        }
        nextRow = index == 0 ? 0 : -1;
        if (index != 0) {
          return;
        }
      }
      title = title == null ? context.origin(number) : title;
      nextRow++;
      bytes.writeBytes(
          HexFormat.of().parseHex(row.group(2).replace("--", "").replaceAll("\\s", "")));
      if (bytes.size() >= FfxiFraming.HEADER
          && bytes.size() == FfxiFraming.size(bytes.toByteArray(), 0)) {
        finish();
      }
    }

    @Override
    public void finish() {
      if (title != null && bytes.size() > 0) {
        context.packets(
            bytes.toByteArray(), senderInTitle == null ? senderInPath : senderInTitle, title);
      }
      bytes.reset();
      title = null;
      senderInTitle = null;
      nextRow = 0;
    }
  }
}
