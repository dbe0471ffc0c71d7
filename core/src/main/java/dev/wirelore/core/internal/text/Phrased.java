package dev.wirelore.core.internal.text;

import org.jspecify.annotations.Nullable;

/** A game's own text code in which escapes stand for words that are not on the wire. */
public interface Phrased {
  /** A text in this table is labelled with its wording, and is never read as a number. */
  String TABLE = "phrases";

  /** The tables of names. */
  interface Words {
    @Nullable
    String of(String table, long id);
  }

  /** A decoded text with the known escapes written out, or null if it has none. */
  @Nullable
  String worded(String text, Words words);
}
