package dev.wirelore.cli;

import dev.wirelore.capture.JsonLinesWriter;
import dev.wirelore.core.Reading;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The proxy's record file. It is only ever given whole lines, so that it stays readable if the process is killed. */
final class Recording implements AutoCloseable {
  private final @Nullable Path path;
  private final OutputStream file;
  private final Consumer<String> onFailure;
  private @Nullable JsonLinesWriter writer;

  /** With no path, nothing is recorded. The first write that fails ends the recording. */
  Recording(@Nullable Path path, Consumer<String> onFailure) throws IOException {
    this.path = path;
    this.onFailure = onFailure;
    file = path == null ? OutputStream.nullOutputStream() : openAtNewLine(path);
    writer = path == null ? null : new JsonLinesWriter(file, false);
  }

  private static OutputStream openAtNewLine(Path path) throws IOException {
    var file = new FileOutputStream(path.toFile(), true);
    long size = Files.size(path);
    if (size > 0) {
      try (InputStream old = Files.newInputStream(path)) {
        old.skipNBytes(size - 1);
        if (old.read() != '\n') {
          file.write('\n');
        }
      } catch (IOException e) {
        file.close();
        throw new IOException(path + " (" + e.getMessage() + ")", e);
      }
    }
    return file;
  }

  void add(Reading reading) {
    attempt(lines -> lines.write(reading));
  }

  void flush() {
    attempt(JsonLinesWriter::flush);
  }

  private void attempt(Consumer<JsonLinesWriter> writing) {
    try {
      if (writer != null) {
        writing.accept(writer);
      }
    } catch (UncheckedIOException e) {
      writer = null;
      onFailure.accept("cannot write " + path + ": "
          + Objects.requireNonNull(e.getCause()).getMessage()
          + "; the recording ends here, and forwarding goes on");
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
