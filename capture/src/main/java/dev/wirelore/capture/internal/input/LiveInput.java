package dev.wirelore.capture.internal.input;

import dev.wirelore.core.PacketSink;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.locks.LockSupport;

/** Flushes a sink whenever the stream stalls, so that packets from a pipe show as they arrive. */
public final class LiveInput extends FilterInputStream {
  /** A fast writer's pauses are shorter than this, so they do not cut short the sample that picks the patch. */
  private static final int STALL_MILLIS = 40;

  private final PacketSink sink;

  public LiveInput(InputStream in, PacketSink sink) {
    super(in);
    this.sink = sink;
  }

  /** Whether nothing arrives for a short while. */
  static boolean stalls(InputStream in) throws IOException {
    for (int waited = 0; waited < STALL_MILLIS && in.available() == 0; waited++) {
      LockSupport.parkNanos(1_000_000);
    }
    return in.available() == 0;
  }

  @Override
  public int available() {
    try {
      return in.available();
    } catch (IOException e) {
      // A named pipe cannot say; reading it still works.
      return 0;
    }
  }

  @Override
  public int read(byte[] buffer, int from, int length) throws IOException {
    if (stalls(this)) {
      sink.flush();
    }
    return in.read(buffer, from, length);
  }
}
