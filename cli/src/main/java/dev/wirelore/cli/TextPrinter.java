package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.internal.frame.Headers;
import dev.wirelore.core.internal.memo.MessageMemo;
import dev.wirelore.core.internal.text.Printable;
import dev.wirelore.core.internal.text.TextBuffer;
import dev.wirelore.core.internal.text.TimeText;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** A packet for reading: a title line, aligned fields, and perhaps its bytes in matching colours. */
final class TextPrinter {
  private static final String[] COLOURS = {"36", "33", "32", "35", "34", "96", "93", "92", "95"};
  private static final String DIM = "2";
  private static final String UNEXPLAINED = "1;31";
  private static final String DOUBTFUL = "1;33";
  private static final byte[] REST = "(rest)".getBytes(US_ASCII);
  private static final byte[] BYTES = " bytes".getBytes(US_ASCII);
  private static final int INLINE_WIDTH = 96;
  private static final int GAP = 2;
  private final Terminal terminal;
  private final boolean showBytes;
  private final boolean namesFiles;
  private final TextBuffer out = new TextBuffer();
  private final FieldOutline outline = new FieldOutline();
  private final TimeText times = new TimeText();
  private final MessageMemo<byte[]> identities = new MessageMemo<>(this::identity);
  private final ObjLongConsumer<String> header = this::headerField;
  private String[] byteStyles = new String[0];
  private int nextColour;

  TextPrinter(Terminal terminal, boolean showBytes, boolean namesFiles) {
    this.terminal = terminal;
    this.showBytes = showBytes;
    this.namesFiles = namesFiles;
  }

  Outcome print(Reading reading) {
    Packet packet = reading.packet();
    Outcome outcome = outline.read(reading);
    if (showBytes) {
      byteStyles = new String[packet.bytes().length];
      Arrays.fill(byteStyles, DIM);
      nextColour = 0;
    }
    title(reading);
    out.add('\n');
    boolean hasRest = showsRest(reading, outcome);
    int width = Math.max(hasRest ? REST.length : 0, outline.root().widest);
    members(outline.root(), GAP, width);
    if (hasRest) {
      rest(packet, outcome.restStart(), width);
    }
    remark(UNEXPLAINED, "error: ", outcome.error(), "\n");
    remark(DOUBTFUL, "doubt: ", outline.doubt(), "\n");
    if (showBytes) {
      dump(packet.bytes());
    }
    endPacket();
    return outcome;
  }

  /** The title and all the fields on one line. */
  Outcome printLine(Reading reading) {
    Packet packet = reading.packet();
    Outcome outcome = outline.read(reading);
    title(reading);
    for (FieldOutline.Item item = outline.root().firstMember; item != null; item = item.next) {
      out.spaces(GAP);
      beginStyle(style(item));
      out.add(item.label.text);
      endStyle();
      out.add('=');
      item.addTextTo(out);
    }
    if (showsRest(reading, outcome)) {
      out.add("  (rest)=");
      out.hex(packet.bytes(), outcome.restStart(), packet.bodyEnd());
    }
    remark(UNEXPLAINED, "error: ", outcome.error(), "");
    remark(DOUBTFUL, "doubt: ", outline.doubt(), "");
    endPacket();
    return outcome;
  }

  /** Zeros after the last field of a layout that fits are padding. */
  private static boolean showsRest(Reading reading, Outcome outcome) {
    Packet packet = reading.packet();
    boolean fits = reading.layout() != null && reading.layout().known() && outcome.error() == null;
    for (int i = outcome.restStart(); i < packet.bodyEnd(); i++) {
      if (!fits || packet.bytes()[i] != 0) {
        return true;
      }
    }
    return false;
  }

  private void endPacket() {
    out.add('\n');
    try {
      out.drainTo(terminal.out());
    } catch (IOException e) {
      throw new Terminal.OutputFailure(e);
    }
  }

  private void title(Reading reading) {
    Packet packet = reading.packet();
    Origin origin = packet.origin();
    out.add('#');
    out.number(reading.number());
    if (origin.time() != null) {
      out.spaces(GAP);
      times.add(origin.time(), out);
    }
    out.add(identities.get(reading));
    out.number(packet.framing().wire(packet).length);
    out.add(BYTES);
    Framed framed = Framed.of(packet);
    if (framed != null && !framed.isPlain()) {
      Headers.shown(packet).forEach(this::otherHeaderField);
    } else if (packet.id() != Packet.NO_ID) {
      packet.framing().header(packet, header);
    }
    if (namesFiles || origin.stream() != null || !origin.tags().isEmpty()) {
      tagsAndSource(origin);
    }
  }

  /** The part of the title that all packets of a layout share. */
  private byte[] identity(Reading reading) {
    Packet packet = reading.packet();
    String id =
        packet.id() == Packet.NO_ID ? "" : reading.codec().protocol().formatId(packet.id()) + " ";
    String name = reading.layout() == null ? "(unknown)" : reading.layout().title();
    return ("  " + packet.game().name() + " " + reading.codec().patch() + "  "
            + Objects.toString(packet.sender(), "sender unknown") + "  "
            + terminal.styled("1", id + name) + "  ")
        .getBytes(UTF_8);
  }

  private void headerField(String name, long value) {
    if (!name.equals("length") && !name.equals("size")) {
      out.spaces(GAP);
      out.add(name);
      out.add(' ');
      out.number(value);
    }
  }

  private void otherHeaderField(String name, Object value) {
    if (value instanceof Long number) {
      headerField(name, number);
    } else {
      out.add("  " + name + " " + (value instanceof Boolean ? value : Json.write(value)));
    }
  }

  private void tagsAndSource(Origin origin) {
    for (Origin.Tag tag : Origin.Tag.values()) {
      if (origin.tags().contains(tag)) {
        out.add("  [" + tag.key() + "]");
      }
    }
    String source = ((namesFiles ? origin.file() : "") + " "
            + Objects.requireNonNullElse(origin.stream(), ""))
        .strip();
    if (!source.isEmpty()) {
      out.spaces(GAP);
      out.add(terminal.styled(DIM, Printable.escape(source)));
    }
  }

  private void members(FieldOutline.Item parent, int indent, int width) {
    int index = 0;
    for (FieldOutline.Item item = parent.firstMember; item != null; item = item.next, index++) {
      out.spaces(indent);
      if (item.members == 0 || item.numbers || item.length <= INLINE_WIDTH) {
        beginStyle(style(item));
        int used = label(parent, item, index);
        endStyle();
        out.spaces(width - used + GAP);
        item.addTextTo(out);
        out.add('\n');
      } else {
        label(parent, item, index);
        item.addRemarkTo(out);
        out.add('\n');
        members(
            item,
            indent + GAP,
            item.array ? ("[" + (item.members - 1) + "]").length() : item.widest);
      }
    }
  }

  /** Returns the width of what it wrote. */
  private int label(FieldOutline.Item parent, FieldOutline.Item item, int index) {
    if (!parent.array) {
      out.add(item.label.text);
      return item.label.width;
    }
    int before = out.length();
    out.add('[');
    out.number(index);
    out.add(']');
    return out.length() - before;
  }

  private String style(FieldOutline.Item item) {
    if (!item.onWire) {
      return DIM;
    }
    if (!showBytes) {
      return COLOURS[0];
    }
    String colour = COLOURS[nextColour++ % COLOURS.length];
    Arrays.fill(byteStyles, item.startBit / 8, (item.endBit + 7) / 8, colour);
    return colour;
  }

  private void beginStyle(String style) {
    if (terminal.colour()) {
      out.add("\u001B[" + style + "m");
    }
  }

  private void endStyle() {
    beginStyle("0");
  }

  private void rest(Packet packet, int start, int width) {
    byte[] bytes = packet.bytes();
    int length = packet.bodyEnd() - start;
    if (showBytes) {
      Arrays.fill(byteStyles, start, packet.bodyEnd(), UNEXPLAINED);
    }
    out.spaces(GAP);
    beginStyle(UNEXPLAINED);
    out.add(REST);
    endStyle();
    out.spaces(width - REST.length + GAP);
    out.hex(bytes, start, packet.bodyEnd());
    int readable = 0;
    for (int i = start; i < packet.bodyEnd(); i++) {
      readable += bytes[i] >= ' ' ? 1 : 0;
    }
    if (readable * 4L > length * 3L && length > 1) {
      out.spaces(GAP);
      if (!out.quoteAscii(bytes, start, packet.bodyEnd())) {
        out.add(Printable.quote(new String(bytes, start, length, ISO_8859_1)));
      }
    }
    out.add('\n');
  }

  private void remark(String style, String kind, @Nullable String text, String ending) {
    if (text != null) {
      out.add("  " + terminal.styled(style, kind + Printable.escape(text)) + ending);
    }
  }

  private void dump(byte[] bytes) {
    for (int row = 0; row < bytes.length; row += 16) {
      var cells = new StringBuilder("  %04x ".formatted(row));
      var text = new StringBuilder();
      for (int i = row; i < row + 16; i++) {
        cells
            .append(i % 8 == 0 && i > row ? "  " : " ")
            .append(
                i < bytes.length
                    ? terminal.styled(byteStyles[i], HexFormat.of().toHexDigits(bytes[i]))
                    : "  ");
        text.append(
            i >= bytes.length
                ? ""
                : terminal.styled(
                    byteStyles[i],
                    bytes[i] >= ' ' && bytes[i] < 127 ? Character.toString(bytes[i]) : "."));
      }
      out.add(cells + "  |" + text + "|\n");
    }
  }
}
