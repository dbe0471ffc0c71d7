package dev.wirelore.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Sender;
import dev.wirelore.testing.Pcap;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is read after bytes of a stream are lost. */
class GapTest {
  private static final int SEEDS = Integer.getInteger("seeds", 6);

  @ParameterizedTest
  @CsvSource({
    "conquer, 5017, false",
    "conquer, 5017, true",
    "conquer, 5065, true",
    "conquer, 5517, false",
    "conquer, 5517, true",
    "conquer, 5619, true",
    "habbo, v14, false",
    "habbo, v14, true",
    "habbo, flash, false",
    "lobby, any, false"
  })
  void whateverSegmentsAreLostEveryPacketWasSent(String game, String patch, boolean enciphered) {
    int sent = 0;
    int read = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      Play play = new Play(game, patch, enciphered, 5816, seed);
      int opening = play.pcap.packets.size();
      play.chat(60, Sender.values()).pcap.finish(Sender.CLIENT).finish(Sender.SERVER);
      var random = new Random(seed);
      // Now and then the loss takes in the keys too.
      play.pcap
          .packets
          .subList(seed % 6 == 5 ? 2 : opening, play.pcap.packets.size() - 2)
          .removeIf(segment -> random.nextInt(12) == 0);
      Decoding decoding = play.decoding();
      Decoded run = (game.equals("habbo") ? decoding.game(game) : decoding).capture(play.pcap);
      List<String> messages = Play.messages(run);
      assertThat(messages.stream().filter(message -> !play.sent.contains(message)))
          .as("invented with seed %d", seed)
          .isEmpty();
      assertThat(run.err()).as("seed %d", seed).contains("a gap");
      sent += play.sent.size();
      read += messages.size();
    }
    assertThat(read).isGreaterThan(sent / 2);
  }

  @Test
  void aNumberInABodyThatLeadsToTheFooterStartsNoMessage() {
    byte[] stream = Pcap.walks(3);
    // Twelve bytes before its footer, the second step holds what would be a header of that length.
    System.arraycopy(HexFormat.of().parseHex("0c00f203"), 0, stream, 32 + 12, 4);
    Decoded run = new Decoding()
        .capture(Pcap.connected(5816)
            .send(Sender.SERVER, Arrays.copyOf(stream, 32))
            .rewind(Sender.SERVER, -6)
            .send(Sender.SERVER, Arrays.copyOfRange(stream, 38, 96)));
    assertThat(run.each("/fields/character")).containsExactly("0", "2");
  }

  @Test
  void underABlockCipherTheBytesAfterEachGapAreMendedOrSkipped() {
    Play play = new Play("conquer", "5065", true, 5816, 1);
    int opening = play.pcap.packets.size();
    play.chat(5, Sender.SERVER);
    List<byte[]> segments = play.pcap.packets.subList(opening, play.pcap.packets.size());
    var stream = new ByteArrayOutputStream();
    segments.forEach(packet -> stream.write(packet, 40, packet.length - 40));
    segments.clear();
    byte[] bytes = stream.toByteArray();
    List<String> sent = play.sent.subList(1, play.sent.size());
    int start = 0;
    for (int index = 1; index < sent.size(); index++) {
      start += (sent.get(index - 1).length() - "server".length()) / 2;
      for (int resume = Math.max(2, start - 17); resume <= start + 1; resume++) {
        play.pcap
            .rewind(Sender.SERVER, bytes.length)
            .send(Sender.SERVER, Arrays.copyOf(bytes, resume - 1))
            .rewind(Sender.SERVER, -1)
            .send(Sender.SERVER, Arrays.copyOfRange(bytes, resume, bytes.length));
        Decoded run = play.decoding().patch("5065").capture(play.pcap);
        List<String> read = Play.messages(run);
        play.pcap.packets.subList(opening, opening + 2).clear();
        assertThat(read).isSubsetOf(play.sent);
        // CFB garbles the rest of the block, and the next.
        int garbledOfMessage = (resume + 7) / 8 * 8 + 8 - start;
        if (garbledOfMessage <= 2) {
          assertThat(read).as("%d bytes garbled", garbledOfMessage).contains(sent.get(index));
        }
        List<String> marked = run.records().stream()
            .filter(record -> record.path("doubt").asText().contains("length was restored"))
            .map(record -> "server" + record.get("hex").asText())
            .toList();
        if (garbledOfMessage == 1 || garbledOfMessage == 2) {
          assertThat(marked).containsExactly(sent.get(index));
        } else {
          assertThat(marked).doesNotContain(sent.get(index));
        }
      }
    }
  }

  @Test
  void aStreamThatEndsBeforeItsFramesAreFoundAgainSaysSo() {
    Decoded run = new Decoding()
        .capture(Pcap.connected(30000)
            .send(Sender.CLIENT, "@@BCJ")
            .rewind(Sender.CLIENT, -9)
            .send(Sender.CLIENT, "of a message"));
    assertThat(run.err()).contains("a gap: 9 bytes", "the client's last 12 bytes");
  }
}
