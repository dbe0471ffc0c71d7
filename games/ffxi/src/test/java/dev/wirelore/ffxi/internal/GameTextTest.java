package dev.wirelore.ffxi.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class GameTextTest {
  private final GameText codec = new GameText();

  @Test
  void anyBytesEncodeBack() {
    var random = new Random(13);
    for (int round = 0; round < 5000; round++) {
      byte[] bytes = new byte[random.nextInt(12)];
      for (int i = 0; i < bytes.length; i++) {
        // These rows repeat characters of other rows, and the encoder has to pick one.
        do {
          bytes[i] = (byte) random.nextInt(256);
        } while ("\u0087\u00ED\u00EE\u00FA".indexOf(bytes[i] & 0xFF) >= 0);
      }
      assertThat(codec.encode(codec.decode(bytes, 0, bytes.length))).isEqualTo(bytes);
    }
  }

  @Test
  void aCharacterCutInHalfKeepsItsFirstByte() {
    byte[] bytes = {(byte) 0x83, 0x5C, (byte) 0x83};
    assertThat(codec.decode(bytes, 0, bytes.length)).isEqualTo("ソ⟨bytes 83⟩");
  }
}
