package dev.wirelore.capture.internal.input;

import dev.wirelore.core.InputException;
import dev.wirelore.core.Origin;
import dev.wirelore.core.io.Bytes;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.sevenz.SevenZArchiveEntry;
import org.apache.commons.compress.archivers.sevenz.SevenZFile;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** Reads the files of a zip, a 7z or a tar, and the one inside a gzip. A cut one gives what it holds. */
final class Archives {
  private static final int TAR_BLOCK = 512;
  private static final int TAR_MAGIC_AT = 257;

  private final Input input;
  private final String name;
  private final Bulk bulk;

  private enum Kind {
    GZIP(0, "1f8b08"),
    ZIP(0, "504b0304"),
    SEVEN_ZIP(0, "377abcaf271c"),
    GNU_TAR(TAR_MAGIC_AT, "7573746172202000"),
    POSIX_TAR(TAR_MAGIC_AT, "757374617200");

    private final int at;
    private final String magic;

    Kind(int at, String magic) {
      this.at = at;
      this.magic = magic;
    }

    static @Nullable Kind of(byte[] head) {
      for (Kind kind : values()) {
        if (head.length > kind.at
            && Bytes.startsWith(head, kind.at, head.length, HexFormat.of().parseHex(kind.magic))) {
          return kind;
        }
      }
      return null;
    }
  }

  private Archives(Input input) {
    this.input = input;
    name = input.name;
    bulk = (input.bulk == null ? Bulk.start() : input.bulk).inArchive(name);
  }

  static Verdict read(Input input) throws IOException {
    Kind kind = Kind.of(input.head);
    if (kind == null) {
      return Verdict.NOT_MINE;
    }
    var archive = new Archives(input);
    Verdict verdict = kind == Kind.GZIP ? archive.gzip() : archive.entries(kind);
    if (input.bulk == null) {
      archive.bulk.skipped.report(input.name, input.sink);
    }
    return verdict;
  }

  private Verdict gzip() throws IOException {
    CutShort content;
    try {
      content = new CutShort(bulk.expanded(new Gzip(bulk.packed(input.stream))));
    } catch (EOFException e) {
      throw new InputException(CutShort.describe(e));
    }
    try {
      boolean read = new ReaderChoice(name, input.options.form(), input.options, input.sink, bulk)
          .read(content);
      return Verdict.of(read || content.cause() != null);
    } finally {
      String cause = content.cause();
      if (cause != null) {
        input.sink.problem(Origin.of(name, 0), cause);
      }
    }
  }

  /** It works on a copy: a zip and a 7z keep their index at the end, and a tar is read twice. */
  private Verdict entries(Kind kind) throws IOException {
    Path copy = Files.createTempFile("wirelore", ".archive");
    try (var members = new Members(input.options, input.sink, bulk)) {
      try (OutputStream out = Files.newOutputStream(copy)) {
        bulk.packed(input.stream).transferTo(out);
      }
      switch (kind) {
        case ZIP -> zip(copy, members);
        case SEVEN_ZIP -> sevenZip(copy, members);
        default -> tar(copy, members);
      }
      members.finish();
    } finally {
      Files.delete(copy);
    }
    return Verdict.READ;
  }

  private void zip(Path file, Members members) throws IOException {
    ZipFile indexed;
    try {
      indexed = ZipFile.builder().setPath(file).get();
    } catch (IOException e) {
      if (inOrder(file, in -> new ZipArchiveInputStream(in, "UTF-8", true, true), members)) {
        members.problem(name, "the archive is cut off or damaged: it has no index at its end");
      }
      return;
    }
    try (ZipFile zip = indexed) {
      List<ZipArchiveEntry> entries = Collections.list(zip.getEntries()).stream()
          .filter(entry -> !entry.isDirectory())
          .sorted(Comparator.comparing(ZipArchiveEntry::getName))
          .toList();
      Set<String> names =
          entries.stream().map(ZipArchiveEntry::getName).collect(Collectors.toSet());
      for (ZipArchiveEntry entry : entries) {
        if (!bulk.exhausted() && members.isNew(nameOf(entry), entry.getName(), names)) {
          members.addPacked(nameOf(entry), () -> zip.getInputStream(entry));
        }
      }
      members.finish();
    }
  }

  private void tar(Path file, Members members) throws IOException {
    if (inOrder(file, TarArchiveInputStream::new, members) && !endsInEmptyBlock(file)) {
      members.problem(name, "the archive is cut off: it lacks its closing block");
    }
  }

  private static boolean endsInEmptyBlock(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(Math.max(0, Files.size(file) - TAR_BLOCK));
      return Arrays.equals(in.readAllBytes(), new byte[TAR_BLOCK]);
    }
  }

  /** Reads an archive from its start, without an index. False if it broke off, which is reported. */
  private boolean inOrder(
      Path file, IOFunction<InputStream, ArchiveInputStream<?>> format, Members members) {
    Set<String> whole = wholeEntries(file, format);
    try (var archive = format.apply(new BufferedInputStream(Files.newInputStream(file)))) {
      for (ArchiveEntry entry = archive.getNextEntry();
          entry != null;
          entry = archive.getNextEntry()) {
        if (bulk.exhausted()) {
          throw new Bulk.OverLimit();
        }
        if (entry instanceof TarArchiveEntry tar && (tar.isSymbolicLink() || tar.isLink())) {
          bulk.skipped.noFiles().add(nameOf(entry), 1);
        } else if (!entry.isDirectory()
            && members.isNew(nameOf(entry), entry.getName(), whole)
            && !members.addNext(nameOf(entry), archive)) {
          return false;
        }
      }
      return true;
    } catch (IOException e) {
      members.problem(name, describe(e));
      return false;
    }
  }

  /** Only a file that is all there can stand for those that repeat it. */
  private Set<String> wholeEntries(
      Path file, IOFunction<InputStream, ArchiveInputStream<?>> format) {
    var names = new HashSet<String>();
    Bulk budget = bulk.onCredit();
    try (var archive = format.apply(new BufferedInputStream(Files.newInputStream(file)))) {
      for (ArchiveEntry entry = archive.getNextEntry();
          entry != null;
          entry = archive.getNextEntry()) {
        budget.expanded(archive).transferTo(OutputStream.nullOutputStream());
        names.add(entry.getName());
      }
      return names;
    } catch (IOException e) {
      // The pass that reads the entries meets the same damage, and reports it in its place.
      return names;
    }
  }

  private void sevenZip(Path file, Members members) {
    SevenZFile indexed;
    try {
      indexed = SevenZFile.builder()
          .setPath(file)
          .setMaxMemoryLimitKiB(
              (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / 1024 * 2 / 3))
          .get();
    } catch (IOException e) {
      throw new InputException(
          describe(e) + "; nothing in a 7z can be read without the index at its end");
    }
    try (SevenZFile archive = indexed) {
      var names = new HashSet<String>();
      archive.getEntries().forEach(entry -> names.add(String.valueOf(entry.getName())));
      for (SevenZArchiveEntry entry = archive.getNextEntry();
          entry != null && !bulk.exhausted();
          entry = archive.getNextEntry()) {
        if (!entry.isDirectory()
            && members.isNew(nameOf(entry), String.valueOf(entry.getName()), names)) {
          members.addNext(nameOf(entry), archive.getInputStream(entry));
        }
      }
    } catch (IOException e) {
      members.problem(name, describe(e));
    }
  }

  private static String describe(IOException failure) {
    return failure instanceof Bulk.OverLimit ? Failures.cause(failure) : CutShort.describe(failure);
  }

  private String nameOf(ArchiveEntry entry) {
    return name + "/" + String.valueOf(entry.getName()).replaceFirst("^\\./", "");
  }
}
