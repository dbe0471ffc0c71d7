package dev.wirelore.core;

import java.time.temporal.Temporal;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where and when a packet was found.
 *
 * @param file the input's name, or empty for a paste
 * @param line in a text file, from 1; otherwise 0
 * @param time an {@code Instant}, or a local date or time where the log names no zone
 * @param stream the connection, in a capture
 * @param patch the patch, where the input itself names one
 * @param charset the character set, where the input itself names one
 */
public record Origin(
    String file,
    long line,
    @Nullable Temporal time,
    @Nullable String stream,
    Set<Tag> tags,
    @Nullable String patch,
    @Nullable String charset) {
  /** For a packet that was built, not found. */
  public static final Origin NONE = of("", 0);

  /** What is known about a packet beyond its bytes. */
  public enum Tag {
    /** The same packet was sent before. */
    RESEND,
    /** Packets are missing just before this one. */
    AFTER_LOSS,
    /** A tool, not the game, made it. */
    INJECTED,
    /** A tool kept it from arriving. */
    BLOCKED,
    /** Its secrets are not the real ones. */
    MASKED;

    /** The key that marks it in JSON Lines. */
    public String key() {
      return this == AFTER_LOSS ? "afterLoss" : name().toLowerCase(Locale.ROOT);
    }
  }

  public static Origin of(String file, long line) {
    return new Origin(file, line, null, null, Set.of(), null, null);
  }

  public Origin at(@Nullable Temporal when) {
    return new Origin(file, line, when, stream, tags, patch, charset);
  }

  public Origin with(Tag tag) {
    Set<Tag> more = EnumSet.of(tag);
    more.addAll(tags);
    return new Origin(file, line, time, stream, more, patch, charset);
  }

  /** The place in words, such as {@code full.log line 12}; empty if there is none. */
  public String place() {
    return (file + (line > 0 ? " line " + line : "") + (stream == null ? "" : " " + stream))
        .strip();
  }
}
