package dev.wirelore.workbench;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.InputException;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.WireException;
import dev.wirelore.core.WireSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** The user's {@code .wire} files, with the one in the editor laid over its saved form. */
final class Layouts {
  private final List<Path> paths;
  private final ReadOptions options;
  private final IdentityHashMap<Codec, Codec> codecs = new IdentityHashMap<>();
  private Definitions definitions;
  private int revision;

  Layouts(List<Path> paths, ReadOptions options) {
    this.paths = paths;
    this.options = options;
    this.definitions = options.definitions();
  }

  /** Rises whenever packets would decode differently. */
  synchronized int revision() {
    return revision;
  }

  synchronized Definitions definitions() {
    return definitions;
  }

  /** A packet as the present layouts read it. */
  synchronized Reading apply(Reading loaded) {
    if (revision == 0) {
      return loaded;
    }
    Codec codec = codecs.computeIfAbsent(
        loaded.codec(),
        old -> definitions.protocol(old.protocol().name()).codec(old.patch(), old.charset()));
    Reading read = codec.read(loaded.packet());
    var reading = new Reading(loaded.number(), read.packet(), codec, read.layout());
    return options.showSecrets() ? reading : reading.masked();
  }

  private List<WireSource> saved() {
    return paths.stream().flatMap(path -> WireSource.read(path).stream()).toList();
  }

  /** The files that may be edited, by the names that the page knows them by. No other path can be reached. */
  private Map<String, Path> files() {
    var files = new TreeMap<String, Path>();
    saved().forEach(source -> files.put(source.name(), Path.of(source.name())));
    paths.stream()
        .filter(Files::isDirectory)
        .findFirst()
        .ifPresent(folder -> definitions()
            .games()
            .forEach(game -> files.put(
                folder.resolve(game.name() + ".wire").toString(),
                folder.resolve(game.name() + ".wire"))));
    return files;
  }

  /** The saved files, and a new one for each open game. */
  List<String> names(List<String> games) {
    return paths.isEmpty()
        ? games.stream().map(game -> game + ".wire").toList()
        : files().entrySet().stream()
            .filter(file -> Files.exists(file.getValue())
                || games.stream().anyMatch(game -> file.getValue().endsWith(game + ".wire")))
            .map(Map.Entry::getKey)
            .toList();
  }

  boolean canSave() {
    return !paths.isEmpty();
  }

  /** What is on disk; empty for a file that is not there yet. */
  String read(String name) {
    Path file = files().get(name);
    return file == null || !Files.exists(file)
        ? ""
        : WireSource.read(file).get(0).text();
  }

  /** Puts a draft to use if it is valid, and otherwise returns its mistakes. */
  synchronized List<WireException> draft(String name, String text) {
    List<WireSource> sources = Stream.concat(
            saved().stream().filter(source -> !source.name().equals(name)),
            Stream.of(new WireSource(name, text)).filter(source -> !text.isBlank()))
        .toList();
    try {
      definitions = Definitions.with(sources);
    } catch (WireException e) {
      return Definitions.check(sources);
    }
    codecs.clear();
    revision++;
    return List.of();
  }

  /** {@code base} is what the editor last read from the file. */
  synchronized void save(String name, String base, String text) throws IOException {
    Path listed = files().get(name);
    if (listed == null) {
      throw new InputException(
          canSave()
              ? name + " is not among the --defs files"
              : "to save layouts, start the workbench with --defs FOLDER");
    }
    if (!draft(name, text).isEmpty() || text.isBlank()) {
      throw new InputException(
          "not saved: a file with a mistake would stop every command that loads it");
    }
    Path file = Files.exists(listed) ? listed.toRealPath() : listed;
    Path temporary = file.resolveSibling("." + file.getFileName() + "." + UUID.randomUUID());
    try {
      if (Files.exists(file)) {
        Files.copy(file, temporary, StandardCopyOption.COPY_ATTRIBUTES);
      }
      Files.writeString(
          temporary,
          text,
          StandardOpenOption.CREATE,
          StandardOpenOption.TRUNCATE_EXISTING,
          StandardOpenOption.SYNC);
      if (!read(name).equals(base)) {
        throw new InputException("not saved: " + name
            + " has changed on disk since it was loaded. Copy your text, then reload the page");
      }
      Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }
}
