package dev.wirelore.capture.internal.input;

import dev.wirelore.core.PacketSink;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Tells a sink how much of a file has been read. */
public final class MeasuredInput extends FilterInputStream {
  private final long size;
  private final PacketSink sink;
  private long count;

  public MeasuredInput(InputStream in, long size, PacketSink sink) {
    super(in);
    this.size = size;
    this.sink = sink;
  }

  @Override
  public int read(byte[] buffer, int from, int length) throws IOException {
    int read = in.read(buffer, from, length);
    count += Math.max(0, read);
    sink.progress(count, size);
    return read;
  }
}
