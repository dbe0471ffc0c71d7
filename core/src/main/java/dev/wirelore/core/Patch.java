package dev.wirelore.core;

import org.jspecify.annotations.Nullable;

/**
 * One version of a game's protocol.
 *
 * @param name as users write it, such as {@code 5517} or {@code v14}
 * @param rank its place among the game's versions; later ones rank higher
 */
public record Patch(String name, int rank) {
  // The generated equals and hashCode are linked on first use, which every start-up would pay for.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Patch patch && rank == patch.rank && name.equals(patch.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode() * 31 + rank;
  }

  @Override
  public String toString() {
    return name;
  }
}
