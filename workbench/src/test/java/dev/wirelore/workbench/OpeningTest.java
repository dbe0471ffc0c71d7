package dev.wirelore.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.capture.PacketReader;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
import dev.wirelore.testing.Readings;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;

/** What is opened is whole, or the page says why not. */
class OpeningTest extends InBrowser {
  private static final Path CONQUER = Outside.ROOT.resolve("examples/conquer.pcap");
  private static final Path FFXI = Outside.ROOT.resolve("examples/ffxi.log");

  @Test
  void hintsDoNotOutliveTheirPasteAndADroppedLayoutLeavesTheCaptureOpen() throws Exception {
    await("#game", "habbo").sendKeys("habbo");
    await("#patch", "").sendKeys("v14");
    await("#pasted", "").sendKeys("@X[RChello[2][1]");
    click("#read-paste", "");
    await("#chosen", "habbo v14");
    drop("zone.log", Files.readString(FFXI));
    await("#chosen", "ffxi");
    click("#show-open", "");
    assertThat(await("#game", "").getDomProperty("value")).isEmpty();
    click("#show-open", "");

    browser.executeScript(
        "addEventListener('wirelore:wire-dropped', e => document.querySelector('h1').textContent = e.detail.name + e.detail.text)");
    drop("mine.WIRE", "protocol ffxi");
    await("h1", "mine.WIREprotocol ffxi");
    await("#status", "zone.log");
  }

  @Test
  void severalFilesOpenTogetherAndWhatIsWrongWithThemIsInView(@TempDir Path folder)
      throws Exception {
    Path junk = Files.writeString(folder.resolve("手紙.txt"), "Dear all, no packets here.");
    byte[] whole = Files.readAllBytes(CONQUER);
    Path cut = Files.write(folder.resolve("cut.pcap"), Arrays.copyOf(whole, whole.length - 9));
    await("#file", "").sendKeys(junk + "\n" + cut + "\n" + FFXI);
    await("#kinds", "MsgWalk");
    await("#notes .bad", "cut.pcap");
    assertThat(await("#notes .bad", "手紙.txt holds no packets").getText())
        .contains("“Game” under Open")
        .doesNotContain("--");
    filter("game == \"ffxi\"");
    await("#chosen", "ffxi");

    Path growing = folder.resolve("growing.txt");
    for (int count : new int[] {2, 3}) {
      Files.writeString(growing, (Pcap.WALK + "\n").repeat(count));
      click("#show-open", "");
      await("#file", "").sendKeys(growing.toString());
      await("#status", count + " packets");
    }
    assertThat(browser.findElement(By.id("notes")).getText()).doesNotContain("cut.pcap");
  }

  @Test
  void whatHoldsNothingLeavesTheOpenCaptureAndItsViewAlone() throws Exception {
    await("#file", "").sendKeys(CONQUER.toString());
    await("#export[href]", "");
    filter("name == \"MsgWalk\"");
    String listed = await("#total", " of ").getText();
    drop("letter.txt", "Dear all, no packets here.");
    await("#notes .bad", "letter.txt holds no packets");
    drop("nothing.pcap", "");
    await("#notes .bad", "nothing.pcap is empty");
    await("#title", "conquer.pcap");
    await("#total", listed);
    // Reading it again needs the copy of its upload.
    drop("mine.wire", "protocol conquer\nmessage Tread = 10005 from both { all: bytes(..) }\n");
    filter("name == \"Tread\"");
    await("#total", listed);
    drop("zone.log", Files.readString(FFXI));
    await("#chosen", "ffxi");
    assertThat(browser.findElement(By.id("notes")).getText()).doesNotContain("nothing.pcap");
  }

  @Test
  void aLayoutThatIsDroppedWithItsCaptureIsInUseBeforeThatIsTried(@TempDir Path folder)
      throws Exception {
    open(CONQUER);
    Path capture = Files.write(
        folder.resolve("pond.pcap"),
        Pcap.connected(7100).send(Sender.CLIENT, "abab").bytes());
    Path wire = Files.writeString(
        folder.resolve("pond.wire"),
        "protocol pond { tcp 7100 }\nframe { id: u8, body: bytes(1) }");
    click("#show-open", "");
    await("#file", "").sendKeys(capture + "\n" + wire);
    await("#chosen", "pond");
    await("#total", "2 packets");
  }

  @Test
  void aDamagedPacketFarDownTheListIsCountedAndCanBeShown() throws Exception {
    paste((Pcap.WALK + "\n").repeat(200) + Pcap.WALK.substring(0, 41));
    await("#notes .bad", "1 packet is damaged");
    click("#notes .bad button", "Show");
    await("#chosen", "#201 ");
  }

  @Test
  void summariesHaveTheNamesOfTheirMomentEvenWherePacketsWereLeftOut() throws Exception {
    var definitions = Definitions.with(List.of(new WireSource("arena.wire", """
        protocol arena
        frame { length: u8, id: u8, body: bytes(length) }
        table spells { 2 = "Fire" }
        message Spawn = 1 from server { id: u8, name: text(..), entity { id, name } }
        message Cast = 2 from server {
          targets: u8[1] in entities
          spell: u8 in spells
          power: u8
          sent power when spell == 3
        }
        """)));
    var options = new ReadOptions().definitions(definitions).game(definitions.game("arena"));
    server.load(
        "casts",
        session -> Readings.ofHex(options, "02010741 0302070209 02010742 0302070309").stream()
            .filter(reading -> reading.packet().id() == 2)
            .forEach(session::reading));
    assertThat(await("#rows .row:nth-child(2)", "").getText())
        .endsWith("targets: [7 (B)], spell: 3, power: 9");
    assertThat(await("#rows .row", "").getText()).endsWith("targets: [7 (A)], spell: 2 (Fire)");
  }

  @Test
  void exportWaitsForTheEndOfALoadAndTheTabIsThenRedrawn() throws Exception {
    var rest = new CompletableFuture<Void>();
    var options = new ReadOptions();
    server.load("slow", session -> {
      var reader = new PacketReader(options, new Interpreter(options, session));
      reader.readHex(Pcap.WALK);
      rest.join();
      reader.readHex((Pcap.WALK + "\n").repeat(36));
    });
    browser.get(server.url() + "#tab=message");
    await("#status", "1 packet so far");
    await("#message", "character");
    assertThat(await("#export", "").getDomAttribute("href")).isNull();
    var export = new FutureTask<>(() -> {
      try (InputStream in = URI.create(server.url() + "api/export").toURL().openStream()) {
        return new String(in.readAllBytes(), UTF_8);
      }
    });
    new Thread(export).start();
    Thread.sleep(300);
    rest.complete(null);
    assertThat(export.get()).hasLineCount(37);
    await("#message", "37 packets");
    await("#export[href]", "");
  }
}
