package dev.wirelore.core.spi;

import java.util.List;

/** One kind of text log. */
public interface LogFormat {
  /** As in {@code --input}. */
  String name();

  /** Whether a file that starts with these lines is of this kind. */
  boolean recognises(List<String> head);

  /** Whether it takes any line, and so is tried only after hex. */
  default boolean lastResort() {
    return false;
  }

  Lines open(LogContext context);

  /** Reads one file. */
  interface Lines {
    /** One line without its line end. Numbers start at 1. */
    void line(String text, long number);

    default void finish() {}
  }
}
