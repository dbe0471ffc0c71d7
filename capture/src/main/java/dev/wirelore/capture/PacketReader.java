package dev.wirelore.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.capture.internal.input.Failures;
import dev.wirelore.capture.internal.input.Folder;
import dev.wirelore.capture.internal.input.LiveInput;
import dev.wirelore.capture.internal.input.MeasuredInput;
import dev.wirelore.capture.internal.input.ReaderChoice;
import dev.wirelore.core.InputException;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;

/**
 * Reads files, streams and pastes of any kind that wirelore knows. Each method ends with a flush of
 * the sink, and throws {@link InputException} if the input cannot be read at all.
 */
public final class PacketReader {
  private final ReadOptions options;
  private final PacketSink sink;

  public PacketReader(ReadOptions options, PacketSink sink) {
    this.options = options;
    this.sink = sink;
  }

  /** Reads a file, an archive, or everything under a folder. */
  public void read(Path file) {
    String name = file.toString();
    attempt(name, () -> {
      if (Files.isDirectory(file)) {
        Folder.read(file, options, sink);
        return;
      }
      try (InputStream in = Files.newInputStream(file)) {
        choose(
            Files.isRegularFile(file)
                ? new MeasuredInput(in, Files.size(file), sink)
                : new LiveInput(in, sink),
            name,
            options.form());
      }
    });
  }

  /** Reads a stream that may still be growing, such as a pipe. The name is only for messages. */
  public void read(InputStream in, String name) {
    read(new LiveInput(in, sink), name, options.form());
  }

  /** Reads pasted hex, in any of its usual forms. */
  public void readHex(String paste) {
    read(new ByteArrayInputStream(paste.getBytes(UTF_8)), "", "hex");
  }

  /** Reads a paste in a game's text notation, or lines of one of its logs. */
  public void readText(String paste) {
    read(new ByteArrayInputStream(paste.getBytes(UTF_8)), "", ReaderChoice.PASTED_TEXT);
  }

  private void read(InputStream in, String name, @Nullable String form) {
    attempt(name, () -> choose(in, name, form));
  }

  private void choose(InputStream in, String name, @Nullable String form) throws IOException {
    if (!new ReaderChoice(name, form, options, sink, null).read(in)) {
      throw new InputException((name.isEmpty() ? "the paste" : name)
          + " holds no packets in any form that wirelore reads"
          + (options.game() == null ? "; if it should, name the game with --game" : ""));
    }
  }

  /** Whatever goes wrong, in the flush too, is told with the input's name. */
  private void attempt(String name, IORunnable reading) {
    try {
      try {
        reading.run();
      } finally {
        sink.flush();
      }
    } catch (IOException e) {
      throw new InputException(name + ": " + Failures.cause(e));
    } catch (InputException e) {
      throw new InputException(Failures.naming(name, e.getMessage()));
    }
  }
}
