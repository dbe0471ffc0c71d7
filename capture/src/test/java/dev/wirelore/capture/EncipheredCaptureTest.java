package dev.wirelore.capture;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.core.Sender;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The enciphered conversations among the vectors, read from captures. */
class EncipheredCaptureTest {
  private static List<String> messages(Decoded run, String side) {
    return run.records().stream()
        .filter(record -> !record.get("id").isNull()
            && Sender.named(record.get("from").asText()) == Sender.named(side))
        .map(record ->
            record.get("hex").asText().substring(0, record.at("/header/length").asInt() * 2))
        .toList();
  }

  private static List<String> expected(JsonNode conversation, String side) {
    return conversation
        .get("messages")
        .valueStream()
        .filter(message -> message.get("direction").asText().equals(side))
        .map(message -> message.get("plain").asText())
        .toList();
  }

  @Test
  void conquerConversationsOpenOnAnyPortWithAnyFormOfTheKey() {
    for (JsonNode conversation : Outside.vectors("conquer").get("conversations")) {
      for (String key : List.of("session_key", "secret", "server_private", "client_private")) {
        Decoded run = new Decoding()
            .key(conversation.path("exchange").path(key).asText("00"))
            .capture(Pcap.of(
                conversation,
                key.equals("secret") ? 7777 : conversation.get("port").asInt()));
        for (String side : List.of("c2s", "s2c")) {
          assertThat(messages(run, side))
              .as("%s %s", conversation.get("name"), run.err())
              .isEqualTo(expected(conversation, side));
        }
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.each("/patch")).containsOnly(conversation.get("patch").asText());
      }
    }
  }

  @Test
  void withoutItsKeyOnlyTheExchangeIsShown() {
    JsonNode conversation = Outside.vectors("conquer").at("/conversations/3");
    Decoded run = new Decoding().capture(Pcap.of(conversation, 5816));
    assertThat(run.each("/name")).containsExactly("DhOffer", "DhAnswer");
    assertThat(run.each("/fields/publicValue").get(1))
        .isEqualTo(conversation.at("/exchange/client_public").asText());
    assertThat(run.err()).containsOnlyOnce("--key");
  }

  @Test
  void everyConquerCipherRecoversAfterAGap() {
    for (int index = 1; index < 4; index++) {
      JsonNode conversation = Outside.vectors("conquer").get("conversations").get(index);
      byte[] stream = Pcap.hex(conversation.get("s2c"));
      int lost = stream.length - 47 - (index == 1 ? 15 : 50);
      Pcap pcap = Pcap.connected(5816)
          .send(Sender.SERVER, Arrays.copyOf(stream, lost))
          .rewind(Sender.SERVER, -5)
          .send(Sender.SERVER, Arrays.copyOfRange(stream, lost + 5, stream.length));
      assertThat(messages(
              new Decoding()
                  .key(conversation.path("exchange").path("secret").asText("00"))
                  .capture(pcap),
              "s2c"))
          .isSubsetOf(expected(conversation, "s2c"))
          .endsWith(
              expected(conversation, "s2c").get(expected(conversation, "s2c").size() - 1));
    }
  }

  @Test
  void aRealAccountServersReplyOpens() {
    JsonNode login = Outside.vectors("conquer").get("emulator_login");
    assertThat(new Decoding()
            .capture(Pcap.connected(9958)
                .send(Sender.CLIENT, Pcap.hex(login.get("c2s")))
                .send(Sender.SERVER, Pcap.hex(login.get("s2c"))))
            .each("/fields/port"))
        .containsExactly("", "8080");
  }

  @ParameterizedTest
  @ValueSource(ints = {54230, 54069})
  void ffxiDatagramsOpenAcrossAZoneChangeWithNoKeyGiven(int port) {
    var pcap = new Pcap(port, false);
    var expected = new ArrayList<String>();
    for (JsonNode datagram : Outside.vectors("ffxi").get("datagrams")) {
      Sender sender = Sender.named(datagram.get("direction").asText());
      pcap.udp(sender, Pcap.hex(datagram.get("datagram")));
      datagram
          .get("packets")
          .forEach(packet -> expected.add(sender + packet.get("hex").asText()));
    }
    Decoded run = new Decoding().capture(pcap);
    assertThat(run.records().stream()
            .map(record -> record.get("from").asText() + record.get("hex").asText()))
        .isEqualTo(expected);
    assertThat(run.status()).as(run.err()).isZero();
  }

  @Test
  void ffxiResendsAndLossesAreMarked() {
    JsonNode datagrams = Outside.vectors("ffxi").get("datagrams");
    var pcap = new Pcap(54230, false);
    IntStream.of(0, 0, 1, 3)
        .forEach(i -> pcap.udp(
            Sender.named(datagrams.get(i).get("direction").asText()),
            Pcap.hex(datagrams.get(i).get("datagram"))));
    assertThat(new Decoding().where("resend && from == 'client'").capture(pcap).one("/n"))
        .isEqualTo("2");
    assertThat(new Decoding().where("afterLoss").capture(pcap).one("/name")).isEqualTo("ZoneOut");
  }

  @Test
  void theClassicHabboCipherOpensWithTheKeyInTheCapture() {
    for (JsonNode vector : Outside.vectors("habbo").at("/rc4_hex_v14/cases")) {
      String wire =
          vector.get("wire").valueStream().map(JsonNode::asText).collect(Collectors.joining());
      Decoded run = new Decoding()
          .capture(Pcap.connected(30000)
              .send(Sender.SERVER, "@@\1")
              .send(Sender.CLIENT, "@@BCJ")
              .send(Sender.SERVER, "@A" + vector.get("secret_key_body").asText() + "\1")
              .send(Sender.CLIENT, wire.substring(0, 3))
              .send(Sender.CLIENT, wire.substring(3, 15))
              .send(Sender.SERVER, "AEmodel_a\2 \2I\1")
              .send(Sender.CLIENT, wire.substring(15)));
      assertThat(run.each("/id")).containsExactly("0", "202", "1", "206", "69", "52", "75");
      assertThat(run.status()).as(run.err()).isZero();
    }
  }

  @Test
  void aLaterHabboCipherIsNamedAndThePlainDirectionIsStillRead() {
    Decoded shockwave = new Decoding()
        .capture(Pcap.connected(40001)
            .send(Sender.SERVER, "@@\1@A123456\2\1")
            .send(Sender.CLIENT, "Y0McqQsLIGdSUbQYbRypH04u/QV")
            .send(Sender.SERVER, "@F5\2\1"));
    assertThat(shockwave.each("/id")).containsExactly("0", "1", "6");
    Decoded flash = new Decoding()
        .capture(Pcap.connected(38101)
            .send(
                Sender.CLIENT,
                HexFormat.of().parseHex("000000050fa00001419ac7cc936f3d1ef2f4df69ca85"))
            .send(Sender.SERVER, HexFormat.of().parseHex("000000020005")));
    assertThat(flash.each("/id")).containsExactly("4000", "5");
    assertThat(List.of(shockwave.err(), flash.err()))
        .allSatisfy(err -> assertThat(err).containsOnlyOnce("client's data is enciphered"));
  }
}
