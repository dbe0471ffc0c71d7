package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Node;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.gloss.Glosses;
import dev.wirelore.core.internal.text.Printable;
import dev.wirelore.core.layout.Type;
import dev.wirelore.testing.RandomReadings;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TextPrinterTest {
  /** The plain way: every node of the tree is worded on its own. */
  private static void rows(
      Node parent, String indent, int least, boolean masked, List<String> rows) {
    List<Node> children = parent.children();
    var labels = new ArrayList<String>();
    children.forEach(child ->
        labels.add(parent.type() instanceof Type.Array ? "[" + labels.size() + "]" : child.name()));
    int width = labels.stream().mapToInt(String::length).reduce(least, Math::max);
    for (int i = 0; i < children.size(); i++) {
      Node node = children.get(i);
      String inline = Printable.inline(node, masked);
      boolean numbers = node.type() instanceof Type.Array array
          && (array.element() instanceof Type.Int || array.element() instanceof Type.Real);
      if (node.children().isEmpty() || numbers || inline.length() <= 96) {
        rows.add(indent + labels.get(i) + " ".repeat(width - labels.get(i).length() + 2) + inline);
      } else {
        rows.add(indent + labels.get(i));
        rows(node, indent + "  ", 0, masked, rows);
      }
    }
  }

  @Test
  void fieldsArePrintedAsTheirTreeWordsThem() {
    var text = new ByteArrayOutputStream();
    var terminal =
        new Terminal(InputStream.nullInputStream(), text, OutputStream.nullOutputStream(), false);
    var printer = new TextPrinter(terminal, false, false);
    var random = new Random(1);
    for (Reading found : RandomReadings.all(random, 3)) {
      Reading reading = random.nextBoolean() ? found : found.masked();
      if (!Glosses.of(reading).isEmpty()) {
        continue;
      }
      Tree tree = reading.tree();
      var expected = new ArrayList<String>();
      boolean hasRest = IntStream.range(
              tree.outcome().restStart(), reading.packet().bodyEnd())
          .anyMatch(i -> tree.outcome().error() != null || tree.bytes()[i] != 0);
      rows(
          tree.root(),
          "  ",
          hasRest ? "(rest)".length() : 0,
          reading.packet().origin().tags().contains(Origin.Tag.MASKED),
          expected);
      text.reset();
      assertThat(printer.print(reading)).isEqualTo(tree.outcome());
      terminal.flush();
      assertThat(text.toString(UTF_8)
              .lines()
              .filter(line -> line.matches("(?s)  (?!\\(rest\\)|error: |doubt: ).*")))
          .containsExactlyElementsOf(expected);
    }
  }

  @Test
  void batchesKeepTheirOrderAndComplainOnlyOfWhatTheFilterLetsThrough() {
    // Each second packet is cut short.
    String log =
        ("{\"game\":\"habbo\",\"patch\":\"v14\",\"from\":\"server\",\"hex\":\"436548484901\"}\n"
                + "{\"game\":\"habbo\",\"patch\":\"v14\",\"from\":\"server\",\"hex\":\"43654901\"}\n")
            .repeat(10_000);
    Run run = Run.decodeInput(log, "--where", "error == null || n == 5000");
    assertThat(run.each("/n").stream().map(Integer::valueOf)).hasSize(10_001).isSorted();
    assertThat(run.err().lines()).singleElement().asString().contains("packet 5000 ");
  }
}
