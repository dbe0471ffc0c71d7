package dev.wirelore.capture;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Endpoint;
import dev.wirelore.core.Packet;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.spi.Link;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hex that was copied from the wire, before anything decrypted it. */
class EncryptedPasteTest {
  private static List<String> layouts(String hex) {
    return List.of(hex, hex.replaceAll("..", "$0 ").replaceAll(".{48}", "$0\n"));
  }

  @Test
  void conquerIsDecryptedAsFarAsPublicKeysGo() {
    for (JsonNode talk : Outside.vectors("conquer").get("conversations")) {
      for (String side : List.of("c2s", "s2c")) {
        List<String> plain = plain(talk, side);
        for (String paste : layouts(talk.get(side).asText())) {
          Decoded run = new Decoding().showSecrets().hex(paste);
          assertThat(run.each("/from").get(0)).isEqualTo(side.equals("c2s") ? "client" : "server");
          if (talk.get("cipher").asText().equals("tq")) {
            assertThat(run.each("/hex")).isEqualTo(plain);
          } else {
            assertThat(run.each("/name")).hasSize(2).first().isIn("DhOffer", "DhAnswer");
            assertThat(run.err()).contains("encrypted with a session key");
          }
        }
      }
    }
  }

  private static List<String> plain(JsonNode talk, String side) {
    String footer = !talk.has("exchange") ? "" : side.equals("s2c") ? "TQServer" : "TQClient";
    return talk.get("messages")
        .valueStream()
        .filter(message -> message.get("direction").asText().equals(side))
        .map(message ->
            message.get("plain").asText() + HexFormat.of().formatHex(footer.getBytes(US_ASCII)))
        .toList();
  }

  private static List<String> messages(Decoded run) {
    return Play.messages(run).stream()
        .map(message -> message.substring("server".length()))
        .toList();
  }

  private static List<JsonNode> keyedTalks() {
    List<JsonNode> talks = Outside.vectors("conquer")
        .get("conversations")
        .valueStream()
        .filter(talk -> talk.has("exchange"))
        .toList();
    assertThat(talks).isNotEmpty();
    return talks;
  }

  private static Decoding keyed(JsonNode talk, String form) {
    return new Decoding().showSecrets().key(talk.at("/exchange/" + form).asText());
  }

  @ParameterizedTest
  @ValueSource(strings = {"session_key", "secret", "client_private"})
  void aKeyOpensWhatFollowsConquersExchange(String form) {
    for (JsonNode talk : keyedTalks()) {
      String server = talk.get("s2c").asText();
      for (String paste : layouts(server)) {
        Decoded run = keyed(talk, form).hex(paste);
        assertThat(messages(run)).as(run.err()).isEqualTo(plain(talk, "s2c"));
        assertThat(run.each("/patch")).containsOnly(talk.get("patch").asText());
      }
      String both = "Packet Nr 1. Server -> Client\n" + server
          + "\n\nPacket Nr 2. Client -> Server\n" + talk.get("c2s").asText();
      assertThat(messages(keyed(talk, form).hex(both)))
          .startsWith(plain(talk, "s2c").toArray(String[]::new))
          .endsWith(plain(talk, "c2s").toArray(String[]::new));
    }
  }

  @Test
  void aConquerPasteFromMidStreamIsReadFromItsFirstFooterAndLosesNoByte() {
    for (JsonNode talk : keyedTalks()) {
      List<String> plain = plain(talk, "s2c");
      for (int into = 0; into < 8; into++) {
        String sent = talk.get("s2c").asText();
        String paste = sent.substring(sent.length() - String.join("", plain).length() + 2 * into);
        Decoded run = keyed(talk, "secret").hex(paste);
        List<String> read = run.each("/hex");
        assertThat(messages(run)).as(run.err()).isEqualTo(plain.subList(1, plain.size()));
        assertThat(String.join("", read)).hasSameSizeAs(paste);
        assertThat(run.err()).contains("the key fits");
      }
    }
  }

  @Test
  void aWrongKeyIsSaidToOpenNothingAndLeavesPlainPastesAlone() {
    Decoding wrong = new Decoding().key("0123456789abcdef");
    Decoded run = wrong.hex(keyedTalks().get(0).get("s2c").asText());
    assertThat(run.records()).hasSize(2);
    assertThat(run.err()).contains("under the given key");
    String bare = Pcap.WALK_HEX.substring(0, Pcap.WALK_HEX.length() - 16);
    assertThat(wrong.hex(bare + bare + Pcap.WALK_HEX).each("/name"))
        .containsExactly("MsgWalk", "MsgWalk", "MsgWalk");
  }

  @Test
  void aPrivateServersOpeningKeyOpensItsRecord() {
    String key = "our own 16 chars";
    Endpoint serving =
        Endpoint.server(Definitions.builtIn(), "conquer", "5517").withOpeningKey(key);
    var offer = new StringBuilder();
    serving
        .game()
        .link(serving.withRandom(new Random(1)))
        .open(bytes -> offer.append(HexFormat.of().formatHex(bytes)));
    assertThat(new Decoding(new ReadOptions().openingKey(key))
            .hex(offer.toString())
            .one("/name"))
        .isEqualTo("DhOffer");
  }

  @Test
  void anFfxiDatagramUnderAGivenKeyIsOpened() {
    byte[] key = new byte[20];
    new Random(4).nextBytes(key);
    Endpoint serving = Endpoint.server(Definitions.builtIn(), "ffxi").withSessionKey(key);
    Link link = serving.game().link(serving);
    byte[] body = "any words that fill a body of 36 b..".getBytes(US_ASCII);
    Packet packet = link.framing().frame(0x1F0, Sender.SERVER, Map.of(), body);
    var datagram = new StringBuilder();
    link.send(List.of(packet), bytes -> datagram.append(HexFormat.of().formatHex(bytes)));
    assertThat(new Decoding().game("ffxi").hex(datagram.toString()).err()).contains("--key");
    assertThat(new Decoding()
            .key(HexFormat.of().formatHex(key))
            .hex(datagram.toString())
            .one("/hex"))
        .endsWith(HexFormat.of().formatHex(body));
  }

  @Test
  void bothSidesOfALoginMayShareOnePaste() {
    JsonNode talk = Outside.vectors("conquer").at("/conversations/0");
    String client = talk.get("c2s").asText();
    String paste = String.join(
        "\n\n", client.substring(0, 104), talk.get("s2c").asText(), client.substring(104));
    assertThat(new Decoding().hex(paste).each("/name"))
        .containsExactly("MsgAccount", "MsgConnectEx", "MsgConnect");
  }

  @Test
  void anFfxiDatagramUnderTheDefaultKeyIsOpened() {
    JsonNode vector = Outside.vectors("ffxi").at("/datagrams/1");
    String datagram = vector.get("datagram").asText();
    for (String paste : layouts(datagram)) {
      assertThat(new Decoding().hex(paste).each("/name")).hasSize(8).startsWith("NpcUpdate");
    }
    Decoded cut = new Decoding().game("ffxi").hex(datagram.substring(0, 200));
    assertThat(cut.one("/error")).contains("look encrypted");
  }

  @ParameterizedTest
  @ValueSource(strings = {"conquer", "ffxi", "habbo"})
  void noiseIsCalledEncryptedAndKeepsItsBytes(String game) {
    var random = new Random(13);
    int called = 0;
    for (int round = 0; round < 50; round++) {
      byte[] noise = new byte[40 + random.nextInt(600)];
      random.nextBytes(noise);
      String hex = HexFormat.of().formatHex(noise);
      Decoded run = new Decoding().game(game).from("server").hex(hex);
      called +=
          run.err().contains("look encrypted") && run.each("/hex").equals(List.of(hex)) ? 1 : 0;
    }
    // A few start with a header that fits, by chance.
    assertThat(called).isGreaterThanOrEqualTo(45);
  }

  @Test
  void habbosHexTextIsCalledEncrypted() {
    String text = "C41E9B07A2FF305D6E88B1";
    assertThat(new Decoding().game("habbo").from("client").text(text).err())
        .contains("look encrypted");
    assertThat(new Decoding()
            .game("habbo")
            .hex(HexFormat.of().formatHex(text.getBytes(US_ASCII)))
            .err())
        .contains("look encrypted");
  }
}
