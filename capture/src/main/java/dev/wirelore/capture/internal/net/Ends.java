package dev.wirelore.capture.internal.net;

import org.jspecify.annotations.Nullable;

/** The two ends of a connection. It is equal to its reverse, so both directions find one entry. */
record Ends(Address first, Address second) {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Ends ends
        && (first.equals(ends.first) && second.equals(ends.second)
            || first.equals(ends.second) && second.equals(ends.first));
  }

  @Override
  public int hashCode() {
    return first.hashCode() + second.hashCode();
  }
}
