package dev.wirelore.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.testing.Outside;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

class MapTabTest extends ViewsInBrowser {
  private static final String CHART = "const { chart } = await import('./paths.js');";

  private String lines() {
    return script(
            CHART
                + "return chart.scene.lines.map(line => line.map(([x, y]) => `${x},${y}`).join(' ')).join('; ')")
        .asText();
  }

  private String marks() {
    return script(
            CHART
                + "return chart.scene.marks.map(m => `${m.text} ${m.point[0]},${m.point[1]}${m.strong ? '!' : ''}`).join('; ')")
        .asText();
  }

  @Test
  void pathsKeepToTheirAreaAndFollowTheFilterAndTheSelectedPacket() throws Exception {
    openArena(
        "#n=5&tab=paths",
        frame(6, "07 01"),
        frame(1, "07 01 05 09"),
        frame(1, "07 02 00 00 476f62"),
        frame(1, "08 01 14 14"),
        frame(1, "07 01 06 0c"),
        frame(1, "07 01 0f 0c"),
        frame(6, "07 02"),
        frame(1, "07 01 63 63"),
        frame(6, "07 01"),
        frame(1, "07 01 01 01"));
    await("#paths .caption", "at #5");
    assertThat(lines()).isEqualTo("5,9 6,12 15,12; 1,1; 20,20");
    assertThat(marks()).isEqualTo("Gob 6,12!; 8 20,20");

    JsonNode place = script(CHART
        + "const { x, y } = document.querySelector('#plane .u-over').getBoundingClientRect();"
        + "const [across, down] = chart.place([15, 12]); return [x + across, y + down]");
    new Actions(browser)
        .moveToLocation(place.get(0).asInt(), place.get(1).asInt())
        .click()
        .perform();
    await("#chosen", "#6 ");

    browser.get(server.url() + "#n=8&tab=paths");
    await("#paths .caption", "at #8");
    assertThat(lines()).isEqualTo("99,99");
    assertThat(await("#area", "").getText()).contains("zone 1", "zone 2");

    browser.findElement(By.id("where")).sendKeys("n == 5 || n == 6", Keys.ENTER);
    await("#paths .caption", "at #5");
    assertThat(lines()).isEqualTo("6,12 15,12");
    assertThat(marks()).isEqualTo("Gob 6,12!");
  }

  @Test
  void zoomingTheTimelineShortensAPath() throws Exception {
    open("#n=4&tab=paths", Outside.ROOT.resolve("examples/conquer.pcap"));
    await("#entities button", "100000130");
    String whole = lines();
    List<WebElement> bins = browser.findElements(By.cssSelector("#bins > div"));
    new Actions(browser).clickAndHold(bins.get(0)).release(bins.get(40)).perform();
    await("#entities button", "10000018");
    assertThat(whole).startsWith(lines());
  }

  @Test
  void theClientIsInTheZoneThatTheServerLastToldOf() throws Exception {
    open("#n=19&tab=paths", Outside.shared("games/ffxi/data/packetviewer-2022/full-battle.log"));
    await("#entities button.on", "StandardClient");
    await("#entities button", "GelidBhoot");
    assertThat(await("#area", "").getDomProperty("title")).isEqualTo("zone 69 (Leujaoam Sanctum)");
  }

  @Test
  void aClientsOwnPathInARealLogIsTheOneThatDecodeGives() throws Exception {
    Path log = Outside.shared("games/ffxi/data/packetviewer-2019/full.log");
    var expected = new ArrayList<List<Double>>();
    for (JsonNode record : decoded(log, "StandardClient")) {
      var point =
          List.of(record.at("/fields/x").asDouble(), record.at("/fields/y").asDouble());
      if (expected.isEmpty() || !expected.get(expected.size() - 1).equals(point)) {
        expected.add(point);
      }
    }
    open("#n=1&tab=paths", log);
    await("#entities button", "StandardClient (from the client)" + expected.size());
    browser.findElement(By.id("find-entity")).sendKeys("standard");
    var drawn = new ArrayList<List<Double>>();
    script(CHART + "return chart.scene.points")
        .forEach(
            point -> drawn.add(List.of(point.get(0).asDouble(), point.get(1).asDouble())));
    assertThat(drawn).isEqualTo(expected);
  }
}
