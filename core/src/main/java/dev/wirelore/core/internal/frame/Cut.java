package dev.wirelore.core.internal.frame;

import dev.wirelore.core.Packet;
import org.jspecify.annotations.Nullable;

/** What lies at one place of a stream. */
public sealed interface Cut {
  /**
   * A whole frame.
   *
   * @param length how many bytes it takes on the wire
   * @param bodyStart with {@code bodyEnd}, counted from the start of the frame, or of {@code inflated}
   * @param inflated the frame with its zlib block unpacked; null if the body lies in none
   * @param context the connection's variables, then the header's fields
   * @param headerFields one bit for each field of the header that this frame has
   */
  record Frame(
      int length,
      int id,
      int bodyStart,
      int bodyEnd,
      byte @Nullable [] inflated,
      long[] context,
      long headerFields)
      implements Cut {}

  /**
   * The start of a frame whose end has not come yet.
   *
   * @param atLeast how many bytes it takes at the least, which is more than there are
   * @param id {@link Packet#NO_ID} if the bytes do not reach that far
   * @param bodyStart -1 if the bytes do not reach that far
   */
  record Partial(int atLeast, int id, int bodyStart) implements Cut {}

  /** No frame can start here. */
  record Broken(String why) implements Cut {}
}
