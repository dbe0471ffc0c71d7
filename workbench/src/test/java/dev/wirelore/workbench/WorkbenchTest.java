package dev.wirelore.workbench;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.capture.Filter;
import dev.wirelore.capture.JsonLinesWriter;
import dev.wirelore.capture.PacketReader;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.WireSource;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

class WorkbenchTest extends InBrowser {
  private void replaceInEditor(String from, String to) {
    browser.executeScript(
        "const e = document.querySelector('.CodeMirror').CodeMirror; e.setValue(e.getValue().replace(arguments[0], arguments[1]))",
        from,
        to);
  }

  @Test
  void aProtocolOfOnesOwnIsOfferedAsAGame() throws Exception {
    Path mqtt = Outside.ROOT.resolve("examples/mqtt.wire");
    server.close();
    server = new Workbench(
        0, new ReadOptions().definitions(Definitions.with(WireSource.read(mqtt))), List.of(mqtt));
    browser.get(server.url());
    await("#game", "mqtt").sendKeys("mqtt");
    browser.findElement(By.id("pasted")).sendKeys("32 05 00 01 61 00 07");
    click("#read-paste", "Read");
    assertThat(await("#chosen", "Publish").getText()).contains("mqtt", "qos 1", "retain false");
  }

  @Test
  void anUnknownMessageIsScoutedEditedSavedAndThenDecodedFromTheSavedFile() throws Exception {
    Path capture = Outside.ROOT.resolve("examples/conquer.pcap");
    await("#welcome", "Drop a capture");
    picture("welcome");
    browser.findElement(By.id("file")).sendKeys(capture.toString());
    await("#status", "174 packets");
    browser.findElement(By.id("where")).sendKeys("fields.chara");
    assertThat(browser.findElement(By.cssSelector("#completions option")).getDomProperty("value"))
        .isEqualTo("fields.character");
    browser
        .findElement(By.id("where"))
        .sendKeys(Keys.chord(Keys.CONTROL, "a"), "name == null", Keys.ENTER);
    await("#status", "20 of 174");
    await("#hex .rest", "");
    click("nav button", "Layout");
    await("#proposal", "a timestamp");
    click("#accept", "");
    await("#fit", "20 of 20");
    browser.get(server.url() + "#n=5&tab=layout");
    replaceInEditor("unknown16: u32", "clock: u23");
    await(".advice", "did you mean u32?");
    picture("layout");
    replaceInEditor("u23", "u32");
    await("#rows", "clock: ");
    click("#save", "");
    await("#save", "Saved");
    var saved = new ReadOptions().definitions(Definitions.with(WireSource.read(defs)));
    var readings = new ArrayList<Reading>();
    new PacketReader(saved, new Interpreter(saved, readings::add)).read(capture);
    assertThat(readings).filteredOn(Filter.parse("fields.clock > 0")).hasSize(20);

    String changedElsewhere =
        Files.readString(defs.resolve("conquer.wire")) + "// from another editor\n";
    Files.writeString(defs.resolve("conquer.wire"), changedElsewhere);
    replaceInEditor("clock", "time");
    click("#save", "");
    await("#problem", "has changed on disk");
    assertThat(defs).isDirectoryNotContaining(file -> !file.endsWith("conquer.wire"));
    assertThat(defs.resolve("conquer.wire")).hasContent(changedElsewhere);
  }

  @Test
  void fieldsAndBytesHighlightEachOtherAndEveryViewDraws() throws Exception {
    click("button", "Conquer Online");
    click("#kinds button", "MsgAction");
    await("#chosen", "#4 ");
    click(".field", "character");
    await("#inspector", "1000001");
    assertThat(browser.findElements(By.cssSelector("#hex .byte.on")))
        .extracting(WebElement::getText)
        .containsExactly("41", "42", "0f", "00");
    click("#hex .byte", "89");
    await(".field.on", "137 (jump)");
    new Actions(browser).doubleClick(await(".field", "map")).sendKeys("1036").perform();
    await("#encoded", "0c 04 00 00 00 00 00 00 54 51");
    click("nav button", "Across");
    await("#map canvas", "");
    picture("message");
    click("nav button", "Compare");
    await("#pinned-title", "#4 ");
    new Actions(browser).sendKeys(Keys.ARROW_DOWN).perform();
    await("#current .differs", "");
    assertThat(browser.getCurrentUrl()).contains("n=10", "tab=compare", "where=id");
    picture("compare");
    List<WebElement> bins = browser.findElements(By.cssSelector("#bins > div"));
    new Actions(browser).clickAndHold(bins.get(0)).release(bins.get(40)).perform();
    await("#status", "8 of 174");
    browser.get(server.url() + "#n=4");
    click("#theme", "");
    await("#rows", "MsgWalk");
    click(".field", "character");
    await("#inspector", "1000001");
    picture("packet");
  }

  @Test
  void chatThatHoldsHtmlShowsAsTextAndAVl64IsExplained() throws Exception {
    await("#pasted", "").sendKeys("@X[RC<img src=x onerror=alert(1)>[2][1]");
    click("#read-paste", "");
    await("#rows", "<img src=x");
    click(".field", "roomIndex");
    await("#lesson", "3 + 18 x 4 + 3 x 256 = 843");
    picture("vl64");
    assertThat(browser.findElements(By.tagName("img"))).isEmpty();
  }

  @Test
  void livePacketsAppearAndCanBeExported() throws Exception {
    var options = new ReadOptions();
    new PacketReader(options, new Interpreter(options, server::addLive)).readHex(Pcap.WALK);
    await("#rows", "character: 1712169");
    var record = new ByteArrayOutputStream();
    var writer = new JsonLinesWriter(record, false);
    new PacketReader(options, new Interpreter(options, writer::write)).readHex(Pcap.WALK);
    writer.flush();
    try (InputStream export =
        URI.create(await("#export", "").getDomProperty("href")).toURL().openStream()) {
      assertThat(export).hasContent(record.toString(UTF_8));
    }
  }

  @Test
  void aForeignHostOrOriginIsRefusedAndOnlyTheGivenFilesCanBeSaved() throws IOException {
    int port = URI.create(server.url()).getPort();
    String own = "Host: 127.0.0.1:" + port;
    String body = "{\"base\":\"\",\"text\":\"protocol a\"}";
    Map<String, String> statuses = Map.of(
        "state HTTP/1.1\r\n" + own,
        "200",
        "state HTTP/1.1\r\nHost: other.example",
        "403",
        "state HTTP/1.1\r\n" + own + "\r\nOrigin: http://other.example",
        "403",
        "save?name=../a.wire HTTP/1.1\r\n" + own,
        "400");
    for (var request : statuses.entrySet()) {
      try (var socket = new Socket("127.0.0.1", port)) {
        socket
            .getOutputStream()
            .write(("POST /api/" + request.getKey() + "\r\nContent-Length: " + body.length()
                    + "\r\n\r\n" + body)
                .getBytes(US_ASCII));
        assertThat(new String(socket.getInputStream().readNBytes(12), US_ASCII))
            .as(request.getKey())
            .endsWith(request.getValue());
      }
    }
  }
}
