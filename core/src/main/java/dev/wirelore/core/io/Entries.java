package dev.wirelore.core.io;

import java.util.List;
import java.util.function.ToLongFunction;

/** What a layout's expressions ask of an array, for generated code. */
public final class Entries {
  private Entries() {}

  /**
   * One entry of the array that a layout calls {@code name}.
   *
   * @throws PacketException if there is no such entry
   */
  public static <T> T at(List<T> entries, long index, String name) {
    if (index < 0 || index >= entries.size()) {
      throw new PacketException("'" + name + "' has no entry " + index);
    }
    return entries.get((int) index);
  }

  public static <T> long sum(List<T> entries, ToLongFunction<T> number) {
    long sum = 0;
    for (T entry : entries) {
      sum += number.applyAsLong(entry);
    }
    return sum;
  }
}
