package dev.wirelore.capture.internal.input;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.spi.Heading;
import dev.wirelore.core.spi.LogContext;
import dev.wirelore.core.spi.LogFormat;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Joins the rows of hex dumps into runs of bytes, and has a game's framer cut those. */
final class HexDump implements LogFormat.Lines {
  /** The widths at which dumping tools wrap their rows. */
  private static final Set<Integer> ROW_WIDTHS = Set.of(8, 16, 30, 32);

  private final LogContext context;
  private final ByteArrayOutputStream body = new ByteArrayOutputStream();
  private Heading heading = new Heading(null, false);
  private @Nullable Origin start;
  private @Nullable HexRow previous;
  private long runLength;
  private int strayCharacters;
  private boolean repeats;

  HexDump(LogContext context) {
    this.context = context;
  }

  static boolean recognises(List<String> head) {
    // Habbo's own notation is full of bracketed numbers, which are no decimal dump.
    return head.stream()
        .anyMatch(line -> !line.contains("][")
            && HexRow.parse(line, false).bytes().length >= (head.size() > 2 ? 4 : 2));
  }

  @Override
  public void line(String text, long number) {
    // In the proxy's raw text column, a byte 0A or 0D leaves a stray line that may look like hex.
    int visible = text.replace("*/", "").stripLeading().length();
    if (visible < strayCharacters) {
      strayCharacters -= text.replace("*/", "").length() + 1;
      return;
    }
    strayCharacters = 0;
    if (previous != null && previous.offset() != null && closesOffsetDump(text.strip())) {
      return;
    }
    Heading found = context.game().heading(text);
    HexRow row = found == null ? HexRow.parse(text, previous != null && previous.decimal()) : null;
    if (row == null || row.isProse()) {
      boolean blankInsideDump = text.isBlank()
          && previous != null
          && (previous.offset() != null || heading.sender() != null);
      if (found != null || start != null && !blankInsideDump && runLength > 0) {
        finish();
      }
      if (found != null) {
        heading = found;
        start = found.injected()
            ? context.origin(number).with(Origin.Tag.INJECTED)
            : context.origin(number);
      }
      return;
    }
    String lead = text.stripLeading();
    if (runLength > 0 && (lead.startsWith("/*") || lead.startsWith("{") || startsAnew(row))) {
      finish();
    }
    feed(row.bytes(), number);
    previous = row;
    strayCharacters = row.missingText();
    if (row.mistake() != null) {
      context.sink().problem(context.origin(number), row.mistake());
      finish();
      feed(row.after(), number);
    }
    if (row.offset() == null
        && strayCharacters == 0
        && !text.contains(";")
        && (text.contains("}") || text.contains("*/"))) {
      finish();
    }
  }

  /** hexdump writes "*" for rows equal to the last, and ends with the bare length. */
  private boolean closesOffsetDump(String text) {
    boolean length =
        text.matches("\\p{XDigit}{7,8}") && (repeats || Long.parseLong(text, 16) == runLength);
    if (length) {
      repeatUpTo(Long.parseLong(text, 16));
    }
    repeats |= text.equals("*");
    return length || text.equals("*");
  }

  private void repeatUpTo(long offset) {
    while (repeats
        && previous != null
        && runLength < offset
        && offset - runLength <= Limits.PACKET_BYTES) {
      feed(previous.bytes(), 0);
    }
    repeats = false;
  }

  private boolean startsAnew(HexRow row) {
    String offset = row.offset();
    if (offset != null) {
      repeatUpTo(Long.parseLong(offset, 16));
      return Long.parseLong(offset, 16) != runLength
          && !offset.equals(("%0" + offset.length() + "d").formatted(runLength));
    }
    int width = previous == null ? 0 : previous.bytes().length;
    boolean wrapped = ROW_WIDTHS.contains(width) && row.bytes().length <= width;
    if (context.options().id() != Packet.NO_ID) {
      return !wrapped;
    }
    if (!context.game().recognisable()) {
      return true;
    }
    // One packet a line is as common as one dump over many lines. A whole packet after a broken one
    // shows which.
    return context.framer(heading.sender()).pending() > 0
        && (!wrapped
            || row.bytes().length == runLength
                && Trial.framing(
                        context.game(),
                        context.options(),
                        heading.sender(),
                        Objects.requireNonNull(previous).bytes(),
                        true)
                    .clean())
        && Trial.framing(
                context.game(),
                context.options(),
                heading.sender() == null ? context.options().sender() : heading.sender(),
                row.bytes(),
                true)
            .clean();
  }

  private void feed(byte[] bytes, long number) {
    start = start == null ? context.origin(number) : start;
    if (context.options().id() == Packet.NO_ID) {
      context
          .framer(heading.sender())
          .feed(bytes, runLength == 0 || number == 0 ? start : context.origin(number));
    } else if (body.size() <= Limits.PACKET_BYTES) {
      body.writeBytes(bytes);
    }
    runLength += bytes.length;
  }

  @Override
  public void finish() {
    if (start != null && body.size() > 0) {
      context.body(body.toByteArray(), start);
    }
    context.framer(heading.sender()).finish();
    body.reset();
    heading = new Heading(null, false);
    start = null;
    previous = null;
    runLength = 0;
    repeats = false;
  }
}
