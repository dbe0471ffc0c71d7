package dev.wirelore.capture;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Sender;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Wireshark and tshark export gives the packets of the capture itself. */
class WiresharkExportTest {
  private static final Path CONQUER = Outside.ROOT.resolve("examples/conquer.pcap");

  @TempDir
  Path folder;

  private static List<String> packets(Decoded run) {
    return run.records().stream()
        .map(record -> record.get("from").asText() + " " + record.get("hex").asText())
        .toList();
  }

  private String tshark(byte[] capture, String arguments) throws Exception {
    return tshark(Files.write(folder.resolve("in.pcap"), capture), arguments);
  }

  private static String tshark(Path capture, String arguments) throws Exception {
    return Outside.run(
        "tshark",
        Stream.concat(Stream.of("-n", "-r", capture), Stream.of(arguments.split(" ")))
            .toArray());
  }

  /** The server speaks first and there is no handshake, so Wireshark makes it node 0. */
  private static Pcap habbo() {
    return new Pcap(61000, false)
        .send(Sender.SERVER, "@@\u0001")
        .send(Sender.CLIENT, "@@BCN")
        .scatter(
            Sender.SERVER,
            "@XKwell met, stranger\u0002\u0001".repeat(9).getBytes(US_ASCII),
            new Random(1))
        .send(Sender.CLIENT, "@@I@t@E")
        .send(Sender.SERVER, "@r\u0001")
        .send(Sender.CLIENT, "howdy");
  }

  @ParameterizedTest
  @ValueSource(strings = {"hex", "raw", "yaml"})
  void aFollowedStreamKeepsItsSides(String form) throws Exception {
    String export = tshark(habbo().bytes(), "-q -z follow,tcp," + form + ",0");
    List<String> expected = packets(new Decoding().capture(habbo()));
    assertThat(expected).hasSize(13);
    for (byte[] saved : List.of(
        export.getBytes(US_ASCII),
        ("\uFEFF" + export.replace("\n", " \r\n")).getBytes(UTF_16LE),
        // Wireshark's window has no title, and indents with spaces.
        export
            .replaceAll("(?m)^(=|Follow|Filter|Node).*\n", "")
            .replace("\t0000", "    0000")
            .getBytes(US_ASCII))) {
      Decoded run = new Decoding().input(saved);
      assertThat(packets(run)).as(run.err()).isEqualTo(expected);
      assertThat(run.status()).as(run.err()).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"-q -z follow,tcp,hex,1 -z follow,tcp,hex,0", "-x", "-x -P", "-x -V"})
  void anEncipheredSessionIsOpened(String arguments) throws Exception {
    Decoded run = new Decoding().input(tshark(CONQUER, arguments));
    assertThat(packets(run))
        .hasSize(174)
        .containsExactlyInAnyOrderElementsOf(packets(new Decoding().file(CONQUER)));
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.err()).doesNotContain("hold no packets");
  }

  @ParameterizedTest
  @CsvSource({"0,02000000", "101,''", "113,0000000100060000000000000000TYPE"})
  void framesOfOtherLinksAreFound(int linkType, String header) throws Exception {
    Decoded run = new Decoding()
        .input(tshark(habbo().bytes(ByteOrder.LITTLE_ENDIAN, linkType, header), "-x"));
    assertThat(packets(run)).isEqualTo(packets(new Decoding().capture(habbo())));
    assertThat(run.records().get(0).has("time")).isFalse();
  }

  @Test
  void whatWiresharkReassembledIsNotReadTwice() throws Exception {
    Pcap both = habbo();
    both.packets.addAll(Pcap.connected(80)
        .send(Sender.CLIENT, "POST / HTTP/1.1\r\nContent-Length: 4\r\n\r\n")
        .send(Sender.CLIENT, "body")
        .packets);
    String export = tshark(both.bytes(), "-x");
    assertThat(export).contains("Reassembled TCP");
    Decoded run = new Decoding().input(export);
    assertThat(run.records()).hasSize(13);
    assertThat(run.status() + run.err()).startsWith("0").contains("skipped 4 frames");
  }

  @Test
  void asciiIsRefusedAsLossy() throws Exception {
    Decoded run = new Decoding().input(tshark(habbo().bytes(), "-q -z follow,tcp,ascii,0"));
    assertThat(run.status() + run.err()).startsWith("2stdin").contains("follow it as hex");
  }

  @Test
  void aSegmentThatTheCaptureMissedIsAGap() throws Exception {
    byte[] walks = Pcap.walks(6);
    Pcap pcap = Pcap.connected(5816);
    for (int at = 0; at < walks.length; at += 48) {
      pcap.send(Sender.SERVER, Arrays.copyOfRange(walks, at, at + 48));
      pcap.send(Sender.CLIENT, new byte[0]);
    }
    pcap.packets.remove(4);
    Decoded run = new Decoding().input(tshark(pcap.bytes(), "-q -z follow,tcp,hex,0"));
    assertThat(run.each("/fields/character")).containsSubsequence("0", "3", "4", "5");
    assertThat(run.out()).doesNotContain(HexFormat.of().formatHex("missing".getBytes(US_ASCII)));
    assertThat(run.status() + run.err()).startsWith("1").contains("48 bytes are missing");
  }

  @ParameterizedTest
  @ValueSource(strings = {"""
        char peer1_0[] = { /* Packet 4 */
        0x40, 0x40, 0x01 };
        char peer0_0[] = { /* Packet 6 */
        0x40, 0x40, 0x49, 0x40, 0x74, 0x40, 0x45, 0x68,\s
        0x6f, 0x77, 0x64, 0x79 };
        """, """
        # Packet 4
        peer1_0: !!binary |
          QEAB
        # Packet 6
        peer0_0: !!binary |
          QEBJQHRARWhvd2R5
        """, "404001\n404049407440 45686f776479\n"})
  void theFormsThatOnlyTheWindowSavesAreRead(String saved) {
    Decoded run = new Decoding().input(saved);
    assertThat(packets(run))
        .containsExactly("server 404001", "client 404049407440" + "45686f776479");
    assertThat(run.status()).as(run.err()).isZero();
  }

  @Test
  void rawLinesThatShowNoSideAreEachGivenTheirOwn() {
    // The second line is as wide as a row of a dump, which the third must not be taken to continue.
    Decoded run =
        new Decoding().input("4040424344\n40584b676f6f64206d6f726e696e0201\n4040424344\n407201\n");
    assertThat(run.each("/from")).containsExactly("client", "server", "client", "server");
    assertThat(run.status()).as(run.err()).isZero();
  }
}
