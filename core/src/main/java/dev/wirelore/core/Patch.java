package dev.wirelore.core;

/**
 * One version of a game's protocol.
 *
 * @param name as users write it, such as {@code 5517} or {@code v14}
 * @param rank its place among the game's versions; later ones rank higher
 */
public record Patch(String name, int rank) {
  @Override
  public String toString() {
    return name;
  }
}
