package dev.wirelore.core.internal.text;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.Temporal;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the times that logs put before their packets. */
public final class Times {
  private static final Pattern CLOCK = Pattern.compile(
      "(?:(\\d{4})[-/.](\\d\\d)[-/.](\\d\\d)[ T])?(\\d{1,2})[:.](\\d\\d)[:.](\\d\\d)(?:[.,:](\\d{1,9}))? ?(?i:([ap])m)?");

  private Times() {}

  /** A local date and time, or a time alone; null if the text is neither. */
  public static @Nullable Temporal local(@Nullable String text) {
    if (text == null) {
      return null;
    }
    LocalDateTime usual = usual(text, text.length());
    return usual != null ? usual : anyLocal(text);
  }

  /** The fast path, for {@code 2019-02-12 12:20:21} with or without a fraction; null for all else. */
  private static @Nullable LocalDateTime usual(String text, int end) {
    boolean fraction = end > 20 && end <= 29 && text.charAt(19) == '.';
    if (end != 19 && !fraction
        || text.charAt(4) != '-'
        || text.charAt(7) != '-'
        || text.charAt(10) != ' ' && text.charAt(10) != 'T'
        || text.charAt(13) != ':'
        || text.charAt(16) != ':') {
      return null;
    }
    int year = number(text, 0, 4);
    int nanos = fraction ? number(text, 20, end) : 0;
    if (year < 0 || nanos < 0) {
      return null;
    }
    for (int i = end; fraction && i < 29; i++) {
      nanos *= 10;
    }
    try {
      return LocalDateTime.of(
          year,
          number(text, 5, 7),
          number(text, 8, 10),
          number(text, 11, 13),
          number(text, 14, 16),
          number(text, 17, 19),
          nanos);
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** -1 unless all are digits. */
  private static int number(String text, int from, int to) {
    int value = 0;
    for (int i = from; i < to; i++) {
      int digit = text.charAt(i) - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = value * 10 + digit;
    }
    return value;
  }

  static @Nullable Temporal anyLocal(String text) {
    Matcher clock = CLOCK.matcher(text.strip());
    if (!clock.matches()) {
      return null;
    }
    IntUnaryOperator part = group -> Integer.parseInt(clock.group(group));
    int hour = clock.group(8) == null
        ? part.applyAsInt(4)
        : part.applyAsInt(4) % 12 + (clock.group(8).equalsIgnoreCase("p") ? 12 : 0);
    int nanos = clock.group(7) == null
        ? 0
        : Integer.parseInt((clock.group(7) + "00000000").substring(0, 9));
    try {
      LocalTime time = LocalTime.of(hour, part.applyAsInt(5), part.applyAsInt(6), nanos);
      return clock.group(1) == null
          ? time
          : time.atDate(LocalDate.of(part.applyAsInt(1), part.applyAsInt(2), part.applyAsInt(3)));
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** ISO 8601, always with seconds. */
  public static String iso(Temporal time) {
    if (time instanceof LocalDateTime) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
    }
    return time instanceof LocalTime
        ? DateTimeFormatter.ISO_LOCAL_TIME.format(time)
        : time.toString();
  }

  /** What {@link #iso} writes, or a time with an offset; null for anything else. */
  public static @Nullable Temporal parse(String text) {
    LocalDateTime utc = text.endsWith("Z") ? usual(text, text.length() - 1) : null;
    if (utc != null && text.charAt(10) == 'T') {
      return utc.toInstant(ZoneOffset.UTC);
    }
    Temporal local = local(text);
    try {
      return local != null ? local : OffsetDateTime.parse(text).toInstant();
    } catch (DateTimeParseException e) {
      return null;
    }
  }

  /** Milliseconds on a scale that is only good for differences. */
  public static long millis(Temporal time) {
    if (time instanceof Instant instant) {
      return instant.toEpochMilli();
    }
    return time instanceof LocalDateTime local
        ? local.toInstant(ZoneOffset.UTC).toEpochMilli()
        : LocalTime.from(time).toNanoOfDay() / 1_000_000;
  }
}
