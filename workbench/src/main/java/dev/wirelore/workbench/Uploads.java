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

  /** Other packets have been opened. A copy that is still in use goes at the exit. */
  synchronized void dropEarlier() {
    open.removeIf(copy -> copy.toFile().delete());
    open.addAll(arriving);
    arriving.clear();
  }

  synchronized void close() {
    open.addAll(arriving);
    dropEarlier();
  }
}
