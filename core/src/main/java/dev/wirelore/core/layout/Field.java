package dev.wirelore.core.layout;

import org.jspecify.annotations.Nullable;

/**
 * A named value on the wire.
 *
 * @param bitOffset from the start of its struct, or {@link Type#VARIES}
 * @param slot where expressions find its value, or -1 if it is neither a whole number nor text that a condition compares
 * @param optional whether the message may end before it
 * @param counts whether a later field takes its size from this one
 */
public record Field(
    String name,
    String doc,
    Type type,
    Mark mark,
    int bitOffset,
    int slot,
    boolean optional,
    boolean counts,
    @Nullable Scramble scramble)
    implements Member {
  /** Why a value must be handled with care. */
  public enum Mark {
    NONE,
    /** A password, ticket or key: masked unless asked for. */
    SECRET,
    /** Words that a player typed. */
    CHAT,
    /** A player's name. */
    PLAYER
  }

  /** Turns the number on the wire into the value, and back. Both wrap at the field's width. */
  public record Scramble(Expr read, Expr write) {}

  /** Whether nobody knows yet what the field means. */
  public boolean unknown() {
    return name.startsWith("unknown");
  }
}
