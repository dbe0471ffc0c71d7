package dev.wirelore.core.internal.text;

import org.jspecify.annotations.Nullable;

/** A game's own text code that the Wireshark dissector can read too. */
public interface LuaText {
  /**
   * The body of a Lua function of {@code basis} that returns a code, as text.lua describes them.
   */
  String lua();

  /** The character set that it builds on, or null. */
  default @Nullable String basis() {
    return null;
  }
}
