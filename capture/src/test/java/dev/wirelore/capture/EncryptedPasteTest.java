package dev.wirelore.capture;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.testing.Outside;
import java.util.HexFormat;
import java.util.List;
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
        List<String> plain = talk.get("messages")
            .valueStream()
            .filter(message -> message.get("direction").asText().equals(side))
            .map(message -> message.get("plain").asText())
            .toList();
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
