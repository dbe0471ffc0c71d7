package dev.wirelore.capture;

import dev.wirelore.core.internal.text.Times;
import java.time.Instant;
import java.time.temporal.Temporal;

/** ISO 8601 for times that come in order. The date is worked out once a second, not once a packet. */
final class TimeText {
  private long second = Long.MIN_VALUE;
  private String upToSeconds = "";

  /** Adds what {@code Instant.toString} would: no fraction, or three, six or nine digits of it. */
  StringBuilder append(Temporal time, StringBuilder text) {
    if (!(time instanceof Instant instant)) {
      return text.append(Times.iso(time));
    }
    if (instant.getEpochSecond() != second) {
      second = instant.getEpochSecond();
      upToSeconds = Instant.ofEpochSecond(second).toString().replace("Z", "");
    }
    text.append(upToSeconds);
    int nanos = instant.getNano();
    if (nanos > 0) {
      int unit = nanos % 1_000_000 == 0 ? 1_000_000 : nanos % 1000 == 0 ? 1000 : 1;
      // A leading 1 keeps the zeros, and then makes way for the point.
      text.append((1_000_000_000 + nanos) / unit)
          .setCharAt(text.length() - (unit == 1 ? 10 : unit == 1000 ? 7 : 4), '.');
    }
    return text.append('Z');
  }
}
