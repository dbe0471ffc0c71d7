package dev.wirelore.core.layout;

/** How far text, bytes or an array reach: in bytes for the first two, in entries for an array. */
public sealed interface Extent {
  /** Always this many. */
  record Fixed(int count) implements Extent {}

  /** As many as earlier fields say. */
  record Counted(Expr count) implements Extent {}

  /** As many as a number in front says. That number is not a field. */
  record Prefixed(Type.Int prefix) implements Extent {}

  /** To the end of the body. */
  record ToEnd() implements Extent {}

  /**
   * Up to a closing byte.
   *
   * @param required whether it is an error if the body ends first
   * @param consumed whether the closing byte belongs to this field
   */
  record Until(int terminator, boolean required, boolean consumed) implements Extent {}

  /** For as long as this key comes again: a repeated entry of a keyed block. */
  record Repeated(byte[] key) implements Extent {}
}
