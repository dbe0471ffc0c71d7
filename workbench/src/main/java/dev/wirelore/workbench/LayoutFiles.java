package dev.wirelore.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.core.InputException;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.internal.limits.Limits;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The user's {@code .wire} files on disk. Text comes and goes with plain line ends and no byte order mark. */
final class LayoutFiles {
  private static final String BOM = "\uFEFF";
  private static final Pattern PLAIN_NAME = Pattern.compile("(?iU)\\w[\\w .()-]*\\.wire");
  private final List<Path> paths;
  private final @Nullable Path folder;

  LayoutFiles(List<Path> paths) {
    this.paths = paths;
    folder = paths.stream().filter(Files::isDirectory).findFirst().orElse(null);
  }

  static String plain(String text) {
    return (text.startsWith(BOM) ? text.substring(1) : text).replaceAll("\r\n?", "\n");
  }

  boolean isEmpty() {
    return paths.isEmpty();
  }

  List<WireSource> sources() {
    return paths.stream()
        .filter(Files::exists)
        .flatMap(path -> WireSource.read(path).stream())
        .map(source -> new WireSource(source.name(), plain(source.text())))
        .toList();
  }

  /** Empty for a file that is not there yet. */
  String read(String name) {
    return sources().stream()
        .filter(source -> source.name().equals(name))
        .map(WireSource::text)
        .findFirst()
        .orElse("");
  }

  boolean exists(String name) {
    return path(name)
        .filter(file -> Files.exists(file, LinkOption.NOFOLLOW_LINKS))
        .isPresent();
  }

  /** The name that the page knows a new file by. */
  String nameFor(String fileName) {
    return folder != null && PLAIN_NAME.matcher(fileName).matches()
        ? folder.resolve(fileName).toString()
        : fileName;
  }

  /** A given file, or a new one right in the given folder. No other path can be reached. */
  Optional<Path> path(String name) {
    String last = name.replaceFirst(".*[/\\\\]", "");
    boolean inFolder =
        folder != null && PLAIN_NAME.matcher(last).matches() && nameFor(last).equals(name);
    return inFolder || sources().stream().anyMatch(source -> source.name().equals(name))
        ? Optional.of(Path.of(name))
        : Optional.empty();
  }

  /** Replaces a file in one step, unless it no longer holds {@code base}. */
  void write(Path listed, String base, String text) {
    try {
      replace(listed, base, text);
    } catch (CharacterCodingException e) {
      throw refusal(listed, "it is not all UTF-8, so some of its characters would be lost");
    } catch (AccessDeniedException e) {
      throw refusal(listed, "there is no permission to write it or its folder");
    } catch (NoSuchFileException e) {
      throw refusal(listed, "its folder is gone");
    } catch (IOException e) {
      throw refusal(
          listed, e instanceof FileSystemException failure ? failure.getReason() : e.getMessage());
    }
  }

  static InputException refusal(Object file, @Nullable String cause) {
    return new InputException(file + " is not saved: " + cause + ". Download keeps your text.");
  }

  private void replace(Path listed, String base, String text) throws IOException {
    boolean exists = Files.exists(listed);
    Path file = exists ? listed.toRealPath() : listed;
    if (exists && !Files.isWritable(file)) {
      throw refusal(listed, "it is read-only");
    }
    byte[] bytes = dressedLike(exists ? Files.readString(file) : "", text).getBytes(UTF_8);
    if (bytes.length > Limits.WIRE_FILE_BYTES) {
      throw refusal(listed, "it is over the limit of " + Limits.WIRE_FILE_BYTES + " bytes");
    }
    Path temporary = file.resolveSibling("." + UUID.randomUUID());
    try {
      if (exists) {
        Files.copy(file, temporary, StandardCopyOption.COPY_ATTRIBUTES);
      }
      Files.write(
          temporary,
          bytes,
          StandardOpenOption.CREATE,
          StandardOpenOption.TRUNCATE_EXISTING,
          StandardOpenOption.SYNC);
      if (!read(listed.toString()).equals(plain(base))) {
        throw refusal(listed, "it has changed on disk since it was opened, and Revert loads it");
      }
      Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  /** With the byte order mark and the usual line end of the file that it replaces. */
  private static String dressedLike(String old, String text) {
    long returns = old.chars().filter(c -> c == '\r').count();
    long feeds = old.chars().filter(c -> c == '\n').count();
    String ending = returns * 2 <= feeds ? "\n" : feeds == 0 ? "\r" : "\r\n";
    return (old.startsWith(BOM) ? BOM : "") + text.replace("\n", ending);
  }
}
