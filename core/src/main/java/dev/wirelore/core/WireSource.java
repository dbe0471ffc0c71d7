package dev.wirelore.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.core.internal.limits.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The text of one {@code .wire} file, and the name under which errors cite it. */
public record WireSource(String name, String text) {
  /** Reads a file, or every {@code .wire} file under a folder in name order. */
  public static List<WireSource> read(Path path) {
    try {
      if (!Files.isDirectory(path)) {
        return List.of(readFile(path));
      }
      var sources = new ArrayList<WireSource>();
      try (Stream<Path> files = Files.walk(path)) {
        for (Path file : files.filter(WireSource::isWireFile).sorted().toList()) {
          sources.add(readFile(file));
        }
      }
      return sources;
    } catch (NoSuchFileException e) {
      throw new InputException(path + ": no such file or folder");
    } catch (IOException | UncheckedIOException e) {
      throw new InputException(path + ": cannot be read (" + e.getMessage() + ")");
    }
  }

  /** Whether a path is a file whose name ends in {@code .wire}. */
  public static boolean isWireFile(Path path) {
    return path.toString().toLowerCase(Locale.ROOT).endsWith(".wire") && !Files.isDirectory(path);
  }

  private static WireSource readFile(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(Limits.WIRE_FILE_BYTES + 1);
      if (bytes.length > Limits.WIRE_FILE_BYTES) {
        throw new InputException(
            file + ": over the limit of " + Limits.WIRE_FILE_BYTES + " bytes for a .wire file");
      }
      return new WireSource(file.toString(), new String(bytes, UTF_8));
    }
  }
}
