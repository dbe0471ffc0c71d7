package dev.wirelore.core.layout;

import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The names of an enum's values or of a flag set's bits.
 *
 * @param flags whether values are masks that combine
 */
public record Names(String name, String doc, boolean flags, List<Entry> entries) {
  /** One named value. */
  public record Entry(String name, long value, String doc) {}

  public @Nullable Entry named(String entryName) {
    for (Entry entry : entries) {
      if (entry.name.equals(entryName)) {
        return entry;
      }
    }
    return null;
  }

  /** The name of a value, or of its set bits joined by {@code |}; null if it has none. */
  public @Nullable String describe(long value) {
    var set = new StringJoiner("|");
    long left = value;
    for (Entry entry : entries) {
      if (entry.value == value) {
        return entry.name;
      }
      if (flags && entry.value != 0 && (left & entry.value) == entry.value) {
        set.add(entry.name);
        left &= ~entry.value;
      }
    }
    if (left == value) {
      return null;
    }
    return (left == 0 ? set : set.add("0x" + Long.toHexString(left))).toString();
  }
}
