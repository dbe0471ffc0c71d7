package dev.wirelore.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.ReadOptions;
import dev.wirelore.testing.Outside;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

class EditorTest extends InBrowser {
  private void dispatch(String event, Map<String, Object> detail) {
    browser.executeScript(
        "dispatchEvent(new CustomEvent(arguments[0], {detail: arguments[1]}))",
        "wirelore:" + event,
        detail);
  }

  private void openExampleAt(int packet) throws InterruptedException {
    await("#welcome", "");
    browser
        .findElement(By.id("file"))
        .sendKeys(Outside.ROOT.resolve("examples/conquer.pcap").toString());
    await("#chosen", "#1 ");
    browser.get(server.url() + "#tab=layout&n=" + packet);
  }

  @Test
  void aBuiltInLayoutIsCorrectedAndTheDraftOutlivesAReloadUntilItIsReverted() throws Exception {
    server.close();
    server = new Workbench(0, new ReadOptions(), List.of());
    browser.get(server.url());
    openExampleAt(4);
    click("#open-layout", "Copy it");
    await("#home", "Declared in conquer.wire");
    await(".cm-keyword", "in");
    await("#fit", "fit exactly");
    replace("timestamp:", "clock:");
    await("#rows", "clock: ");
    replace("clock: u32", "clock: u23");
    await(".advice", "did you mean u32?");
    String draft = text();

    browser.navigate().refresh();
    await(".advice", "did you mean u32?");
    assertThat(text()).isEqualTo(draft);
    await("nav .unsaved", "Layout");
    assertThat(browser.findElement(By.id("save")).isDisplayed()).isFalse();
    browser.executeCdpCommand(
        "Browser.setDownloadBehavior",
        Map.of("behavior", "allow", "downloadPath", defs.toString()));
    click("#download", "");
    click("#revert", "");
    await("#home", "built in");
    await("#rows", "timestamp: ");
    for (int waited = 0; waited < 200 && !Files.exists(defs.resolve("conquer.wire")); waited++) {
      Thread.sleep(50);
    }
    assertThat(defs.resolve("conquer.wire")).hasContent(draft);
  }

  @Test
  void aFileThatAnotherOutranksIsNotSaidToFitAndEachFileHasItsOwnUndo() throws Exception {
    String other = "protocol conquer\nmessage First = 10010 from both { all: bytes(..) }\n";
    Files.writeString(defs.resolve("a.wire"), other);
    openExampleAt(4);
    dispatch("wire-dropped", Map.of("name", "b.wire", "text", other.replace("First", "Second")));
    await("#clashes", "Second has the same id");
    await("#fit", "read by a.wire");
    click("#open-layout", "Show it");
    await("#fit", "fit exactly");
    browser.executeScript(EDITOR + "e.undo()");
    assertThat(text()).isEqualTo(other);
  }

  @Test
  void aProtocolOfOnesOwnIsDroppedGivenAFieldSavedAndCutAnew() throws Exception {
    await("#welcome", "");
    dispatch(
        "wire-dropped",
        Map.of(
            "name", "pond.wire", "text", "protocol pond\r\nframe { id: u8, body: bytes(5) }\r\n"));
    await("#game", "pond").sendKeys("pond");
    await("#pasted", "").sendKeys("07 01 02 07 03 04");
    click("#read-paste", "");
    await("#status", "1 packet");
    dispatch("name-bytes", Map.of("n", 1, "from", 1, "length", 2, "name", "depth", "type", "u32"));
    await("#problem", "does not take exactly the 2 selected bytes");
    dispatch(
        "name-bytes", Map.of("n", 1, "from", 1, "length", 2, "name", "depth", "type", "u16be"));
    await("#rows", "depth: 258");
    replace("bytes(5)", "bytes(2)");
    click("#save", "");
    await("#rows", "depth: 772");
    await("#fit", "2 of 2");
    Path saved = defs.resolve("pond.wire");
    assertThat(Files.readString(saved)).isEqualTo(text()).contains("  depth: u16be\n");
  }
}
