package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wirelore.core.Node;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.text.Printable;
import dev.wirelore.core.internal.text.Times;
import dev.wirelore.core.layout.Type;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** A packet for reading: a title line, aligned fields, and perhaps its bytes in matching colours. */
final class TextPrinter {
  private static final String[] COLOURS = {"36", "33", "32", "35", "34", "96", "93", "92", "95"};
  private static final String DIM = "2";
  private static final String UNEXPLAINED = "1;31";
  private static final String DOUBTFUL = "1;33";
  private static final int INLINE_WIDTH = 96;
  private final Terminal terminal;
  private final boolean showBytes;
  private final boolean namesFiles;
  private String[] byteStyles = new String[0];
  private int nextColour;
  private boolean masked;

  TextPrinter(Terminal terminal, boolean showBytes, boolean namesFiles) {
    this.terminal = terminal;
    this.showBytes = showBytes;
    this.namesFiles = namesFiles;
  }

  Outcome print(Reading reading) {
    Packet packet = reading.packet();
    Tree tree = reading.tree();
    Outcome outcome = tree.outcome();
    byteStyles = new String[packet.bytes().length];
    Arrays.fill(byteStyles, DIM);
    nextColour = 0;
    masked = packet.origin().tags().contains(Origin.Tag.MASKED);
    terminal.println(title(reading));
    int width = Math.max(
        outcome.restStart() < packet.bodyEnd() ? "(rest)".length() : 0, width(tree.root()));
    children(tree.root(), "  ", width);
    if (outcome.restStart() < packet.bodyEnd()) {
      Arrays.fill(byteStyles, outcome.restStart(), packet.bodyEnd(), UNEXPLAINED);
      byte[] rest = Arrays.copyOfRange(packet.bytes(), outcome.restStart(), packet.bodyEnd());
      boolean readable =
          IntStream.range(0, rest.length).filter(i -> rest[i] >= ' ').count() * 4 > rest.length * 3L
              && rest.length > 1;
      row(
          "  ",
          "(rest)",
          width,
          UNEXPLAINED,
          HexFormat.of().formatHex(rest)
              + (readable ? "  " + Printable.quote(new String(rest, ISO_8859_1)) : ""));
    }
    if (outcome.error() != null) {
      terminal.println(
          "  " + terminal.styled(UNEXPLAINED, "error: " + Printable.escape(outcome.error())));
    }
    if (tree.doubt() != null) {
      terminal.println(
          "  " + terminal.styled(DOUBTFUL, "doubt: " + Printable.escape(tree.doubt())));
    }
    if (showBytes) {
      dump(packet.bytes());
    }
    terminal.println("");
    return outcome;
  }

  private String title(Reading reading) {
    Packet packet = reading.packet();
    Origin origin = packet.origin();
    var title = new StringJoiner("  ").add("#" + reading.number());
    if (origin.time() != null) {
      title.add(Times.iso(origin.time()));
    }
    title
        .add(packet.game().name() + " " + reading.codec().patch())
        .add(packet.sender() == null ? "sender unknown" : packet.sender().toString());
    String name = reading.layout() == null ? "(unknown)" : reading.layout().title();
    title
        .add(terminal.styled(
            "1",
            (packet.id() == Packet.NO_ID
                    ? ""
                    : reading.codec().protocol().formatId(packet.id()) + " ")
                + name))
        .add(packet.bytes().length + " bytes");
    if (packet.id() != Packet.NO_ID) {
      packet.framing().header(packet, (field, value) -> {
        if (!field.equals("length") && !field.equals("size")) {
          title.add(field + " " + value);
        }
      });
    }
    new TreeSet<>(origin.tags()).forEach(tag -> title.add("[" + tag.key() + "]"));
    String source = ((namesFiles ? origin.file() : "") + " "
            + Objects.requireNonNullElse(origin.stream(), ""))
        .strip();
    return (source.isEmpty() ? title : title.add(terminal.styled(DIM, Printable.escape(source))))
        .toString();
  }

  private static int width(Node parent) {
    return parent.type() instanceof Type.Array
        ? ("[" + (parent.children().size() - 1) + "]").length()
        : parent.children().stream()
            .mapToInt(child -> child.name().length())
            .max()
            .orElse(0);
  }

  private void children(Node parent, String indent, int width) {
    List<Node> children = parent.children();
    for (int i = 0; i < children.size(); i++) {
      Node node = children.get(i);
      String label = parent.type() instanceof Type.Array ? "[" + i + "]" : node.name();
      String inline = Printable.inline(node, masked);
      boolean numbers = node.type() instanceof Type.Array array
          && (array.element() instanceof Type.Int || array.element() instanceof Type.Real);
      if (node.children().isEmpty() || numbers || inline.length() <= INLINE_WIDTH) {
        row(indent, label, width, style(node), inline);
      } else {
        terminal.println(indent + label);
        children(node, indent + "  ", width(node));
      }
    }
  }

  private String style(Node node) {
    if (node.field() == null) {
      return DIM;
    }
    String colour = showBytes ? COLOURS[nextColour++ % COLOURS.length] : COLOURS[0];
    Arrays.fill(byteStyles, node.start() / 8, (node.end() + 7) / 8, colour);
    return colour;
  }

  private void row(String indent, String label, int width, String style, String value) {
    terminal.println(
        indent + terminal.styled(style, label) + " ".repeat(width - label.length() + 2) + value);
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
      terminal.println(cells + "  |" + text + "|");
    }
  }
}
