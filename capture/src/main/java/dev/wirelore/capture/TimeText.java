package dev.wirelore.capture;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wirelore.core.internal.Times;
import java.time.Instant;
import java.time.temporal.Temporal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** ISO 8601 for times that come in order. The date is worked out once a second, not once a packet. */
final class TimeText {
  private static final int SECONDS_LENGTH = "2026-01-01T00:00:00".length();
  private @Nullable Temporal latest;
  private byte[] text = new byte[0];
  private long second = Long.MIN_VALUE;

  byte[] of(Temporal time) {
    if (time.equals(latest)) {
      return text;
    }
    latest = time;
    if (time instanceof Instant instant && instant.getEpochSecond() == second) {
      text = withFraction(instant.getNano());
    } else {
      text = Times.iso(time).getBytes(US_ASCII);
      second = time instanceof Instant instant && text[4] == '-'
          ? instant.getEpochSecond()
          : Long.MIN_VALUE;
    }
    return text;
  }

  /** As {@code Instant.toString} does: no fraction, or three, six or nine digits. */
  private byte[] withFraction(int nanos) {
    int places = nanos == 0 ? 0 : nanos % 1_000_000 == 0 ? 3 : nanos % 1000 == 0 ? 6 : 9;
    byte[] next = Arrays.copyOf(text, SECONDS_LENGTH + (places == 0 ? 1 : places + 2));
    next[SECONDS_LENGTH] = '.';
    for (int i = 1, unit = 100_000_000; i <= places; i++, unit /= 10) {
      next[SECONDS_LENGTH + i] = (byte) ('0' + nanos / unit % 10);
    }
    next[next.length - 1] = 'Z';
    return next;
  }
}
