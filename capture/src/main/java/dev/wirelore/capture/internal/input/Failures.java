package dev.wirelore.capture.internal.input;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** Words for why an input could not be read. */
public final class Failures {
  private Failures() {}

  public static String cause(IOException failure) {
    return failure instanceof NoSuchFileException
        ? "no such file"
        : failure instanceof AccessDeniedException
            ? "permission denied"
            : String.valueOf(failure.getMessage());
  }

  /** The message, led by the input's name once. */
  public static String naming(String name, String message) {
    return name.isEmpty() || message.startsWith(name + " ") || message.startsWith(name + ":")
        ? message
        : name + ": " + message;
  }
}
