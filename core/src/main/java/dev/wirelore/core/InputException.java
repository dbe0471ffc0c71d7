package dev.wirelore.core;

/** Wrong usage or unreadable input. The message is meant for the user and names the cause. */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public InputException(String message) {
    super(message);
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
