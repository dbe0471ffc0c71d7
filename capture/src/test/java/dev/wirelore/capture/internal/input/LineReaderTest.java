package dev.wirelore.capture.internal.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LineReaderTest {
  /** Line ends, an accent in UTF-8, and the bytes of the replacement character. */
  private static final byte[] ALPHABET = HexFormat.of().parseHex("0a0d0d0a6162c3a9efbfbd");

  private static String plainly(String line) {
    try {
      return UTF_8
          .newDecoder()
          .decode(ByteBuffer.wrap(line.getBytes(ISO_8859_1)))
          .toString();
    } catch (CharacterCodingException e) {
      return line;
    }
  }

  @Test
  void linesAreTheSameWhereverTheStreamIsSplit() throws IOException {
    var random = new Random(3);
    for (int round = 0; round < 5000; round++) {
      var bytes = new ByteArrayOutputStream();
      for (int pieces = random.nextInt(20); pieces > 0; pieces--) {
        int from = random.nextInt(ALPHABET.length);
        bytes.write(ALPHABET, from, Math.min(1 + random.nextInt(4), ALPHABET.length - from));
      }
      InputStream dribble = new ByteArrayInputStream(bytes.toByteArray()) {
        @Override
        public synchronized int read(byte[] into, int from, int length) {
          return super.read(into, from, Math.min(length, 1 + random.nextInt(12)));
        }
      };
      var lines = new ArrayList<String>();
      new LineReader(dribble, "").feed((line, number) -> {
        lines.add(line);
        assertThat(number).isEqualTo(lines.size());
      });
      assertThat(lines)
          .isEqualTo(
              bytes.toString(ISO_8859_1).lines().map(LineReaderTest::plainly).toList());
    }
  }
}
