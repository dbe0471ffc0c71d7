package dev.wirelore.capture.internal.input;

import dev.wirelore.core.PacketSink;
import dev.wirelore.core.ReadOptions;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** Reads every file under a folder, in name order. */
public final class Folder {
  private final Bulk bulk = Bulk.start();
  private final Map<String, Path> files = new TreeMap<>();

  private Folder() {}

  public static void read(Path top, ReadOptions options, PacketSink sink) throws IOException {
    var folder = new Folder();
    try (var members = new Members(options, sink, folder.bulk)) {
      folder.list(top, members);
      folder.files.forEach((path, file) -> {
        if (members.isNew(file.toString(), path, folder.files.keySet())) {
          members.add(file.toString(), () -> Files.newInputStream(file));
        }
      });
      members.finish();
    }
    folder.bulk.skipped.report(top.toString(), sink);
  }

  private void list(Path folder, Members members) throws IOException {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        if (Files.isRegularFile(entry)) {
          files.put(entry.toString().replace(File.separatorChar, '/'), entry);
        } else if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
          try {
            list(entry, members);
          } catch (IOException e) {
            members.problem(entry.toString(), Failures.cause(e));
          }
        } else {
          bulk.skipped.noFiles().add(entry.toString(), 1);
        }
      }
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
  }
}
