package dev.wirelore.capture.internal.json;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The fast path of {@link Json#parseObject}, for a record that only gives bytes: an object with no
 * nesting, escapes or fractions. It declines all else, mistakes included, which Jackson then words.
 */
final class FlatObject {
  /** These keep within Jackson's own limits. */
  private static final int MOST_KEYS = 32;

  private static final int LONGEST = 40_000;
  private static final int MOST_DIGITS = 18;

  private final String text;
  private int at;

  private FlatObject(String text) {
    this.text = text;
  }

  static @Nullable Map<String, Object> parse(String text) {
    return text.length() > LONGEST || text.indexOf('{', 1) >= 0 || text.indexOf('\\') >= 0
        ? null
        : new FlatObject(text).object();
  }

  private @Nullable Map<String, Object> object() {
    if (!accept('{')) {
      return null;
    }
    var object = new LinkedHashMap<String, Object>();
    do {
      String key = accept('"') ? string() : null;
      Object value = key != null && accept(':') ? value() : null;
      if (key == null
          || value == null
          || object.put(key, value) != null
          || object.size() > MOST_KEYS) {
        return null;
      }
    } while (accept(','));
    return accept('}') && at == text.length() ? object : null;
  }

  private boolean accept(char wanted) {
    while (at < text.length() && text.charAt(at) == ' ') {
      at++;
    }
    boolean found = at < text.length() && text.charAt(at) == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private @Nullable Object value() {
    if (accept('"')) {
      return string();
    }
    boolean truth = text.startsWith("true", at);
    if (truth || text.startsWith("false", at)) {
      at += truth ? 4 : 5;
      return truth;
    }
    int start = at;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
    return at == start || at - start > MOST_DIGITS || at - start > 1 && text.charAt(start) == '0'
        ? null
        : Long.parseLong(text, start, at, 10);
  }

  /** From after the opening quote. */
  private @Nullable String string() {
    int end = text.indexOf('"', at);
    int controls = end;
    for (int i = at; i < end; i++) {
      controls |= text.charAt(i) - ' ';
    }
    if (controls < 0) {
      return null;
    }
    String string = text.substring(at, end);
    at = end + 1;
    return string;
  }
}
