package dev.wirelore.core.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class BytesTest {
  @Test
  void aByteIsFoundWhereAStringFindsIt() {
    var random = new Random(7);
    for (int round = 0; round < 20_000; round++) {
      byte[] bytes = new byte[random.nextInt(40)];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = (byte) (random.nextInt(8) - 4 + 128 * random.nextInt(2));
      }
      int to = random.nextInt(bytes.length + 1);
      int from = random.nextInt(to + 1);
      int wanted = (random.nextInt(4) - 2 + 128 * random.nextInt(2)) & 0xFF;
      assertThat(Bytes.indexOf(bytes, from, to, wanted))
          .isEqualTo(new String(bytes, 0, to, ISO_8859_1).indexOf(wanted, from));
    }
  }
}
