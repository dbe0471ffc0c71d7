package dev.wirelore.ffxi;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.core.io.TextCodec;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Readings;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Packets as working servers and clients build them. */
class FfxiLayoutsTest {
  private static JsonNode fields(String from, String hex) {
    return Readings.fields(
        Readings.ofHex(Readings.options("ffxi", "retail", from), hex).get(0));
  }

  @Test
  void ffxiLanguagesAndPets() {
    Function<String, JsonNode> fields =
        hex -> Readings.sure(Readings.ofHex(Readings.options("ffxi", "retail", "server"), hex));
    assertThat(Readings.at(
            fields.apply("B40C0100 18000000 01000000 00000100 00000100 02000000"),
            "partyLanguages"))
        .containsExactly("2");
    assertThat(Readings.at(
            fields.apply("68100100 04070004 01000000 00076464 00000000 00000000 50757000 00000000"),
            "entityIndex",
            "petIndex"))
        .containsExactly("1024", "1792");
  }

  @Test
  void actionPacketsAgreeWithTheReferenceBitReader() {
    for (JsonNode vector : Outside.vectors("ffxi").at("/action_0x028/cases")) {
      JsonNode fields = fields("server", vector.get("hex").asText());
      Map.of(
              "/actor",
              "/actorId",
              "/cmd_no",
              "/command",
              "/cmd_arg",
              "/argument",
              "/targets/0/id",
              "/targets/0/id",
              "/targets/0/results/0/value",
              "/targets/0/results/0/value",
              "/targets/0/results/0/message",
              "/targets/0/results/0/messageId",
              "/targets/0/results/0/sub_kind",
              "/targets/0/results/0/animation")
          .forEach((theirs, ours) -> assertThat(fields.at(ours).asText())
              .isNotEmpty()
              .isEqualTo(vector.at(theirs).asText()));
    }
  }

  @Test
  void theSecondByteOfAKanaIsNoBackslashAndAPhraseIsOneUnit() {
    assertThat(fields("client", "B5 08 02 00 00 00 83 5C FD 02 02 01 0B FD 00 00")
            .get("text")
            .asText())
        .isEqualTo("ソ⟨phrase 0202010B⟩");
    assertThat(fields("client", "B5 08 02 00 00 00 FD 07 02 00 0B FD 41 00 42 42")
            .get("text")
            .asText())
        .isEqualTo("⟨item 0702000B⟩A");
  }

  @Test
  void packedNamesMatchTheGameAndLoseNoLetter() {
    for (JsonNode vector : Outside.vectors("ffxi").get("packed_names")) {
      TextCodec codec = TextCodec.named(vector.get("alphabet").asText());
      byte[] packed = HexFormat.of().parseHex(vector.get("hex").asText());
      assertThat(codec.decode(packed, 0, codec.end(packed, 0, packed.length)))
          .isEqualTo(vector.get("text").asText());
      assertThat(Arrays.copyOf(codec.encode(vector.get("text").asText()), packed.length))
          .isEqualTo(packed);
    }
    TextCodec linkshell = TextCodec.named("linkshell");
    assertThat(linkshell.encode("iqpaKupo")).contains((byte) '%', (byte) 0x14);
    byte[] withZero = linkshell.encode("apFcdbx");
    byte[] zeroInside = TextCodec.named("signature").encode("0F0A");
    assertThat(linkshell.decode(withZero, 0, withZero.length)).isEqualTo("apFcdbx");
    assertThat(zeroInside[1]).isZero();
    assertThat(TextCodec.named("signature")
            .decode(zeroInside, 0, TextCodec.named("signature").end(zeroInside, 0, 3)))
        .isEqualTo("0F0A");
  }
}
