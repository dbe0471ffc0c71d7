package dev.wirelore.capture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is no packet, or cannot be read, is said to be so. */
class LeftOutTest {
  private static String ffxiLog() throws IOException {
    return Files.readString(Outside.ROOT.resolve("examples/ffxi.log"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "the first of slots[0] is empty\n",
        "Bob asked about reference [1]\n",
        "- check names[2] again\n- and then rest\n",
        "int main() {\n  return argv[1][0];\n}\n",
        "[19:40:08] Someone: 12 34 56 78\n2022-11-12 19:40:09\nbye\n",
        "%PDF-1.4\n1 0 obj\n<FEFF00410042004300440045>\n0000000000 65535 f\n",
        "\u0089PNG\r\n\u001a\n\0\0\0\rIHDR\0\0\0\u0001\0\0\0\u0001\b\u0006\0\0\0"
      })
  void notesAndPicturesHoldNoPackets(String content) {
    Decoded run = new Decoding().input(content.getBytes(ISO_8859_1));
    assertThat(run.out()).isEmpty();
    assertThat(run.status() + run.err()).startsWith("2stdin holds no packets");
  }

  @Test
  void oneLineThatCouldBeAPacketDoesNotMakeAProgramALog() {
    Decoded run = new Decoding().input("@property\n" + "def area(self):\n    pass\n".repeat(8));
    assertThat(run.status() + run.err()).startsWith("2stdin holds no packets");
  }

  @Test
  void randomBytesHoldNoPackets() {
    var random = new Random(13);
    for (int i = 0; i < 30; i++) {
      byte[] noise = new byte[500 + random.nextInt(8000)];
      random.nextBytes(noise);
      assertThat(new Decoding().input(noise).out()).as("file %d", i).isEmpty();
    }
  }

  @Test
  void aPlainFfxiStreamStillShowsItsGame() throws IOException {
    Decoded log = new Decoding().input(ffxiLog());
    String stream = log.records().stream()
        .filter(record -> record.get("from").asText().equals("client"))
        .map(record -> record.get("hex").asText())
        .collect(Collectors.joining());
    assertThat(
            new Decoding().from("client").input(HexFormat.of().parseHex(stream)).records())
        .hasSize(9);
  }

  @Test
  void proseAroundPacketsIsCounted() {
    Decoded run = new Decoding().input("Here is my step:\n" + Pcap.WALK + "\nAny idea why?\n");
    assertThat(run.one("/hex")).isEqualTo(Pcap.WALK_HEX);
    assertThat(run.status() + run.err()).startsWith("0").contains("stdin: skipped 2 lines");
  }

  @Test
  void packetsInAnotherFormAreAProblem() throws IOException {
    Decoded run =
        new Decoding().input("walks:\n" + Pcap.WALK + "\n" + Pcap.WALK + "\n" + ffxiLog());
    assertThat(run.records()).hasSize(10);
    assertThat(run.status() + run.err())
        .startsWith("1")
        .contains("stdin line 1: 3 lines up to line 3 are left out");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "Packet Nr 2. Server -> Client\n" + Pcap.WALK})
  void aTitleWithoutRowsIsReported(String after) {
    Decoded run = new Decoding()
        .input("Packet Nr 0. Server -> Client\n" + Pcap.WALK + "\nPacket Nr 1. Server -> Client\n\n"
            + after);
    assertThat(run.records()).hasSize(after.isEmpty() ? 1 : 2);
    assertThat(run.status() + run.err()).startsWith("1").contains("line 3: no bytes follow");
  }

  @Test
  void aPacketViewerTitleWithoutRowsIsReported() throws IOException {
    Decoded run =
        new Decoding().input("[2026-01-02 09:00:00] Incoming packet 0x00E:\n" + ffxiLog());
    assertThat(run.records()).hasSize(10);
    assertThat(run.status() + run.err()).startsWith("1").contains("line 1: no bytes follow");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void aMissingRowIsNamedAndLaterPacketsAreRead(int missing) {
    byte[] walks = Pcap.walks(5);
    Decoded run = new Decoding()
        .input(IntStream.range(0, 10)
            .filter(row -> row != missing)
            .mapToObj(row -> "%04x  %s\n"
                .formatted(
                    row * 16, HexFormat.ofDelimiter(" ").formatHex(walks, row * 16, row * 16 + 16)))
            .collect(Collectors.joining()));
    assertThat(run.records().stream()
            .filter(record -> !record.has("error"))
            .map(record -> record.at("/fields/character").asInt()))
        .containsExactly(0, 2, 3, 4);
    assertThat(run.status() + run.err())
        .startsWith("1")
        .contains("line %d: the offset jumps from 00%d0 to 00%d0"
            .formatted(missing + 1, missing, missing + 1));
  }
}
