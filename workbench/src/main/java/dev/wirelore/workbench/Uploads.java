package dev.wirelore.workbench;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Copies of the uploaded files, kept for as long as their packets are open. */
final class Uploads {
  private final List<Path> open = new ArrayList<>();
  private final List<Path> arriving = new ArrayList<>();

  synchronized Path keep(InputStream content) throws IOException {
    Path copy = Files.createTempFile("wirelore", ".upload");
    copy.toFile().deleteOnExit();
    arriving.add(copy);
    try (OutputStream out = Files.newOutputStream(copy)) {
      content.transferTo(out);
    }
    return copy;
  }

  /** These have been opened in place of the others. A copy that is still in use goes at the exit. */
  synchronized void keepOnly(List<Path> copies) {
    open.removeIf(copy -> copy.toFile().delete());
    open.addAll(copies);
    arriving.removeAll(copies);
  }

  /** These were not opened. */
  synchronized void drop(List<Path> copies) {
    arriving.removeIf(copy -> copies.contains(copy) && copy.toFile().delete());
  }

  synchronized void close() {
    open.addAll(arriving);
    keepOnly(List.of());
  }
}
