package dev.wirelore.core.internal.plan;

/** How far text, bytes or an array reach: in bytes for the first two, in entries for an array. */
public sealed interface Size {
  record Fixed(int count) implements Size {}

  record Counted(Length length) implements Size {}

  /** As many as a number in front says. That number is not a field. */
  record Prefixed(Shape.Number prefix) implements Size {}

  /** To the end of the body, or of the sized or inflated block. */
  record ToEnd() implements Size {}

  /**
   * Up to a closing byte.
   *
   * @param required whether it is an error if the body ends first
   * @param consumed whether the closing byte belongs to this field
   */
  record Until(int terminator, boolean required, boolean consumed) implements Size {}

  /** For as long as this key comes again: a repeated entry of a keyed block. */
  record Repeated(byte[] key) implements Size {}

  /** A frame's body that ends where its message's layout does. */
  record OfMessage() implements Size {}
}
