package dev.wirelore.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Definitions;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.WireSource;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A secret does not show in the variable that it is copied into. */
class SecretStateTest {
  /** Its secret is 0x6B, or 107. */
  private static final String ENTER = "01016b";

  private static final String COPY = "pin: u8 secret, set key = pin";

  private static Decoding decoding(String enter, String more) {
    var definitions =
        Definitions.with(List.of(new WireSource("own.wire", """
        protocol own { var key: u16 = 0, var other: u16 = 0 }
        frame { length: u8, id: u8, body: bytes(length) }
        message Enter = 1 from client { %s }
        %s
        """.formatted(enter, more))));
    return new Decoding(new ReadOptions().definitions(definitions).game(definitions.game("own")))
        .from("client");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      pin: u8 secret, set key = pin                   |                                          | 0
      pin: u8 secret, let twice = pin * 2, set key = twice + 1 |                                 | 0
      pins: u8[1] secret, set key = sum(pins)         |                                          | 0
      in: Inner, set key = in.pin                     | struct Inner { pin: u8 secret }          | 0
      in: Inner[1], set key = in[0].pin               | struct Inner { pin: u8 secret }          | 0
      in: Inner secret                                | struct Inner { pin: u8, set key = pin }  | 0
      pin: u8 secret, in: Inner                       | struct Inner { set key = pin }           | 0
      pin: u8, set key = pin                          |                                          | 107
      pin: u8 secret, set key = pin != 0              |                                          | 1
      """)
  void onlyWhatFollowsFromASecretIsMasked(String enter, String more, String shown) {
    Decoded decoded = decoding(enter, more == null ? "" : more).hex(ENTER + "010200");
    assertThat(decoded.each("/state/key")).as(decoded.err()).containsExactly("0", shown);
  }

  @Test
  void aCopyOfACopyIsMaskedAndShowSecretsShowsBoth() {
    Decoding decoding = decoding(COPY, "message Pass = 2 from client { set other = key }");
    String hex = ENTER + "0002" + "0003" + "0504";
    Decoded masked = decoding.hex(hex);
    assertThat(masked.records()).hasSize(4);
    assertThat(masked.out()).doesNotContain("107");
    assertThat(masked.records().get(2).path("masked").asBoolean()).isTrue();
    assertThat(decoding.showSecrets().hex(hex).records().get(2).get("state"))
        .hasToString("{\"key\":107,\"other\":107}");
  }

  @Test
  void aPacketThatTheSecretScramblesKeepsItsValuesAndStillReadsAlone() {
    Decoding decoding =
        decoding(COPY, "message Step = 2 from client when key != 0 { x: u8 = raw ^ key }");
    Decoded decoded = decoding.hex(ENTER + "0102" + "%02x".formatted(40 ^ 0x6B));
    String record = decoded.records().get(1).toString();
    assertThat(record).contains("\"x\":40", "\"key\":1,", "\"hex\":\"010229\"");
    assertThat(decoding.input(record).one("/fields/x")).isEqualTo("40");
  }

  @Test
  void aSecretThatPicksFieldsKeepsOnlyTheBitsThatDoSo() {
    Decoded decoded = decoding(COPY, "message Step = 2 from client { if key & 8 { x: u8 } }")
        .hex(ENTER + "010209");
    assertThat(decoded.records().get(1).toString()).contains("\"x\":9", "\"key\":8,");
  }
}
