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

  static final String NO_BYTES = "no bytes follow this title";

  private final LogContext context;
  private final ByteArrayOutputStream body = new ByteArrayOutputStream();
  private final AfterGap.Patience patience = new AfterGap.Patience();
  private Heading heading = new Heading(null, false);
  private @Nullable Origin start;
  private @Nullable HexRow previous;
  private long runLength;

  /** The offset at which the run began. */
  private long base;

  private @Nullable AfterGap afterGap;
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

  static String jump(long expected, long found) {
    return "the offset jumps from %04X to %04X, so rows are %s"
        .formatted(expected, found, found > expected ? "missing" : "repeated or out of order");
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
      if (found == null
          && text.chars().anyMatch(Character::isLetterOrDigit)
          && !text.contains("{")) {
        context.skip(text, number);
      } else if (found != null) {
        // A title may stand at the end of a line of other things.
        if (text.indexOf(0) >= 0) {
          context.skip(text, number);
        }
        heading = found;
        start = found.injected()
            ? context.origin(number).with(Origin.Tag.INJECTED)
            : context.origin(number);
      }
      return;
    }
    String lead = text.stripLeading();
    if (row.offset() != null && followsOffsets() && !continues(row.offset())) {
      jumpTo(Long.parseLong(row.offset(), 16), number);
    } else if (runLength > 0
        && (lead.startsWith("/*") || lead.startsWith("{") || startsAnew(row))) {
      finish();
    }
    if (runLength == 0 && row.offset() != null) {
      base = Long.parseLong(row.offset(), 16);
    }
    feed(row.bytes(), number);
    previous = row;
    strayCharacters = row.missingText();
    if (row.mistake() != null) {
      context.sink().problem(context.origin(number), row.mistake());
      finish();
      if (row.after().length > 0) {
        feed(row.after(), number);
      }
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
    boolean length = text.matches("\\p{XDigit}{7,8}")
        && (repeats || Long.parseLong(text, 16) == base + runLength);
    if (length) {
      repeatUpTo(Long.parseLong(text, 16));
    }
    repeats |= text.equals("*");
    return length || text.equals("*");
  }

  private void repeatUpTo(long offset) {
    while (repeats
        && previous != null
        && base + runLength < offset
        && offset - base - runLength <= Limits.PACKET_BYTES) {
      feed(previous.bytes(), 0);
    }
    repeats = false;
  }

  private boolean followsOffsets() {
    return runLength > 0 && previous != null && previous.offset() != null;
  }

  /** The offset may be in hex or in decimal. */
  private boolean continues(String offset) {
    repeatUpTo(Long.parseLong(offset, 16));
    return Long.parseLong(offset, 16) == base + runLength
        || offset.equals(("%0" + offset.length() + "d").formatted(runLength));
  }

  /** An offset of zero, or the one that the run began with, starts the next dump. Any other is a gap. */
  private void jumpTo(long offset, long number) {
    long expected = base + runLength;
    Heading above = heading;
    boolean anew = offset == 0 || offset == base;
    finish();
    if (!anew) {
      context.sink().problem(context.origin(number), jump(expected, offset));
      heading = above;
      afterGap = new AfterGap(context, above.sender(), context.origin(number), patience);
    }
  }

  private boolean startsAnew(HexRow row) {
    if (row.offset() != null) {
      return !continues(row.offset());
    }
    int width = previous == null ? 0 : previous.bytes().length;
    boolean wrapped = ROW_WIDTHS.contains(width) && row.bytes().length <= width;
    if (context.options().id() != Packet.NO_ID) {
      return !wrapped;
    }
    if (!context.game().recognisable()) {
      return true;
    }
    // Lines that show no side may be from both, so each one's side is found afresh.
    if (heading.sender() == null
        && context.options().sender() == null
        && context.framer(null).pending() == 0) {
      return !wrapped
          || Trial.framing(context.game(), context.options(), null, row.bytes(), true)
              .clean();
    }
    // One packet a line is as common as one dump over many lines. A whole packet after a broken one
    // shows which.
    return context.framer(heading.sender()).pending() > 0
        && (!wrapped
            || width == runLength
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
    if (afterGap != null && context.options().id() == Packet.NO_ID) {
      afterGap.feed(bytes, context.origin(number));
    } else if (context.options().id() == Packet.NO_ID) {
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
    if (start != null && body.size() > 0 && afterGap != null) {
      context.sink().problem(start, "skipped " + body.size() + " bytes after the gap");
    } else if (start != null && body.size() > 0) {
      context.body(body.toByteArray(), start);
    } else if (start != null && runLength == 0 && previous == null) {
      context.sink().problem(start, NO_BYTES);
    }
    if (afterGap != null) {
      afterGap.finish();
    }
    afterGap = null;
    base = 0;
    context.framer(heading.sender()).finish();
    body.reset();
    heading = new Heading(null, false);
    start = null;
    previous = null;
    runLength = 0;
    repeats = false;
  }
}
