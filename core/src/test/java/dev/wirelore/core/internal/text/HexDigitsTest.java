package dev.wirelore.core.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class HexDigitsTest {
  @Test
  void readsWhatHexFormatReadsAndNothingElse() {
    String digits = "09afAF7b3C5e81D246e";
    for (int i = 0; i < 0x200 * 20; i++) {
      char odd = (char) (i / 20);
      int at = i % 20;
      String text = digits.substring(0, at) + odd + digits.substring(at, odd % 7 == 0 ? at : 19);
      assertThat(HexDigits.bytes(text))
          .as(text)
          .isEqualTo(text.matches("(\\p{XDigit}{2})*") ? HexFormat.of().parseHex(text) : null);
    }
  }
}
