package dev.wirelore.core.internal.declared;

import dev.wirelore.core.Game;
import dev.wirelore.core.InputException;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.engine.Values;
import dev.wirelore.core.internal.frame.Frames;
import dev.wirelore.core.internal.stage.Variables;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.spi.Framer;
import dev.wirelore.core.spi.Framing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A game's framer and framing with given values for its variables, as one record needs to be read or
 * built alone. The built-in games have no variables, and ignore the values.
 */
public final class UnderState {
  private UnderState() {}

  /** Throws an {@link InputException} for a name that is no variable, or a value that does not fit. */
  public static Framer framer(
      Game game,
      @Nullable Patch patch,
      Map<String, Long> state,
      @Nullable Sender sender,
      PacketSink sink) {
    return game instanceof DeclaredGame declared
        ? declared.session(patch, state).framer(sender, sink)
        : game.framer(patch, sender, sink);
  }

  /** The names of a game's variables. */
  public static List<String> variables(Game game, @Nullable Patch patch) {
    return game instanceof DeclaredGame declared
        ? declared.frames(patch).variables().stream().map(Frames.Variable::name).toList()
        : List.of();
  }

  /** Numbers for values that may be booleans or an enum's names too. Throws as {@link #framer} does. */
  public static Map<String, Long> numbers(Game game, @Nullable Patch patch, Map<String, ?> values) {
    if (!(game instanceof DeclaredGame declared)) {
      return Map.of();
    }
    Frames frames = declared.frames(patch);
    var numbers = new HashMap<String, Long>();
    values.keySet().forEach(name -> numbers.put(name, 0L));
    for (Frames.Variable variable : frames.variables()) {
      Object value = values.get(variable.name());
      try {
        if (value != null) {
          numbers.put(variable.name(), Values.integer(value, variable.type()));
        }
      } catch (PacketException e) {
        throw new InputException("the variable '" + variable.name() + "': " + e.getMessage());
      }
    }
    Variables.of(frames, numbers);
    return numbers;
  }

  /** Throws as {@link #framer} does. */
  public static Framing framing(Game game, @Nullable Patch patch, Map<String, Long> state) {
    return game instanceof DeclaredGame declared
        ? declared.session(patch, state).framing()
        : game.framing(patch);
  }
}
