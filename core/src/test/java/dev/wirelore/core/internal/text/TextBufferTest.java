package dev.wirelore.core.internal.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.io.TextCodec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextBufferTest {
  private final TextBuffer out = new TextBuffer();
  private final Random random = new Random(1);

  private String written() throws IOException {
    var bytes = new ByteArrayOutputStream();
    out.drainTo(bytes);
    return bytes.toString(UTF_8);
  }

  @Test
  void numbersAreWrittenAsJavaWritesThem() throws IOException {
    for (long power = 1; power > 0 && power % 10 < 2; power *= 10) {
      for (long value : List.of(
          power, power - 1, -power, Long.MIN_VALUE, Long.MAX_VALUE, random.nextLong() / power)) {
        out.number(value);
        assertThat(written()).isEqualTo(Long.toString(value));
      }
    }
  }

  @Test
  void hexIsWrittenAsJavaWritesIt() throws IOException {
    byte[] bytes = new byte[5000];
    random.nextBytes(bytes);
    for (int to : List.of(1, 2, 4, 5, 8, 5000)) {
      out.hex(bytes, 1, to);
      assertThat(written()).isEqualTo(HexFormat.of().formatHex(bytes, 1, to));
    }
  }

  @Test
  void plainAsciiIsQuotedAndAnythingElseIsRefusedWhole() throws IOException {
    for (int c = 0; c < 256; c++) {
      byte[] text = {'a', (byte) c, 'b'};
      boolean plain = Ascii.isPlain(text, 0, 3);
      assertThat(out.quoteAscii(text, 0, 3)).isEqualTo(plain);
      assertThat(written()).isEqualTo(plain ? Printable.quote(new String(text, ISO_8859_1)) : "");
    }
  }

  @ParameterizedTest
  @CsvSource({"UTF-8, true", "GBK, true", "windows-1252, true", "UTF-16LE, false", "IBM037, false"})
  void onlySomeCharacterSetsKeepAscii(String charset, boolean keeps) {
    assertThat(TextCodec.of(Charset.forName(charset)).keepsAscii()).isEqualTo(keeps);
  }

  @Test
  void timesAreWrittenAsJavaFormatsThem() throws IOException {
    var times = new TimeText();
    for (int round = 0; round < 3000; round++) {
      int unit = (int) Math.pow(10, random.nextInt(10));
      Instant instant = Instant.ofEpochSecond(
          random.nextLong() >> 22 + random.nextInt(42),
          random.nextInt(1_000_000_000) / unit * unit);
      LocalDateTime local = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
      for (Temporal time : List.<Temporal>of(instant, local, local.toLocalTime())) {
        times.add(time, out);
        assertThat(written()).isEqualTo(Times.iso(time));
      }
    }
  }
}
