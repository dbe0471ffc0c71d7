package dev.wirelore.ffxi.internal;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.text.Times;
import dev.wirelore.core.spi.Framer;
import dev.wirelore.core.spi.LogContext;
import dev.wirelore.core.spi.LogFormat;
import java.io.File;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The ruled tables that PacketViewer, captain, EventView and the NPC loggers write. */
final class PacketViewerLog implements LogFormat {
  private static final Pattern RULER = Pattern.compile("\\s*\\|\\s+0\\s+1\\s+2\\s+3\\s");
  private static final Pattern VALUE = Pattern.compile("\\s*[A-Za-z][\\w ]{0,30}: ");
  private static final Pattern SIDE_IN_PATH = Pattern.compile(
      ".*(incoming|outgoing)[^/\\\\]*(?:[/\\\\][^/\\\\]*)?", Pattern.CASE_INSENSITIVE);

  @Override
  public String name() {
    return "packetviewer";
  }

  @Override
  public boolean recognises(List<String> head) {
    var row = new TableRow();
    return head.stream()
        .anyMatch(line -> RULER.matcher(line).lookingAt()
            || line.contains(" | ")
                && line.strip().startsWith("0 |")
                && row.read(line)
                && row.index != TableRow.DAMAGED);
  }

  @Override
  public Lines open(LogContext context) {
    return new Tables(context);
  }

  private static final class Tables implements Lines {
    private static final int LAST_ROW = 0x20;

    private final LogContext context;
    private final @Nullable Sender senderInPath;
    private final TableRow row = new TableRow();
    private final byte[] bytes = new byte[(LAST_ROW + 1) * TableRow.CELLS];
    private int size;
    private @Nullable Origin title;
    private @Nullable Sender senderInTitle;
    private String titleText = "";

    /** Whether the title says that a packet follows, and is not just a line with a time. */
    private boolean announced;

    private int nextRow;

    Tables(LogContext context) {
      this.context = context;
      Matcher side = SIDE_IN_PATH.matcher(absolute(context.file()));
      senderInPath = side.matches() && context.options().sender() == null
          ? TableTitle.sender(side.group(1))
          : null;
    }

    /** The folder that shows the sender may be the one that the user stands in. */
    private static String absolute(String file) {
      return file.isEmpty() ? "" : new File(file).getAbsolutePath();
    }

    @Override
    public void line(String text, long number) {
      if (row.read(text)) {
        row(number);
        return;
      }
      if (size > 0 && !text.isBlank()) {
        finish();
      }
      TableTitle heading = TableTitle.read(text);
      if (heading == null) {
        other(text, number);
      } else {
        boolean announces = heading.sender() != null || text.contains("Packet 0x");
        // A title may go on over a second line.
        if (title != null && !(announced && number == title.line() + 1 && !text.contains(" 0x"))) {
          finish();
        }
        announced |= announces;
        titleText = text;
        nextRow = 0;
        Origin origin = context.origin(number).at(Times.local(heading.time()));
        origin = text.contains("Injected") ? origin.with(Origin.Tag.INJECTED) : origin;
        title = text.contains("Blocked") ? origin.with(Origin.Tag.BLOCKED) : origin;
        senderInTitle = heading.sender();
      }
    }

    /** Rulers belong to a table, and so do the values that some loggers list under a title. */
    private void other(String text, long number) {
      int at = 0;
      while (at < text.length() && text.charAt(at) <= ' ') {
        at++;
      }
      boolean ruler = text.startsWith("|  0", at) || text.startsWith("-----", at);
      if (at < text.length() && !ruler && !(announced && VALUE.matcher(text).lookingAt())) {
        context.skip(text, number);
      }
    }

    private void row(long number) {
      int index = row.index;
      if (index == 0 && size > 0) {
        finish();
      }
      if (index != nextRow || size != index * TableRow.CELLS || index > LAST_ROW) {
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
      System.arraycopy(row.bytes, 0, bytes, size, row.length);
      size += row.length;
      if (size >= FfxiFraming.HEADER && size == FfxiFraming.size(bytes, 0)) {
        finish();
      }
    }

    @Override
    public void finish() {
      if (title != null && size > 0) {
        Framer framer = context.framer(senderInTitle == null ? senderInPath : senderInTitle);
        framer.feed(bytes, 0, size, title);
        framer.finish();
      } else if (title != null && announced && nextRow >= 0) {
        context.sink().problem(title, "no bytes follow this title");
      } else if (title != null && nextRow == 0) {
        context.skip(titleText, title.line());
      }
      announced = false;
      titleText = "";
      size = 0;
      title = null;
      senderInTitle = null;
      nextRow = 0;
    }
  }
}
