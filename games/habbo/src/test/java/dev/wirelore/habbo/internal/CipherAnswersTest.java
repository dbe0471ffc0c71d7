package dev.wirelore.habbo.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The answers are those of Woodpecker's compiled rc4Provider (github.com/scottstamp/Woodpecker). */
class CipherAnswersTest {
  /** The last key has a letter that its alphabet lacks. */
  @ParameterizedTest
  @CsvSource({
    "abcdefghijklmnopqrstuvwxyzthequickbrownfoxjumpsoverl, 2C4FFB4645, 86E9F84F62C2E6B81F",
    "0123456789abcdeffedcba9876543210, 326217BB3F, 667F04CE118613CAC1",
    "wirelorewirelorz, 4C3957F168, CD11B9BB05982E04B1"
  })
  void twoFramesShareOneKeyStream(String secretKey, String first, String second) {
    var client = new ClassicCipher(secretKey.getBytes(US_ASCII));
    assertThat(client.seal("@@BCN".getBytes(US_ASCII))).asString(US_ASCII).isEqualTo(first);
    assertThat(client.seal("@@F@t@Bhi".getBytes(US_ASCII))).asString(US_ASCII).isEqualTo(second);
    var server = new ClassicCipher(secretKey.getBytes(US_ASCII));
    byte[] text = (first + second).getBytes(US_ASCII);
    int end = server.open(text, 0, text.length);
    assertThat(new String(text, 0, end, US_ASCII)).isEqualTo("@@BCN@@F@t@Bhi");
  }
}
