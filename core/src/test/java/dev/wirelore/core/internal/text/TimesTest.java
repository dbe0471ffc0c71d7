package dev.wirelore.core.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class TimesTest {
  private static final List<String> TIMES = List.of(
      "2019-02-12 12:20:21",
      "2020-02-29T23:59:59.5",
      "2019-12-31T00:00:00.123456789",
      "2019-02-12T12:20:21Z",
      "1999-02-28T12:20:21.000120Z");

  private static @Nullable Temporal plainly(String text) {
    Temporal local = Times.anyLocal(text);
    try {
      return local != null ? local : OffsetDateTime.parse(text).toInstant();
    } catch (DateTimeParseException e) {
      return null;
    }
  }

  @Test
  void theFastPathAgreesWithThePatternOnCleanCutAndDamagedTimes() {
    var random = new Random(4);
    for (int i = 0; i < 30_000; i++) {
      char[] time = TIMES.get(i % TIMES.size()).toCharArray();
      time[random.nextInt(time.length)] = "012369-:./, TZp".charAt(random.nextInt(15));
      String text = new String(time, 0, i % 3 == 0 ? random.nextInt(time.length) : time.length);
      assertThat(Times.local(text)).as(text).isEqualTo(Times.anyLocal(text));
      assertThat(Times.parse(text)).as(text).isEqualTo(plainly(text));
    }
  }
}
