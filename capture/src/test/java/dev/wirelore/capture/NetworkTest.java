package dev.wirelore.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Endpoint;
import dev.wirelore.core.Sender;
import dev.wirelore.core.spi.Link;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What networks do to a game's traffic: fragments, stray segments, odd ports and other traffic. */
class NetworkTest {
  private static final int FIN = 0x11;
  private static final int SYN = 0x02;
  private static final int RST = 0x04;
  private static final int ITEMS = 20;

  @TempDir
  Path folder;

  /** Datagrams of a zone server, each with {@link #ITEMS} packets, under a key that must be guessed. */
  private static List<byte[]> zoneDatagrams(int count) {
    Endpoint endpoint = Endpoint.server("ffxi", "retail")
        .withSessionKey(HexFormat.of().parseHex("00".repeat(16) + "60e05dad"));
    Link link = endpoint.game().link(endpoint);
    var random = new Random(1);
    var datagrams = new ArrayList<byte[]>();
    while (datagrams.size() < count) {
      byte[] body = new byte[40];
      body[0] = (byte) random.nextInt();
      link.send(
          Collections.nCopies(ITEMS, link.framing().frame(0x020, Sender.SERVER, Map.of(), body)),
          datagrams::add);
    }
    return datagrams;
  }

  private static Pcap fragmented(boolean v6, int... ranges) {
    List<byte[]> datagrams = zoneDatagrams(2);
    Pcap pcap = new Pcap(54230, v6).udp(Sender.SERVER, datagrams.get(0));
    pcap.packets.addAll(pcap.udp(Sender.SERVER, datagrams.get(1)).fragmentsOfLast(7, ranges));
    return pcap;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void fragmentsMayComeInAnyOrderTwiceOrOverlapping(boolean v6) {
    for (int seed = 0; seed < 20; seed++) {
      Pcap pcap = fragmented(v6, 0, 48, 0, 48, 24, 72, 8, 16, 64, 96, 96, 9999, 96, 9999);
      Collections.shuffle(pcap.packets.subList(1, pcap.packets.size()), new Random(seed));
      Decoded run = new Decoding().capture(pcap);
      assertThat(run.records()).hasSize(2 * ITEMS);
      assertThat(run.err()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void tsharkReassemblesTheSameBytesUnderVlanAndPppoe(boolean v6) throws Exception {
    Pcap pcap = new Pcap(5816, v6).handshake().send(Sender.SERVER, Pcap.walks(9));
    pcap.packets.addAll(pcap.fragmentsOfLast(7, 200, 9999, 0, 104, 96, 200));
    Path file = Files.write(
        folder.resolve("dsl.pcap"),
        pcap.bytes(ByteOrder.LITTLE_ENDIAN, 1, "00".repeat(12) + "81000007886411000001010000PPP"));
    assertThat(Outside.run("tshark", "-r", file, "-T", "fields", "-e", "tcp.payload")
            .lines())
        .contains(String.join("", new Decoding().file(file).each("/hex")));
    assertThat(new Decoding().file(file).records()).hasSize(9);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDatagramWithAFragmentMissingOrContradictedIsReported(boolean v6) {
    Pcap contradicted = fragmented(v6, 0, 48, 40, 96, 96, 9999);
    contradicted.packets.get(1)[contradicted.packets.get(1).length - 1] ^= 1;
    Map.of(
            "54230: a datagram is lost: some of its IP fragments are missing",
            fragmented(v6, 0, 48, 96, 9999),
            "which may be the game's, is lost",
            fragmented(v6, 48, 9999),
            "contradict each other",
            contradicted)
        .forEach((cause, pcap) -> {
          Decoded run = new Decoding().capture(pcap);
          assertThat(run.records()).hasSize(ITEMS);
          assertThat(run.err().lines()).singleElement().asString().contains(cause);
          assertThat(run.status()).isOne();
        });
  }

  @Test
  void fragmentsThatWaitAreBounded() {
    Pcap pcap = fragmented(false, 0, 48);
    var flood = new Pcap(4500, false);
    for (int id = 100; id < 200; id++) {
      pcap.packets.addAll(
          flood.udp(Sender.CLIENT, new byte[60_000]).fragmentsOfLast(id, 0, 50_000));
    }
    assertThat(new Decoding().capture(pcap).err())
        .containsOnlyOnce("over the limit")
        .contains("skipped 100 frames of foreign traffic");
  }

  @ParameterizedTest
  @ValueSource(ints = {RST, RST | 0x10, FIN, SYN, SYN | 0x10})
  void aStrayControlSegmentEndsNothing(int flags) {
    for (int ahead : new int[] {-900_000, -20, 0, 5, 900_000}) {
      Play play = new Play("conquer", "5517", true, 5816, 1).chat(2, Sender.values());
      play.pcap.stray(Sender.SERVER, flags, ahead);
      play.chat(4, Sender.values());
      Decoded run = play.decoding().patch("5517").capture(play.pcap);
      assertThat(Play.messages(run)).as("%d ahead", ahead).isEqualTo(play.sent);
      assertThat(run.err()).as("%d ahead", ahead).isEmpty();
    }
  }

  @Test
  void dataAfterTheEndOfAConnectionIsReadAsAnother() {
    Decoded run = new Decoding()
        .capture(Pcap.connected(5816)
            .send(Sender.SERVER, Pcap.walks(2))
            .finish(Sender.SERVER)
            .finish(Sender.CLIENT)
            .rewind(Sender.SERVER, 64)
            .send(Sender.SERVER, Pcap.walks(2))
            .rewind(Sender.SERVER, 5_000_000)
            .send(Sender.SERVER, Pcap.walks(1)));
    assertThat(run.each("/stream")).map(name -> name.charAt(0)).containsExactly('1', '1', '2');
  }

  @Test
  void bytesThatComeTooLateOrAreOnlyAcknowledgedAreReported() {
    Pcap late =
        new Pcap(5816, false).send(Sender.SERVER, Pcap.walks(1)).send(Sender.SERVER, Pcap.walks(2));
    Collections.reverse(late.packets);
    assertThat(new Decoding().capture(late).err()).contains("skipped 32 bytes from the server");
    Pcap acknowledged = Pcap.connected(5816)
        .send(Sender.SERVER, Pcap.walks(1))
        .rewind(Sender.SERVER, -64)
        .send(Sender.CLIENT, "");
    assertThat(new Decoding().capture(acknowledged).err()).contains("64 bytes from the server");
  }

  @ParameterizedTest
  @CsvSource({
    "conquer, 5517, 55816",
    "conquer, 5017, 7777",
    "habbo, v14, 55816",
    "habbo, flash, 777"
  })
  void oneDirectionOfAPlainStreamIsReadOnAnyPort(String game, String patch, int port) {
    for (Sender sender : Sender.values()) {
      for (int missing : new int[] {2, 4}) {
        Play play = new Play(game, patch, false, port, missing).chat(30, sender);
        play.pcap.packets.subList(0, missing).clear();
        Decoding decoding = play.decoding();
        Decoded run = (patch.equals("flash") ? decoding.game(game) : decoding).capture(play.pcap);
        assertThat(Play.messages(run))
            .as("%s: %s", sender, run.err())
            .isSubsetOf(play.sent)
            .hasSizeGreaterThan(play.sent.size() - 10);
        // Neither of these framings names its sender.
        assertThat(run.err().contains("lower port")).isEqualTo(patch.matches("5017|flash"));
      }
    }
  }

  @Test
  void aZoneOnAnOddPortIsFoundAmongFloodsOfOtherDatagrams() {
    var random = new Random(1);
    List<byte[]> datagrams = zoneDatagrams(2);
    var pcap = new Pcap(54001, false);
    for (byte[] datagram : datagrams) {
      for (int port = 2000; port < 6000; port++) {
        byte[] noise = new byte[80];
        random.nextBytes(noise);
        pcap.packets.addAll(new Pcap(port, false).udp(Sender.CLIENT, noise).packets);
      }
      pcap.udp(Sender.SERVER, datagram);
    }
    Decoded run = new Decoding().capture(pcap);
    assertThat(run.each("/stream")).hasSize(2 * ITEMS).allMatch(name -> name.startsWith("1 "));
    assertThat(run.err().lines()).singleElement().asString().contains("8000 frames of foreign");
  }

  @Test
  void aTlsRecordThatReadsAsAKnownHeaderIsForeign() {
    byte[] record = new byte[1100];
    new Random(1).nextBytes(record);
    // As Conquer, this is message 1027 of 791 bytes, and then one of an id in the game's range.
    System.arraycopy(HexFormat.of().parseHex("17030304"), 0, record, 0, 4);
    System.arraycopy(HexFormat.of().parseHex("2000b822"), 0, record, 791, 4);
    Decoded run = new Decoding().capture(Pcap.connected(443).send(Sender.SERVER, record));
    assertThat(run.out() + run.err()).startsWith("stdin: skipped 3 frames of foreign");
  }

  @Test
  void aDnsClientThatPicksAGamesPortIsForeign() {
    Pcap pcap = new Pcap(54230, false).udp(Sender.SERVER, new byte[60]);
    // The client of these captures has port 50000; make it 53.
    System.arraycopy(new byte[] {0, 53}, 0, pcap.packets.get(0), 22, 2);
    Decoded run = new Decoding().capture(pcap);
    assertThat(run.status() + run.err()).startsWith("0stdin: skipped 1 frame of foreign");
  }

  @Test
  void everyDatagramThatStaysClosedIsCounted() {
    var pcap = new Pcap(54230, false);
    zoneDatagrams(9).forEach(whole -> pcap.udp(Sender.SERVER, Arrays.copyOf(whole, 90)));
    assertThat(new Decoding().capture(pcap).err()).contains("--key", "skipped 8 datagrams");
  }
}
