package dev.wirelore.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.capture.PacketReader;
import dev.wirelore.core.Games;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.testing.Pcap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;

/** From a capture that no layout reads to a saved protocol. */
class UnknownProtocolTest extends InBrowser {
  private static final int PORT = 7100;
  private final Random random = new Random(3);

  @TempDir
  Path folder;

  /** Frames of three kinds behind a 16-bit length, from each side in turn. */
  private void talk(int frames, BiConsumer<Sender, byte[]> send) {
    for (int i = 0; i < frames; i++) {
      int kind = random.nextInt(3);
      String body = "%08x".formatted(70_000 + i) + "0009".repeat(kind * 2);
      String frame = "%04x%02x%s".formatted(1 + body.length() / 2, 17 + kind, body);
      send.accept(Sender.values()[i % 2], HexFormat.of().parseHex(frame));
    }
  }

  private Pcap stream(int frames) {
    Pcap pcap = Pcap.connected(PORT);
    talk(frames, pcap::send);
    return pcap;
  }

  private Path saved(Pcap pcap) throws IOException {
    return Files.write(folder.resolve("pond.pcap"), pcap.bytes());
  }

  private void upload(Pcap pcap) throws Exception {
    await("#file", "").sendKeys(saved(pcap).toString());
  }

  private void findFrames(String port) throws InterruptedException {
    await("#ports li", port).findElement(By.tagName("button")).click();
  }

  @Test
  void aProtocolIsDraftedEditedAndSavedBesideAFileOfItsName() throws Exception {
    Path other = Files.writeString(defs.resolve("tcp7100.wire"), "protocol habbo\n");
    upload(stream(200));
    await("#foreign", "Unknown traffic in pond.pcap");
    assertThat(await("#notes", "foreign traffic").getText()).doesNotContain("--");
    picture("ports");
    findFrames("TCP 7100");
    await("#total", "200 packets");
    await("#fit", "fit exactly");
    await("#rows", "70000");
    picture("drafted");
    assertThat(text()).contains("protocol tcp7100_2", "length: u16be", "message Client17");
    Path own = defs.resolve("tcp7100_2.wire");
    assertThat(own).doesNotExist();

    replace("message Client17", "message Splash");
    await("#kinds", "Splash");
    click("#save", "");
    await("#save", "Saved");
    assertThat(own).hasContent(text());
    assertThat(other).hasContent("protocol habbo");
  }

  @Test
  void aFileThatAppearsUnderTheDraftsNameIsNotOverwritten() throws Exception {
    upload(stream(200));
    findFrames("TCP 7100");
    await("#fit", "fit exactly");
    Path other = Files.writeString(defs.resolve("tcp7100.wire"), "protocol habbo\n");
    click("#save", "");
    await("#problem", "is not saved");
    assertThat(other).hasContent("protocol habbo");
  }

  @Test
  void aWrongPortCanBePutRightAndRevertBringsThePortsBack() throws Exception {
    upload(stream(200));
    findFrames("TCP 7100");
    await("#fit", "fit exactly");
    replace("tcp 7100", "tcp 7101");
    click("#save", "");
    await("#foreign", "TCP 7100");
    await(".CodeMirror", "tcp 7101");
    picture("no-packets");
    replace("tcp 7101", "tcp 7100");
    click("#save", "");
    await("#total", "200 packets");

    Files.delete(defs.resolve("tcp7100.wire"));
    replace("tcp 7100", "tcp  7100");
    click("#revert", "");
    await("#foreign", "TCP 7100");
  }

  @Test
  void tcpAndUdpOnOnePortAreDraftedApartWhateverGameWasNamed() throws Exception {
    Pcap pcap = stream(300);
    talk(100, pcap::udp);
    Path file = saved(pcap);
    server.close();
    server = new Workbench(
        0,
        new ReadOptions().game(Games.named("ffxi")),
        List.of(defs),
        new Workbench.Input(
            "both",
            (options, sink) -> new PacketReader(options, sink).read(file),
            listener -> listener));
    browser.get(server.url());
    findFrames("UDP 7100");
    await("#total", "100 packets");
    click("#show-open", "");
    await("#foreign", "Other traffic");
    findFrames("TCP 7100");
    await("#total", "400 packets");
  }

  @Test
  void noiseGetsNoDraftButAReason() throws Exception {
    Pcap pcap = Pcap.connected(PORT);
    for (int i = 0; i < 200; i++) {
      byte[] noise = new byte[8 + random.nextInt(120)];
      random.nextBytes(noise);
      pcap.send(Sender.values()[i % 2], noise);
    }
    upload(pcap);
    findFrames("TCP 7100");
    await("#ports .bad", "looks encrypted");
    await("#ports button:enabled", "Find its frames");
  }

  @Test
  void scoutsWarningsStandInTheDraftAndAtTheFootOfThePage() throws Exception {
    Pcap pcap = Pcap.connected(PORT);
    for (int i = 0; i < 120; i++) {
      byte[] frame = new byte[100 + random.nextInt(100)];
      random.nextBytes(frame);
      frame[0] = (byte) (frame.length >> 8);
      frame[1] = (byte) frame.length;
      pcap.send(Sender.values()[i % 2], frame);
    }
    upload(pcap);
    findFrames("TCP 7100");
    await("#total", "120 packets");
    await(".CodeMirror", "// Scout: ");
    browser.navigate().refresh();
    await("#notes .doubt", "looks encrypted");
  }
}
