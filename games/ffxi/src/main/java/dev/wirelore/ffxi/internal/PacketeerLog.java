package dev.wirelore.ffxi.internal;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.text.HexDigits;
import dev.wirelore.core.internal.text.Times;
import dev.wirelore.core.spi.LogContext;
import dev.wirelore.core.spi.LogFormat;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text files of Ashita's Packeteer. Their text column holds raw bytes, so rows are cut by count. */
final class PacketeerLog implements LogFormat {
  private static final Pattern TITLE = Pattern.compile(
      "\\s*(?:\\[([^]]*)]\\s*)?\\[(C->S|S->C)]\\s*(?:Packet)?Id:\\s*(?:0x)?\\p{XDigit}+(?:\\D*Size:\\s*(\\d{1,3}))?.*");
  private static final Pattern CELLS =
      Pattern.compile("\\s*(\\p{XDigit}{2}(?: \\p{XDigit}{2}){0,15})(?: |$)");

  @Override
  public String name() {
    return "packeteer";
  }

  @Override
  public boolean recognises(List<String> head) {
    return head.stream().anyMatch(line -> TITLE.matcher(line).matches());
  }

  @Override
  public Lines open(LogContext context) {
    return new Lines() {
      private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      private final Matcher cells = CELLS.matcher("");
      private @Nullable Origin origin;
      private Sender sender = Sender.CLIENT;
      private int size;

      /** Whether the last row held a line break, after which its text column goes on. */
      private boolean brokenColumn;

      @Override
      public void line(String text, long number) {
        Matcher title = text.contains("->") ? TITLE.matcher(text) : null;
        if (title != null && title.matches()) {
          finish();
          origin = context.origin(number).at(Times.local(title.group(1)));
          sender = title.group(2).startsWith("C") ? Sender.CLIENT : Sender.SERVER;
          size = title.group(3) == null ? 512 : Integer.parseInt(title.group(3));
        } else if (origin != null && text.length() > 1 && cells.reset(text).lookingAt()) {
          for (int at = cells.start(1); at < cells.end(1); at += 3) {
            bytes.write(HexDigits.pair(text, at));
          }
          if (bytes.size() >= size) {
            finish();
          }
          brokenColumn = text.contains("0A") || text.contains("0D");
        } else if (!brokenColumn || text.length() > TableRow.CELLS) {
          context.skip(text, number);
        }
      }

      @Override
      public void finish() {
        if (origin != null && bytes.size() == 0) {
          context.sink().problem(origin, "no bytes follow this title");
        } else if (origin != null) {
          context.packets(bytes.toByteArray(), sender, origin);
        }
        origin = null;
        bytes.reset();
      }
    };
  }
}
