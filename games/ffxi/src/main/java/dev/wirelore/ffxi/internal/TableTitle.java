package dev.wirelore.ffxi.internal;

import dev.wirelore.core.Sender;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The line above one of PacketViewer's tables.
 *
 * @param time what stands in its first brackets
 */
record TableTitle(@Nullable String time, @Nullable Sender sender) {
  private static final Pattern TITLE = Pattern.compile(
      "\\s*(?:\\[([^]]*)])?\\s*(?:(incoming|outgoing)\\s+(?:packet|[<>]))?",
      Pattern.CASE_INSENSITIVE);

  static Sender sender(String word) {
    return word.equalsIgnoreCase("incoming") ? Sender.SERVER : Sender.CLIENT;
  }

  /** Null if the line is no title. The usual titles and rulers are known without the pattern. */
  static @Nullable TableTitle read(String line) {
    int close = line.startsWith("[") ? line.indexOf(']') : -1;
    if (close > 0 && line.startsWith("] Incoming packet", close)) {
      return new TableTitle(line.substring(1, close), Sender.SERVER);
    }
    if (close > 0 && line.startsWith("] Outgoing packet", close)) {
      return new TableTitle(line.substring(1, close), Sender.CLIENT);
    }
    boolean ruler = line.startsWith("        |") || line.startsWith("    -");
    return line.isEmpty() || ruler && line.indexOf('P') < 0 ? null : readAny(line);
  }

  static @Nullable TableTitle readAny(String line) {
    Matcher title = TITLE.matcher(line);
    if (!title.lookingAt()) {
      return null;
    }
    Sender sender = title.group(2) != null
        ? sender(title.group(2))
        : line.contains("NPC ID:") ? Sender.SERVER : null;
    return title.group(1) != null || sender != null || line.contains("Packet 0x")
        ? new TableTitle(title.group(1), sender)
        : null;
  }
}
