package dev.wirelore.core.internal.text;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.Temporal;

/** Writes what {@link Times#iso} gives. The date is worked out once a day, not once a packet. */
public final class TimeText {
  private static final int DAY_SECONDS = 86_400;
  private static final int SECOND_NANOS = 1_000_000_000;
  private long day = Long.MIN_VALUE;
  private byte[] date = new byte[0];

  public void add(Temporal time, TextBuffer out) {
    if (time instanceof LocalDateTime local) {
      date(local.toLocalDate().toEpochDay(), out);
      clock(local.toLocalTime().toNanoOfDay(), out);
    } else if (time instanceof LocalTime local) {
      clock(local.toNanoOfDay(), out);
    } else if (time instanceof Instant instant && instant.getEpochSecond() >>> 37 == 0) {
      date(instant.getEpochSecond() / DAY_SECONDS, out);
      clock((int) (instant.getEpochSecond() % DAY_SECONDS), instant.getNano(), 3, out);
      out.add('Z');
    } else {
      out.add(Times.iso(time));
    }
  }

  private void date(long epochDay, TextBuffer out) {
    if (epochDay != day) {
      day = epochDay;
      date = (LocalDate.ofEpochDay(day) + "T").getBytes(US_ASCII);
    }
    out.add(date);
  }

  private static void clock(long nanoOfDay, TextBuffer out) {
    clock((int) (nanoOfDay / SECOND_NANOS), (int) (nanoOfDay % SECOND_NANOS), 1, out);
  }

  /** The fraction loses its closing zeros in groups of one or three. */
  private static void clock(int second, int nanos, int group, TextBuffer out) {
    out.digits(second / 3600, 2);
    out.add(':');
    out.digits(second / 60 % 60, 2);
    out.add(':');
    out.digits(second % 60, 2);
    if (nanos > 0) {
      int unit = group == 1 ? 10 : 1000;
      int fraction = nanos;
      int count = 9;
      for (; fraction % unit == 0; fraction /= unit) {
        count -= group;
      }
      out.add('.');
      out.digits(fraction, count);
    }
  }
}
