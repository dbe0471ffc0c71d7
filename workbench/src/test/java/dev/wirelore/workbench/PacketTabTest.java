package dev.wirelore.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.testing.Outside;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

class PacketTabTest extends ViewsInBrowser {
  private void selectBytes(int from, int length) throws InterruptedException {
    await("#hex .byte[data-at='" + from + "']", "").click();
    new Actions(browser)
        .keyDown(Keys.SHIFT)
        .sendKeys(Keys.ARROW_RIGHT.toString().repeat(length - 1))
        .keyUp(Keys.SHIFT)
        .perform();
    await("#inspector h3", "Byte " + from + ": " + length + " byte");
  }

  private void edit(String field) throws InterruptedException {
    new Actions(browser).doubleClick(await(".field", field)).perform();
  }

  @Test
  void theInspectorReadsOnlyTheSelectionAndTextInTheGamesCharacterSet() throws Exception {
    String greeting = HexFormat.ofDelimiter(" ").formatHex("こんにちは".getBytes("Shift_JIS"));
    await("#game", "ffxi").sendKeys("ffxi");
    browser.findElement(By.id("from")).sendKeys("client");
    browser.findElement(By.id("pasted")).sendKeys("b5 0a 01 00 00 00 " + greeting + " 00 00 00 00");
    click("#read-paste", "");
    selectBytes(6, 10);
    await("#inspector td", "\"こんにちは\"");
    selectBytes(6, 2);
    assertThat(texts("#inspector td:first-child"))
        .containsExactly("u16", "i16", "u8[2]", "i8[2]", "text");

    openArena("#n=1", frame(4, "1f 00 00 00 f8"));
    click(".field", "wide");
    await("#inspector h3", "Byte 3, bit 4: 32 bits");
    assertThat(texts("#inspector td")).containsSequence("bits(32)", "2147483649");
  }

  @Test
  void namesDerivedValuesAndUnsentOnesAreShownAndBytesAreNamedByKeyboard() throws Exception {
    openArena("#n=1", frame(1, "07 02 00 00 476f62"), frame(2, "07 02 10 aabb"));
    await(".field.unsent", "0 (not sent)");
    browser.get(server.url() + "#n=2");
    await(".field.derived", "twice32");
    assertThat(texts(".field > :nth-child(2)")).containsExactly("7 (Gob)", "2 (Fire)", "16", "32");

    script("document.getElementById('fields').focus();"
        + "addEventListener('wirelore:name-bytes', event => window.named = event.detail)");
    press(Keys.ARROW_DOWN, Keys.ARROW_DOWN, Keys.ARROW_DOWN);
    assertThat(texts("#hex .byte.on")).containsExactly("10");
    press(Keys.TAB, Keys.ARROW_RIGHT);
    new Actions(browser)
        .keyDown(Keys.SHIFT)
        .sendKeys(Keys.END)
        .keyUp(Keys.SHIFT)
        .perform();
    await("#inspector h3", "Byte 6: 2 bytes");
    press(Keys.ENTER, "mana", Keys.ENTER);
    assertThat(script("const { n, from, length, name, type } = named;"
                + "return [n, from, length, name, type].join()")
            .asText())
        .isEqualTo("2,6,2,mana,u16");
  }

  @Test
  void anEditKeepsLineBreaksTakesHexFlagsIsCancelledByEscapeAndStaysWithItsPacket()
      throws Exception {
    openArena("#n=1", frame(3, "61 0d 0a 5c 62 00 05 00 0100"), frame(1, "07 00 05 09"));
    edit("text");
    press(Keys.END, "c");
    await("#encoded", "61 0d 0a 5c 62 63 00 05");
    press(Keys.ESCAPE);
    assertThat(browser.findElement(By.id("edited")).isDisplayed()).isFalse();
    assertThat(browser.findElements(By.cssSelector(".field input"))).isEmpty();

    script("""
        const prompt = fetch;
        window.fetch = async (url, options) => {
          const answer = await prompt(url, options);
          if (url.includes('encode')) await new Promise(done => window.release = () => { window.fetch = prompt; done(); });
          return answer;
        };
        """);
    edit("volume");
    press("9");
    browser.get(server.url() + "#n=2");
    await(".field", "parts");
    script("release(); await new Promise(done => setTimeout(done, 300))");
    assertThat(browser.findElement(By.id("edited")).isDisplayed()).isFalse();

    edit("parts");
    press("0x1");
    await("#encoded", "01 07 01 05 09");
    press(" | 0x80");
    await("#encoded", "01 07 81 05 09");
  }

  @Test
  void aFarFieldIsScrolledToAndNoValueIsCutOffInANarrowWindow() throws Exception {
    openArena("#n=1", frame(5, "00".repeat(4999) + "2a"));
    await(".field", "values");
    script("document.getElementById('fields').focus()");
    press(Keys.END);
    await("#hex .byte.on", "2a");
    assertThat(script("""
            const cell = document.querySelector('#hex .byte.on');
            const { x, y, width, height } = cell.getBoundingClientRect();
            return document.elementFromPoint(x + width / 2, y + height / 2) === cell;
            """).asBoolean()).isTrue();

    open("#n=4", Outside.ROOT.resolve("examples/conquer.pcap"));
    click(".field", "character");
    await("#inspector", "1000001");
    for (int width : new int[] {1366, 1024}) {
      browser.manage().window().setSize(new Dimension(width, 800));
      assertThat(script("""
              await new Promise(done => setTimeout(done, 300));
              return [...document.querySelectorAll('#packet > div, .field > span')]
                  .filter(e => e.scrollWidth > e.clientWidth || e.clientWidth === 0).map(e => e.textContent);
              """)).as("at %d", width).isEmpty();
    }
  }

  @Test
  void compareMarksOnlyWhatDiffersAfterAChangeOfLength() throws Exception {
    openArena(
        "#n=1&tab=compare",
        frame(3, "6869 00 05 77 3412"),
        frame(3, "68656c69 00 05 77 3512"),
        frame(99, "01 aabbccdd"),
        frame(99, "02 aabb ee ccdd"));
    await("#pinned-title", "#1 ");
    browser.get(server.url() + "#n=2&tab=compare");
    await("#current-title", "#2 ");
    assertThat(texts("#current .byte.differs")).containsExactly("09", "65", "6c", "35");
    assertThat(texts("#pinned .byte.differs")).containsExactly("07", "34");
    assertThat(texts("#paired .differs")).containsExactly("\"hi\"", "\"heli\"", "4660", "4661");

    browser.get(server.url() + "#n=3&tab=compare");
    await("#current-title", "#3 ");
    click("#pin", "");
    browser.get(server.url() + "#n=4&tab=compare");
    await("#current-title", "#4 ");
    assertThat(texts("#current .byte.differs")).containsExactly("06", "02", "ee");
  }
}
