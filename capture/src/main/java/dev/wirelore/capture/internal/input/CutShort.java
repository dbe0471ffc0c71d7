package dev.wirelore.capture.internal.input;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Ends where an archive is cut off or damaged, so that what came before is read, and keeps the cause. */
final class CutShort extends InputStream {
  private final InputStream in;
  private long count;
  private @Nullable IOException failure;

  CutShort(InputStream in) {
    this.in = in;
  }

  /** Null if the stream was whole as far as it was read. */
  @Nullable
  String cause() {
    return failure == null
        ? null
        : describe(failure) + "; the " + count + " bytes unpacked before that were read";
  }

  static String describe(IOException failure) {
    return failure instanceof EOFException
        ? "the archive is cut off"
        : "the archive is cut off or damaged ("
            + Objects.requireNonNullElse(failure.getMessage(), "no cause given") + ")";
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] buffer, int from, int length) throws IOException {
    try {
      int read = failure == null ? in.read(buffer, from, length) : -1;
      count += Math.max(read, 0);
      return read;
    } catch (Bulk.OverLimit e) {
      throw e;
    } catch (IOException e) {
      failure = e;
      return -1;
    }
  }
}
