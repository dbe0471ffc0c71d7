package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaskingTest {
  private static final String PASSWORD = "opensesame";
  private static final String LOGIN = "@Cpia@J" + PASSWORD;

  @TempDir
  Path folder;

  private static void assertHides(Run run) {
    assertThat(run.out())
        .contains("\"masked\":true")
        .doesNotContain("sesame", HexFormat.of().formatHex("sesame".getBytes(ISO_8859_1)));
  }

  @Test
  void aLoginOfAnotherPatchIsMaskedAfterThePatchWasSettled() {
    byte[] stream = ("@@BCD".repeat(500) + "@@SKt" + LOGIN).getBytes(ISO_8859_1);
    assertHides(Run.withInput(stream, "decode", "--game", "habbo", "--format", "jsonl", "-"));
    assertThat(Run.withInput(stream, "decode", "--game", "habbo", "--show-secrets", "-")
            .out())
        .contains(PASSWORD);
  }

  @Test
  void aLoginIsMaskedUnderTheWrongPatchOrSender() {
    assertHides(Run.decode("--patch", "v14", "--text", "@@SKt" + LOGIN));
    assertHides(Run.decode(
        "--game",
        "habbo",
        "--patch",
        "v14",
        "--from",
        "server",
        "--id",
        "4",
        "--hex",
        HexFormat.of().formatHex(LOGIN.getBytes(ISO_8859_1))));
  }

  @Test
  void bytesLeftOverInALoginAreMasked() {
    Run run = Run.decode("--patch", "v14", "--text", "@@V@D@Cpia@Ax@J" + PASSWORD);
    assertHides(run);
    assertThat(run.out()).contains("pia");
  }

  @Test
  void anotherMessageWithALoginsIdIsLeftAlone() {
    Run run = Run.decode("--patch", "v14", "--from", "server", "--text", "@D[1]");
    assertThat(run.out()).doesNotContain("masked");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "pw: bytes(until 0) secret, n: u8; 616263 00 07; 616263",
        "pw: text(until \"*\") secret, n: u8; 616263 2a 07; 616263",
        "pw: u8[until 0] secret, n: u8; 616263 00 07; 616263",
        "pw: text(prefix u8) secret, pad 3, n: u8; 01 78 616263 07; 616263",
        "pw: u16 secret, if pw != 0 { n: u8 }; 6162 07; 6162",
        "pw: u24 secret, if (pw & 15) == 3 { n: u8 }; 636261 07; 6261",
        "pw: u16 secret, n: u16 = raw ^ pw; 6162 6662; 6162",
        "pw: varint secret, if pw > 300 { n: u8 }; e162 07; e162",
        "protobuf { 1 pw: text(..)[..] secret, 2 n: varint }; 0a026162 1007 0a026364; 6364",
        "protobuf { 1 pw: text(..) secret, 2 n: varint }; 0a026162 0a026364 1007 1a026364; 6364"
      })
  void maskingLeavesTheOtherFieldsAsTheyAre(String fields, String body, String secret)
      throws IOException {
    Path wire = Files.writeString(
        folder.resolve("gate.wire"),
        "protocol gate\nframe { id: u8, body: bytes(..) }\nmessage In = 9 from client { " + fields
            + " }");
    String hex = "09" + body.replace(" ", "");
    JsonNode masked =
        Run.decode("--defs", wire, "--game", "gate", "--hex", hex).records().get(0);
    JsonNode plain = Run.decode("--defs", wire, "--game", "gate", "--show-secrets", "--hex", hex)
        .records()
        .get(0);
    assertThat(masked.toString()).doesNotContain(secret, "error", "depend");
    assertThat(masked.at("/fields/n").asInt()).isEqualTo(7);
    assertThat(shape(masked)).isEqualTo(shape(plain));
  }

  private static JsonNode shape(JsonNode record) {
    return ((ObjectNode) record.get("fields")).remove(List.of("pw", "unknownEntries"));
  }
}
