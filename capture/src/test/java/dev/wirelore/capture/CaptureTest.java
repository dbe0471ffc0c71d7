package dev.wirelore.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wirelore.core.InputException;
import dev.wirelore.core.Sender;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CaptureTest {
  private static final List<String> ALL =
      IntStream.range(0, 100).mapToObj(Integer::toString).toList();

  @TempDir
  Path folder;

  private static Pcap walks() {
    return Pcap.connected(5816).scatter(Sender.SERVER, Pcap.walks(100), new Random(1));
  }

  private static List<String> characters(Decoded run) {
    return run.each("/fields/character");
  }

  @ParameterizedTest
  @CsvSource({
    "1, 000000000000000000000000TYPE",
    "1, 00000000000000000000000088a8000181000002TYPE",
    "1, 000000000000000000000000886411000001010000PPP",
    "1, 000000000000000000000000810000078864110000010100PPP",
    "9, ff0300PPP",
    "51, 11000001010000PPP",
    "0, 02000000",
    "108, 00000002",
    "101, ''",
    "113, 0000000000000000000000000000TYPE",
    "276, TYPE000000000000000000000000000000000000"
  })
  void everyLinkLayerByteOrderAndIpVersionGivesTheSamePackets(int linkType, String link) {
    for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
      Decoded run = new Decoding()
          .showSecrets()
          .input(new Pcap(4321, order == ByteOrder.BIG_ENDIAN)
              .handshake()
              .scatter(Sender.SERVER, Pcap.walks(100), new Random(2))
              .bytes(order, linkType, link));
      assertThat(characters(run)).isEqualTo(ALL);
      assertThat(run.each("/time").get(99)).startsWith("2023-11-14T22:13:20.");
    }
  }

  @Test
  void reorderedRepeatedAndOverlappingSegmentsChangeNothing() {
    for (int seed = 0; seed < 20; seed++) {
      var random = new Random(seed);
      byte[] stream = Pcap.walks(100);
      Pcap pcap = Pcap.connected(5816)
          .scatter(Sender.SERVER, stream, random)
          .rewind(Sender.SERVER, 2000)
          .scatter(Sender.SERVER, Arrays.copyOfRange(stream, 1200, 3200), random);
      Collections.shuffle(pcap.packets.subList(2, pcap.packets.size()), random);
      Decoded run = new Decoding().capture(pcap);
      assertThat(characters(run)).isEqualTo(ALL);
      assertThat(run.status()).as(run.err()).isZero();
    }
  }

  @Test
  void portsThatAreUsedAgainMakeANewStream() {
    Decoded run = new Decoding()
        .capture(Pcap.connected(5816)
            .send(Sender.SERVER, Pcap.walks(1))
            .handshake()
            .send(Sender.SERVER, Pcap.walks(1)));
    assertThat(run.each("/stream"))
        .containsExactly("1 192.0.2.2:50000-192.0.2.1:5816", "2 192.0.2.2:50000-192.0.2.1:5816");
  }

  @Test
  void unfinishedPacketsOfAllConnectionsAreBounded() {
    Pcap all = Pcap.connected(30000);
    for (int port = 30001; port <= 30040; port++) {
      Pcap one = Pcap.connected(port).send(Sender.SERVER, "@@\u0001@XH");
      for (int segment = 0; segment < 15; segment++) {
        one.send(Sender.SERVER, "a".repeat(60_000));
      }
      all.packets.addAll(one.packets);
    }
    Decoded run = new Decoding().capture(all);
    assertThat(run.each("/name")).hasSize(40).containsOnly("HELLO");
    assertThat(run.err())
        .contains(
            ":30001: dropped the server's unfinished packet",
            ":30040: the server's data ends inside");
  }

  @Test
  void noiseThatStartsLikeALongMessageIsNotShown() {
    byte[] noise = new byte[3000];
    new Random(1).nextBytes(noise);
    System.arraycopy(new byte[] {0, 4, (byte) 0xEC, 3}, 0, noise, 0, 4);
    Decoded run = new Decoding().capture(Pcap.connected(5816).send(Sender.SERVER, noise));
    assertThat(run.out()).isEmpty();
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void damageIsReportedOnceAndDecodingPicksUpAgain() throws Exception {
    Pcap gap = walks();
    gap.packets.remove(40);
    Pcap late = walks();
    late.packets.subList(0, 4).clear();
    byte[] whole = walks().bytes();
    Map.of(
            "a gap",
            gap.bytes(),
            "mid-stream",
            late.bytes(),
            "cut off",
            Arrays.copyOf(whole, whole.length - 9))
        .forEach((cause, file) -> {
          Decoded run = new Decoding().patch("5517").showSecrets().input(file);
          assertThat(run.err().lines()).singleElement().asString().contains(cause);
          assertThat(characters(run)).isSubsetOf(ALL).hasSizeBetween(95, 99);
          assertThat(run.status()).isOne();
        });
    Outside.run(
        "editcap",
        "-s",
        120,
        Files.write(folder.resolve("whole"), whole),
        folder.resolve("snapped"));
    Decoded snapped = new Decoding().patch("5517").file(folder.resolve("snapped"));
    assertThat(snapped.err().lines()).singleElement().asString().contains("snap length");
    assertThat(characters(snapped)).isSubsetOf(ALL).hasSizeGreaterThan(80);
  }

  @Test
  void aLossAtTheEndOfAConnectionNamesTheFile() throws Exception {
    Pcap pcap = Pcap.connected(5816)
        .send(Sender.SERVER, Pcap.walks(3))
        .send(Sender.SERVER, Pcap.walks(1))
        .finish(Sender.SERVER);
    pcap.packets.remove(3);
    Decoded run =
        new Decoding().patch("5517").file(Files.write(folder.resolve("cut.pcap"), pcap.bytes()));
    assertThat(run.err().lines()).singleElement().asString().contains("cut.pcap", "32 bytes");
  }

  @Test
  void foreignTrafficIsCountedAndNeverShown() {
    byte[] noise = new byte[20_000];
    new Random(3).nextBytes(noise);
    Decoded run = new Decoding()
        .capture(Pcap.connected(443)
            .send(Sender.CLIENT, "GET / HTTP/1.1\r\n\r\n")
            .send(Sender.SERVER, noise)
            .udp(Sender.CLIENT, Arrays.copyOf(noise, 200)));
    assertThat(run.status() + run.out() + run.err())
        .startsWith("0stdin: skipped 5 frames of foreign traffic");
    Decoded onGamePort = new Decoding().capture(Pcap.connected(5816).send(Sender.SERVER, noise));
    assertThat(onGamePort.status() + onGamePort.out() + onGamePort.err())
        .startsWith("1")
        .contains("--opening-key");
  }

  @Test
  void wiresharksOwnToolsRewriteACaptureWithoutChangingItsPackets() throws Exception {
    Path plain = Files.write(folder.resolve("a.pcap"), walks().bytes());
    for (String format : List.of("pcapng", "nsecpcap")) {
      Outside.run("editcap", "-F", format, plain, folder.resolve(format));
      assertThat(new Decoding().file(folder.resolve(format)).out())
          .isEqualTo(new Decoding().file(plain).out());
    }
    Path raw = Files.write(
        folder.resolve("b.pcap"),
        Pcap.connected(30000).send(Sender.SERVER, "@@\1").bytes(ByteOrder.BIG_ENDIAN, 101, ""));
    Outside.run("mergecap", "-w", folder.resolve("merged"), folder.resolve("nsecpcap"), raw);
    Decoded merged = new Decoding().where("game == 'conquer'").file(folder.resolve("merged"));
    assertThat(merged.each("/time")).isEqualTo(new Decoding().file(plain).each("/time"));
    assertThat(new Decoding()
            .where("game == 'habbo'")
            .file(folder.resolve("merged"))
            .one("/name"))
        .isEqualTo("HELLO");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "name == \"MsgWalk\" && fields.character == 7 # 1",
        "fields.character >= 90 || id == 0x3EC # 10",
        "fields.nothing == 0 # 0",
        "fields.nothing < 5 # 0",
        "size == 32 && header.length == 24 && !resend && from != 'client' # 100",
        "name =~ 'Msg.*' && fields.mode % 2 == 1 # 50",
        "name == 5 # 0",
        "error != null # 0"
      })
  void aFilterPicksPackets(String filter, int count) {
    assertThat(new Decoding().where(filter).capture(walks()).records()).hasSize(count);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "nmae == 1",
        "id = 5",
        "id ==",
        "name.getClass()",
        "new('java.io.File', 'x')",
        "while (true) {}"
      })
  void aFilterIsOnlyAnExpression(String filter) {
    assertThatThrownBy(() -> new Decoding().where(filter).capture(walks()))
        .isInstanceOf(InputException.class);
  }
}
