package dev.wirelore.core.internal.syntax;

/** What the marks {@code public} and {@code private} say of a field. The bounds are those of {@link Kind#PUBLIC_NUMBERS}. */
public record Exposure(Kind kind, long least, long most) {
  static final Exposure UNSTATED = new Exposure(Kind.UNSTATED, 0, 0);
  static final Exposure PUBLIC = new Exposure(Kind.PUBLIC, 0, 0);
  static final Exposure PRIVATE = new Exposure(Kind.PRIVATE, 0, 0);

  /** Which mark it has. */
  public enum Kind {
    UNSTATED,
    PUBLIC,
    /** Its text is public only where it is a whole number within the bounds. */
    PUBLIC_NUMBERS,
    PRIVATE
  }

  public boolean showsNumber(long value) {
    return kind == Kind.PUBLIC_NUMBERS && least <= value && value <= most;
  }
}
