package dev.wirelore.core.io;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the values that a generated builder was not given, so that one error names them all. */
public final class MissingValues {
  private final List<String> names = new ArrayList<>();

  public void check(String name, @Nullable Object value) {
    if (value == null) {
      names.add(name);
    }
  }

  /** Throws {@link IllegalStateException} if any is missing. */
  public void requireNone(String record) {
    if (!names.isEmpty()) {
      throw new IllegalStateException(record + " has no value for " + String.join(", ", names));
    }
  }
}
