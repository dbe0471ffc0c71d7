package dev.wirelore.core.internal.declared;

import dev.wirelore.core.Game;
import dev.wirelore.core.InputException;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.spi.Framer;
import dev.wirelore.core.spi.Framing;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A game's framer and framing with given values for its variables, as one record needs to be read or
 * built alone. The built-in games have no variables, and ignore the values.
 */
public final class UnderState {
  private UnderState() {}

  /** Throws an {@link InputException} for a name that is no variable, or a value that does not fit. */
  public static Framer framer(Game game, @Nullable Patch patch, Map<String, Long> state, @Nullable Sender sender, PacketSink sink) {
    return game instanceof DeclaredGame declared
        ? declared.session(patch, state).framer(sender, sink)
        : game.framer(patch, sender, sink);
  }

  /** Throws as {@link #framer} does. */
  public static Framing framing(Game game, @Nullable Patch patch, Map<String, Long> state) {
    return game instanceof DeclaredGame declared ? declared.session(patch, state).framing() : game.framing(patch);
  }
}
