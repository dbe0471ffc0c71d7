package dev.wirelore.analysis.redact;

import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The players' names that were seen, and what stands for each. Case does not count. One thread adds names, and any may look them up. */
final class Aliases {
  private static final Pattern PUNCTUATED = Pattern.compile("(\\p{Punct}*+)(.*[^\\p{Punct}])(.*)");
  private static final int HASH_MASK = (1 << 18) - 1;
  private final Map<String, String> aliases = new ConcurrentHashMap<>();
  /** A word whose hash is not here is no name, which spares most texts the search. */
  private final boolean[] hashes = new boolean[HASH_MASK + 1];

  /** The alias of a name, which is made up if the name is new. A blank name gives empty text. */
  String of(String name) {
    String alias = known(name);
    if (alias == null) {
      String key = name.toLowerCase(Locale.ROOT);
      alias = "Player" + (aliases.size() + 1);
      aliases.put(key, alias);
      hashes[key.hashCode() & HASH_MASK] = true;
    }
    return alias;
  }

  /** As {@link #of}, but null if the name is new. */
  @Nullable
  String known(String name) {
    return name.isBlank() ? "" : aliases.get(name.toLowerCase(Locale.ROOT));
  }

  /** A name can also stand in text that no layout marks, such as a friend's location. */
  String replacedIn(String text) {
    var safe = new StringBuilder(text.length());
    int start = 0;
    for (int at = 0; at < text.length(); at++) {
      if (separates(text.charAt(at))) {
        safe.append(at > start ? aliased(text.substring(start, at)) : "").append(text.charAt(at));
        start = at + 1;
      }
    }
    return safe.append(start < text.length() ? aliased(text.substring(start)) : "")
        .toString();
  }

  /** Punctuation may be part of a name, or of the sentence around it. */
  private String aliased(String word) {
    String alias = aliases.get(word.toLowerCase(Locale.ROOT));
    if (alias != null) {
      return alias;
    }
    if (Character.isLetterOrDigit(word.charAt(0))
        && Character.isLetterOrDigit(word.charAt(word.length() - 1))) {
      return word;
    }
    Matcher parts = PUNCTUATED.matcher(word);
    return !parts.matches()
        ? word
        : parts.group(1)
            + aliases.getOrDefault(parts.group(2).toLowerCase(Locale.ROOT), parts.group(2))
            + parts.group(3);
  }

  /** Takes plain ASCII. If this says no, {@link #replacedIn} would change nothing. */
  boolean mayBeIn(byte[] text, int from, int to) {
    int start = from;
    for (int at = from; at <= to; at++) {
      if (at == to || separates(text[at])) {
        if (at > start && mayBeName(text, start, at)) {
          return true;
        }
        start = at + 1;
      }
    }
    return false;
  }

  private static boolean separates(int c) {
    return c == ' '
        || c >= '\t' && c <= '\r'
        || c == '/'
        || c == ','
        || c == '"'
        || c == '\''
        || c == '’';
  }

  private boolean mayBeName(byte[] text, int from, int to) {
    int first = from;
    int end = to;
    while (first < end && !Character.isLetterOrDigit(text[first])) {
      first++;
    }
    while (first < end && !Character.isLetterOrDigit(text[end - 1])) {
      end--;
    }
    return hasHash(text, from, to) || end - first < to - from && hasHash(text, first, end);
  }

  private boolean hasHash(byte[] text, int from, int to) {
    int hash = 0;
    for (int i = from; i < to; i++) {
      hash = hash * 31 + (text[i] >= 'A' && text[i] <= 'Z' ? text[i] + ('a' - 'A') : text[i]);
    }
    return hashes[hash & HASH_MASK];
  }
}
