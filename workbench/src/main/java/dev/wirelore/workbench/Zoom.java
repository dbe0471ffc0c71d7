package dev.wirelore.workbench;

import dev.wirelore.core.InputException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A stretch of the timeline, with both of its ends: milliseconds, or else packet numbers. */
record Zoom(boolean timed, long first, long last) {
  static final Zoom NONE = new Zoom(false, 1, Long.MAX_VALUE);
  private static final Pattern FORM = Pattern.compile("(time|n)_(-?\\d{1,18})_(-?\\d{1,18})");

  /** From the form in the page's address, such as {@code n_10_20}. */
  static Zoom parse(String text) {
    if (text.isEmpty()) {
      return NONE;
    }
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw new InputException("the zoom in the address is broken; zoom out");
    }
    return new Zoom(
        parts.group(1).equals("time"),
        Long.parseLong(parts.group(2)),
        Long.parseLong(parts.group(3)));
  }

  boolean holds(Session session, int index) {
    long place = timed ? session.millis(index) : index + 1;
    return place >= first && place <= last;
  }
}
