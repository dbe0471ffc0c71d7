package dev.wirelore.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

class PacketNotesTest extends InBrowser {
  private static final Path CONQUER = Outside.ROOT.resolve("examples/conquer.pcap");
  private static final Path FIXTURE =
      Outside.ROOT.resolve("workbench/src/test/resources/notes-1/packets.notes");

  @Test
  void aNoteIsFoundAgainOnItsOwnPacketAfterARestartWithOtherNumbers(@TempDir Path folder)
      throws Exception {
    Path triplets = Files.writeString(folder.resolve("walks.txt"), (Pcap.WALK + "\n").repeat(3));
    open(triplets);
    click("#rows .row:nth-child(2)", "");
    await("#chosen", "#2 ");
    await("#note", "").sendKeys("the <b>second</b> 歩", Keys.ENTER);
    await("#noted button", "#2the <b>second</b> 歩");
    restart(() -> null);
    open(CONQUER, triplets);
    click("#noted button", "#176the <b>second</b> 歩");
    await("#rows .on mark", "second");
    assertThat(browser.findElements(By.cssSelector("#noted button"))).hasSize(1);

    await("#note", "").sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.DELETE);
    await("aside:has(#noted[hidden])", "");
    assertThat(defs.resolve(NoteFile.NAME)).isEmptyFile();
  }

  @Test
  void versionOneOpensEvenAsNotepadSavesItAndANewerFileIsLeftAlone() throws Exception {
    Path file = defs.resolve(NoteFile.NAME);
    Files.writeString(file, "\uFEFF" + Files.readString(FIXTURE).replace("\n", " \r\n"));
    open(CONQUER);
    await("#noted button", "#4The first jump");
    String newer = Files.readString(FIXTURE) + "{\"version\":2}\n";
    Files.writeString(file, newer);
    await("#notes .bad", "line 2: it is of version 2");
    await("#note", "").sendKeys("x");
    Thread.sleep(600);
    assertThat(file).hasContent(newer);
    Files.writeString(file, Files.readString(FIXTURE));
    await("#noted button", "#1x");
  }
}
