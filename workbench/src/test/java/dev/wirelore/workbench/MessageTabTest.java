package dev.wirelore.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.capture.PacketReader;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Dimension;

class MessageTabTest extends ViewsInBrowser {
  private static final String EVERY_PAGE = """
      const rows = [];
      const next = [...document.querySelectorAll('#table-title button')].find(b => b.textContent === 'Next');
      for (;;) {
        const page = document.querySelector('#table table');
        rows.push(...[...page.rows].slice(1).map(row => [...row.cells].map(cell => cell.firstChild.textContent)));
        if (next.disabled) return rows;
        next.click();
        while (page.isConnected) await new Promise(done => setTimeout(done, 5));
      }
      """;

  /** The points of a chart at which its canvas is really painted. */
  private Set<List<Double>> painted(String id) {
    JsonNode points = script("const id = '" + id + "';" + """
        await new Promise(requestAnimationFrame);
        const chart = (await import('./message.js')).charts[id];
        const canvas = document.querySelector(`#${id} canvas`);
        const { offsetLeft, offsetTop } = document.querySelector(`#${id} .u-over`);
        return chart.scene.points.filter(point => {
          const [x, y] = chart.place(point);
          return canvas.getContext('2d').getImageData(offsetLeft + x, offsetTop + y, 1, 1).data[3] === 255;
        });
        """);
    var found = new HashSet<List<Double>>();
    points.forEach(
        point -> found.add(List.of(point.get(0).asDouble(), point.get(1).asDouble())));
    return found;
  }

  private static Set<List<Double>> pairs(List<JsonNode> records, String x, String y) {
    return records.stream()
        .map(record -> List.of(
            record.get("fields").get(x).asDouble(), record.get("fields").get(y).asDouble()))
        .collect(Collectors.toSet());
  }

  @Test
  void theTableThePlotsAndTheVaryingBytesHoldAllThatDecodeDoesOfARealLog() throws Exception {
    Path log = Outside.shared("games/ffxi/data/packetviewer-2019/full.log");
    List<JsonNode> records = decoded(log, "StandardClient");
    open("#n=1&tab=message", log);
    await("#map + .caption", "2,470 packets");

    List<String> columns = texts("#table th");
    var names = new ArrayList<>(List.of("#"));
    records.get(0).get("fields").fieldNames().forEachRemaining(names::add);
    assertThat(columns).isEqualTo(names);
    JsonNode rows = script(EVERY_PAGE);
    assertThat(rows).hasSameSizeAs(records);
    for (int row = 0; row < records.size(); row++) {
      assertThat(rows.get(row).get(0).asInt())
          .isEqualTo(records.get(row).get("n").asInt());
      for (int column = 1; column < columns.size(); column++) {
        assertThat(rows.get(row).get(column).asText())
            .isEqualTo(records.get(row).get("fields").get(columns.get(column)).asText());
      }
    }

    assertThat(painted("map")).isEqualTo(pairs(records, "x", "y"));
    choose("plotted", "heading");
    await("#plot + .caption", "Up: heading");
    assertThat(painted("plot").stream().map(point -> point.get(1)).distinct())
        .containsExactlyInAnyOrderElementsOf(records.stream()
            .map(record -> record.at("/fields/heading").asDouble())
            .collect(Collectors.toSet()));

    List<byte[]> packets = records.stream()
        .map(record -> HexFormat.of().parseHex(record.get("hex").asText()))
        .toList();
    JsonNode titles =
        script("return [...document.querySelectorAll('#heat span')].map(cell => cell.title)");
    assertThat(titles).hasSize(28);
    for (int at = 4; at < 32; at++) {
      int offset = at;
      long values = packets.stream().map(bytes -> bytes[offset]).distinct().count();
      assertThat(titles.get(at - 4).asText()).startsWith("offset " + at + ": " + values + " diff");
    }
  }

  @Test
  void pointsThatShareTheLastXAreDrawnAndFollowTheThemeAndTheSize() throws Exception {
    Path capture = Outside.ROOT.resolve("examples/conquer.pcap");
    List<JsonNode> walks = decoded(capture, "MsgWalk");
    open("#tab=message&n=" + walks.get(0).get("n"), capture);
    await("#map + .caption", "points");
    choose("x", "mode");
    choose("y", "direction");
    await("#map + .caption", "Across: mode. Up: direction.");
    assertThat(painted("map")).hasSizeGreaterThan(2).isEqualTo(pairs(walks, "mode", "direction"));

    String picture = "await new Promise(done => setTimeout(done, 300));"
        + "return document.querySelector('#map canvas').toDataURL()";
    JsonNode light = script(picture);
    click("#theme", "");
    assertThat(script(picture)).isNotEqualTo(light);
    browser.manage().window().setSize(new Dimension(1024, 900));
    script(picture);
    assertThat(script("const box = document.getElementById('map');"
                + "return box.querySelector('canvas').clientWidth - box.clientWidth")
            .asInt())
        .isZero();
    assertThat(painted("map")).isEqualTo(pairs(walks, "mode", "direction"));
  }

  @Test
  void namesAndLateColumnsAreShownAndUnsentValuesAreNotPlotted() throws Exception {
    openArena(
        "#n=1&tab=message",
        frame(1, "07 01 05 09"),
        frame(1, "07 02 00 00 476f62"),
        frame(1, "07 01 06 09"),
        frame(2, "07 02 10"),
        frame(5, "00".repeat(99) + "2a"));
    await("#map + .caption", "1 packet left out");
    assertThat(painted("map")).containsExactlyInAnyOrder(List.of(5.0, 9.0), List.of(6.0, 9.0));
    assertThat(texts("#table tr[data-n='2'] td"))
        .containsExactly("2", "7 (Gob)", "2 (name)", "0 (not sent)", "0 (not sent)", "\"Gob\"");
    browser.get(server.url() + "#n=4&tab=message");
    await("#table th", "twice");
    assertThat(texts("#table td")).containsExactly("4", "7 (Gob)", "2 (Fire)", "16", "32");
    browser.get(server.url() + "#n=5&tab=message");
    await("#table th", "values[99]");
    assertThat(texts("#table td")).hasSize(101).endsWith("42");
  }

  @Test
  void hugeAndTinyNumbersArePlottedAndThoseWithNoPlaceAreCounted() throws Exception {
    openArena(
        "#n=1&tab=message",
        frame(8, "ffff7f7f 0100000000000010"),
        frame(8, "ffff7fff 0100000000002010"),
        frame(8, "0000c07f 0100000000002010"));
    await("#map + .caption", "1 packet left out");
    assertThat(painted("map"))
        .extracting(point -> point.get(0))
        .containsExactlyInAnyOrder(3.4028235e38, -3.4028235e38);
  }

  @Test
  void livePacketsReachTheTableAndThePlots() throws Exception {
    var options = new ReadOptions();
    var reader = new PacketReader(options, new Interpreter(options, server::addLive));
    reader.readHex(Pcap.WALK);
    browser.get(server.url() + "#n=1&tab=message");
    await("#map + .caption", "1 packet at");
    reader.readHex(Pcap.WALK);
    await("#map + .caption", "2 packets at");
    assertThat(texts("#table td:first-child")).containsExactly("1", "2");
  }

  @Test
  void tooManyPointsAreMergedOpenlyAndNoOutlierIsLost() throws Exception {
    int count = Scatter.MOST_EXACT + 100;
    openArena(
        "#n=1&tab=message",
        IntStream.range(0, count)
            .mapToObj(i -> frame(
                7,
                String.format("%08x", Integer.reverseBytes(i))
                    + (i == 33_333 ? "ffffffff" : "01000000")))
            .toArray(String[]::new));
    assertThat(await("#map + .caption", "50,100 packets").getText()).contains("drawn as one");
    assertThat(painted("map")).contains(List.of(33_333.0, 4_294_967_295.0));
    click("#table-title button", "Last");
    await("#table td", "50099");
  }
}
