package dev.wirelore.core.internal.text;

import java.util.Collection;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Suggests what a mistyped name was meant to be. */
public final class Spelling {
  private Spelling() {}

  /** A name without case, spaces or punctuation. */
  public static String plain(String name) {
    var letters = new StringBuilder(name.length());
    name.toLowerCase(Locale.ROOT)
        .codePoints()
        .filter(Character::isLetterOrDigit)
        .forEach(letters::appendCodePoint);
    return letters.toString();
  }

  /** The closest known name, or null if none is close. */
  public static @Nullable String nearest(String typed, Collection<String> known) {
    String best = null;
    int least = Math.max(2, typed.length() / 3) * 2 + 1;
    for (String name : known) {
      if (Math.abs(name.length() - typed.length()) > 3) {
        continue;
      }
      int cost = distance(typed.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
      if (cost < least) {
        least = cost;
        best = name;
      }
    }
    return best;
  }

  /** "did you mean …?" for the closest known name, or else a list of some. */
  public static String advice(String typed, Collection<String> known) {
    String best = nearest(typed, known);
    if (best != null) {
      return "did you mean " + best + "?";
    }
    return known.isEmpty()
        ? ""
        : "use one of " + known.stream().limit(12).collect(Collectors.joining(", "))
            + (known.size() > 12 ? ", …" : "");
  }

  /** Edit distance in which swapped neighbours, the commonest slip, cost half. */
  private static int distance(String a, String b) {
    int[][] cost = new int[Math.min(a.length(), 64) + 1][Math.min(b.length(), 64) + 1];
    for (int i = 0; i < cost.length; i++) {
      for (int j = 0; j < cost[i].length; j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = 2 * (i + j);
          continue;
        }
        cost[i][j] = Math.min(
            Math.min(cost[i - 1][j], cost[i][j - 1]) + 2,
            cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 2));
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[cost.length - 1][cost[0].length - 1];
  }
}
