package dev.wirelore.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.capture.PacketReader;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
import dev.wirelore.testing.Readings;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.WheelInput.ScrollOrigin;

/** The filter, the counts, the timeline, the list and the panes. */
class NavigationTest extends InBrowser {
  private static final Path CONQUER = Outside.ROOT.resolve("examples/conquer.pcap");
  private static final Reading WALK =
      Readings.ofHex(Readings.options("conquer", "5517", "client"), Pcap.WALK).get(0);

  private static Reading walkAt(int second) {
    var origin = WALK.packet().origin().at(Instant.ofEpochSecond(second));
    return new Reading(0, WALK.packet().withOrigin(origin), WALK.codec(), WALK.layout());
  }

  private void zoom(int firstBin, int lastBin) {
    List<WebElement> bins = browser.findElements(By.cssSelector("#bins > div"));
    new Actions(browser)
        .clickAndHold(bins.get(firstBin))
        .release(bins.get(lastBin))
        .perform();
  }

  private List<String> tabsOnShow() {
    return browser.findElements(By.className("tab")).stream()
        .filter(WebElement::isDisplayed)
        .map(tab -> tab.getDomAttribute("id"))
        .toList();
  }

  @Test
  void aZoomGoesByTimeWhereFilesOverlapAndACountKeepsItAndTheFilter() throws Exception {
    server.load("two files", session -> {
      for (int i = 0; i < 320; i++) {
        session.reading(walkAt(i % 160));
      }
    });
    await("#status", "320 packets");
    zoom(10, 19);
    await("#status", "20 of 320");
    filter("n < 15 || n > 160");
    await("#status", "14 of 320");
    click("#kinds button", "MsgWalk");
    await("#kinds [aria-pressed=true]", "14");
    click("#zoom-out", "");
    await("#status", "174 of 320");
    click("#kinds button", "MsgWalk");
    assertThat(await("#where", "").getDomProperty("value")).isEqualTo("n < 15 || n > 160");
  }

  @Test
  void aCountIsOfOneGame() throws Exception {
    server.load("two games", session -> {
      Readings.ofHex(Readings.options("conquer", "5517", "server"), "06 00 2a 00 01 02")
          .forEach(session::reading);
      Readings.ofHex(Readings.options("ffxi", null, "server"), "2a 04 00 00 01 02 03 04")
          .forEach(session::reading);
    });
    await("#status", "2 packets");
    click("#kinds button", "");
    await("#status", "1 of 2");
  }

  @Test
  void aFilterThatIsWrongOrMatchesNothingShowsNoPacketAndLeavesNoTrace() throws Exception {
    open(CONQUER);
    filter("id == (");
    await("#notes .bad", "filter");
    new Actions(browser).sendKeys(Keys.ESCAPE, "j").perform();
    filter("fields.charcter == 1");
    await("#notes .doubt", "did you mean fields.character?");
    await("#nothing", "No packet matches");
    assertThat(tabsOnShow()).isEmpty();
    browser.navigate().refresh();
    await("#nothing", "No packet matches");
    assertThat(tabsOnShow()).isEmpty();
    filter("n > 7");
    await("#chosen", "#8 ");
    new Actions(browser).sendKeys(Keys.ESCAPE, "jj").perform();
    await("#chosen", "#10 ");
    assertThat(browser.findElement(By.tagName("footer")).getText()).doesNotContain("filter");
  }

  @Test
  void aReloadKeepsEachTabWithItsFilterAndPacket() throws Exception {
    open(CONQUER);
    filter("name == \"MsgAction\"");
    await("#chosen", "#4 ");
    click("#rows .row:nth-child(2)", "");
    await("#chosen", "#10 ");
    String status = await("#status", " of 174").getText();
    Map<String, String> contents = Map.of(
        "packet",
        "character",
        "message",
        "character",
        "paths",
        "",
        "compare",
        "#10",
        "layout",
        "Save");
    for (var tab : contents.entrySet()) {
      click("[data-tab=" + tab.getKey() + "]", "");
      await("#" + tab.getKey(), tab.getValue());
      while (!browser.getCurrentUrl().contains("tab=" + tab.getKey())) {
        Thread.sleep(20);
      }
      browser.navigate().refresh();
      await("#" + tab.getKey(), tab.getValue());
      await("#chosen", "#10 ");
      assertThat(await("#status", " of ").getText()).isEqualTo(status);
      assertThat(tabsOnShow()).containsExactly(tab.getKey());
      assertThat(browser.findElement(By.id("problem")).getText()).isEmpty();
    }
  }

  @Test
  void aSlowClickOnACountIsNotLostWhilePacketsFlow() throws Exception {
    server.addLive(WALK);
    new Actions(browser).clickAndHold(await("#kinds button", "MsgWalk")).perform();
    var options = new ReadOptions();
    new PacketReader(options, new Interpreter(options, server::addLive))
        .read(Outside.ROOT.resolve("examples/ffxi.log"));
    await("#kinds button:nth-child(3)", "");
    new Actions(browser).release().perform();
    await("#status", "1 of ");
    await("#chosen", "MsgWalk");
  }

  @Test
  void afterARestartOnlyTheNewPacketsAreShown() throws Exception {
    paste(Pcap.WALK);
    await("#fields", "1712169");
    restart(() -> await("#notes", "has stopped"));
    server.load(
        "other",
        session -> Readings.ofHex(
                Readings.options("ffxi", null, "server"), "2a 04 00 00 01 02 03 04")
            .forEach(session::reading));
    await("#chosen", "ffxi");
    await("#hex", "2a");
    assertThat(browser.findElement(By.tagName("body")).getText())
        .doesNotContain("MsgWalk", "1712169", "has stopped");
  }

  @Test
  void inAMillionPacketsTheWheelAndHeldKeysMoveRowByRow() throws Exception {
    server.load("million", session -> {
      for (int i = 0; i < 1_000_000; i++) {
        session.reading(WALK);
      }
    });
    await("#kinds", "1,000,000");
    await("#rows .on", "");
    new Actions(browser)
        .scrollFromOrigin(ScrollOrigin.fromElement(await("#list", "")), 0, 110)
        .pause(Duration.ofMillis(300))
        .perform();
    assertThat(await("#rows .row:first-child > :first-child", "6").getText()).isEqualTo("6");
    browser.executeScript(
        "for (let i = 0; i < 3000; i++) document.dispatchEvent(new KeyboardEvent('keydown', {key: 'j'}))");
    await("#rows .on", "3001");
    new Actions(browser).sendKeys(Keys.END, Keys.ARROW_UP).perform();
    await("#rows .on", "999999");
  }

  @Test
  void panesAreResizedByMouseAndKeyboardAndStaySo() throws Exception {
    open(CONQUER);
    await(".field", "");
    int height = await("#upper", "").getSize().height;
    new Actions(browser)
        .dragAndDropBy(await(".splitter[data-of=main]", ""), 0, -100)
        .perform();
    assertThat(await("#upper", "").getSize().height).isBetween(height - 104, height - 96);
    int width = await("#packet > div", "").getSize().width;
    await(".splitter[data-of=packet]", "").sendKeys(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
    browser.navigate().refresh();
    await(".field", "");
    WebElement splitter = await(".splitter[data-of=packet]", "");
    assertThat(await("#packet > div", "").getSize().width).isBetween(width + 46, width + 50);
    splitter.sendKeys(Keys.ENTER);
    assertThat(await("#packet > div", "").getSize().width).isEqualTo(width);
  }
}
