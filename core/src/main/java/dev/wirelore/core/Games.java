package dev.wirelore.core;

import dev.wirelore.core.internal.text.Spelling;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** The games on the class or module path. */
public final class Games {
  private static final List<Game> ALL =
      ServiceLoader.load(Game.class, Game.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .sorted(Comparator.comparing(Game::name))
          .toList();

  private Games() {}

  public static List<Game> all() {
    return ALL;
  }

  public static Optional<Game> find(String name) {
    for (Game game : ALL) {
      if (game.name().equalsIgnoreCase(name)) {
        return Optional.of(game);
      }
    }
    return Optional.empty();
  }

  /** The game of that name; an {@link InputException} lists the others. */
  public static Game named(String name) {
    return find(name)
        .orElseThrow(() -> new InputException("unknown game '" + name + "'; "
            + Spelling.advice(name, ALL.stream().map(Game::name).toList())));
  }
}
