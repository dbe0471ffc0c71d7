package dev.wirelore.core.io;

/** Bytes that do not fit a layout, or values that do not fit their fields. */
public final class PacketException extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private final boolean cutShort;

  public PacketException(String message) {
    this(message, false);
  }

  PacketException(String message, boolean cutShort) {
    // Misfits are routine when layouts are tried against each other, so no stack trace is taken.
    super(message, null, false, false);
    this.cutShort = cutShort;
  }

  /** Whether the bytes ran out, as opposed to being wrong. */
  public boolean cutShort() {
    return cutShort;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
