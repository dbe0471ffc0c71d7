package dev.wirelore.analysis.redact;

import java.util.Locale;

/** What stands for each player's name. Case does not count. */
final class Aliases {
  private static final int MOST_NAMES = 2_000_000;
  private final Numbering names = new Numbering(MOST_NAMES);

  /** The alias of a name, which is made up if the name is new. A blank name gives empty text. */
  String of(String name) {
    return name.isBlank() ? "" : "Player" + names.of(name.toLowerCase(Locale.ROOT));
  }
}
