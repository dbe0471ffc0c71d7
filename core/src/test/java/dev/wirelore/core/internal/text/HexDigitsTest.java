package dev.wirelore.core.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class HexDigitsTest {
  @Test
  void readsWhatHexFormatReadsAndNothingElse() {
    for (char c = 0; c < 0x200; c++) {
      String text = List.of("7Fa" + c, c + "9B0", "00" + c).get(c % 3);
      assertThat(HexDigits.bytes(text))
          .as(text)
          .isEqualTo(text.matches("(\\p{XDigit}{2})*") ? HexFormat.of().parseHex(text) : null);
    }
  }
}
