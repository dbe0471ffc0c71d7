package dev.wirelore.capture.internal.input;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/** The JDK's gzip reader, which on its own passes over whatever follows the last member in silence. */
final class Gzip extends GZIPInputStream {
  private static final int TRAILER = 8;

  Gzip(InputStream packed) throws IOException {
    super(
        new FilterInputStream(packed) {
          // A further member is only looked for if the stream says that there is more.
          @Override
          public int available() {
            return 1;
          }
        },
        1 << 16);
  }

  @Override
  public int read(byte[] buffer, int from, int length) throws IOException {
    int count = super.read(buffer, from, length);
    if (count < 0 && (inf.getRemaining() > TRAILER || in.read() >= 0)) {
      throw new IOException("other bytes follow its end");
    }
    return count;
  }
}
