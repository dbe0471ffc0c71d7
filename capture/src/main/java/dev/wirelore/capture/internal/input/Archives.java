package dev.wirelore.capture.internal.input;

import dev.wirelore.core.Games;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Origin;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.io.Bytes;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.sevenz.SevenZArchiveEntry;
import org.apache.commons.compress.archivers.sevenz.SevenZFile;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** Reads the files of a folder, a zip or a 7z, and the one inside a gzip. */
public final class Archives {
  /** A 7z can only be read in order, so its entries up to this size are unpacked first and parsed in parallel. */
  private static final int SMALL_ENTRY = 2 << 20;

  private static final Map<String, String> KINDS =
      Map.of("1f8b08", "gz", "504b0304", "zip", "377abcaf271c", "7z");
  private final ReadOptions options;
  private final PacketSink sink;
  private final boolean outermost;
  private Bulk bulk;

  @FunctionalInterface
  private interface Opener {
    InputStream open() throws IOException;
  }

  public Archives(ReadOptions options, PacketSink sink, @Nullable Bulk outer) {
    this.options = options;
    this.sink = sink;
    this.outermost = outer == null;
    this.bulk = outer == null ? Bulk.start() : outer;
  }

  private static String kind(byte[] head) {
    return KINDS.entrySet().stream()
        .filter(
            kind -> Bytes.startsWith(head, 0, head.length, HexFormat.of().parseHex(kind.getKey())))
        .map(Map.Entry::getValue)
        .findAny()
        .orElse("");
  }

  static boolean recognises(byte[] head) {
    return !kind(head).isEmpty();
  }

  private OrderedReads reads() {
    return new OrderedReads(sink, outermost ? Runtime.getRuntime().availableProcessors() : 1);
  }

  public void readFolder(Path folder) throws IOException {
    var files = new TreeMap<String, Path>();
    try (Stream<Path> walk = Files.walk(folder);
        OrderedReads reads = reads()) {
      walk.filter(Files::isRegularFile)
          .forEach(file -> files.put(file.toString().replace(File.separatorChar, '/'), file));
      files.forEach((name, file) -> {
        if (isNew(name, files.keySet())) {
          reads.add(member(file.toString(), () -> Files.newInputStream(file)));
        }
      });
      reads.finish();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    report(folder.toString());
  }

  boolean read(InputStream in, String name, byte[] head) throws IOException {
    bulk = bulk.inArchive(name);
    if (kind(head).equals("gz")) {
      return new ReaderChoice(name, options.form(), options, sink, bulk)
          .read(bulk.expanded(new GZIPInputStream(bulk.packed(in), 1 << 16)));
    }
    // Both formats keep their index at the end.
    Path copy = Files.createTempFile("wirelore", ".archive");
    try (OutputStream out = Files.newOutputStream(copy);
        OrderedReads reads = reads()) {
      bulk.packed(in).transferTo(out);
      if (kind(head).equals("zip")) {
        zip(copy, name, reads);
      } else {
        sevenZip(copy, name, reads);
      }
    } finally {
      Files.delete(copy);
    }
    report(name);
    return true;
  }

  private void zip(Path file, String name, OrderedReads reads) throws IOException {
    try (ZipFile zip = ZipFile.builder().setPath(file).get()) {
      List<ZipArchiveEntry> entries = Collections.list(zip.getEntries()).stream()
          .filter(entry -> !entry.isDirectory())
          .sorted(Comparator.comparing(ZipArchiveEntry::getName))
          .toList();
      Set<String> names =
          entries.stream().map(ZipArchiveEntry::getName).collect(Collectors.toSet());
      for (ZipArchiveEntry entry : entries) {
        if (!bulk.exhausted() && isNew(entry.getName(), names)) {
          reads.add(
              member(name + "/" + entry.getName(), () -> bulk.expanded(zip.getInputStream(entry))));
        }
      }
      reads.finish();
    }
  }

  private void sevenZip(Path file, String name, OrderedReads reads) throws IOException {
    try (SevenZFile archive = SevenZFile.builder()
        .setPath(file)
        .setMaxMemoryLimitKiB(
            (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / 1024 * 2 / 3))
        .get()) {
      var names = new HashSet<String>();
      archive.getEntries().forEach(entry -> names.add(String.valueOf(entry.getName())));
      for (SevenZArchiveEntry entry = archive.getNextEntry();
          entry != null && !bulk.exhausted();
          entry = archive.getNextEntry()) {
        if (!entry.isDirectory() && isNew(String.valueOf(entry.getName()), names)) {
          InputStream packed =
              bulk.expanded(CloseShieldInputStream.wrap(archive.getInputStream(entry)));
          InputStream content = entry.getSize() <= SMALL_ENTRY
              ? new ByteArrayInputStream(packed.readNBytes(SMALL_ENTRY))
              : packed;
          reads.add(member(name + "/" + entry.getName(), () -> content));
          if (content == packed) {
            reads.finish();
          }
        }
      }
      reads.finish();
    }
  }

  private boolean isNew(String path, Set<String> all) {
    boolean repeat = Games.all().stream().anyMatch(game -> game.repeatsAnother(path, all));
    bulk.repeats.addAndGet(repeat ? 1 : 0);
    return !repeat;
  }

  /** A member that cannot be read is reported, and the others still are. */
  private Consumer<PacketSink> member(String name, Opener opener) {
    return into -> {
      try (InputStream in = opener.open()) {
        if (!new ReaderChoice(name, options.form(), options, into, bulk).read(in)) {
          bulk.withoutPackets.incrementAndGet();
        }
      } catch (IOException | InputException e) {
        into.problem(Origin.of(name, 0), String.valueOf(e.getMessage()));
      }
    };
  }

  private void report(String name) {
    if (outermost && bulk.withoutPackets.get() > 0) {
      sink.note(name + ": skipped files that hold no packets: " + bulk.withoutPackets);
    }
    if (outermost && bulk.repeats.get() > 0) {
      sink.note(name + ": skipped files that repeat the packets of another: " + bulk.repeats
          + "; name such a file to read it");
    }
  }
}
