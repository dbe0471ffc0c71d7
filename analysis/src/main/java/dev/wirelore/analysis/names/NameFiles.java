package dev.wirelore.analysis.names;

import dev.wirelore.core.Game;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.gloss.Lore;
import dev.wirelore.core.internal.gloss.Table;
import dev.wirelore.core.internal.text.Spelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Finds the table that each file fills, by the file's name. */
public final class NameFiles {
  private static final Set<String> EXTENSIONS = Set.of("csv", "tsv", "tab", "txt", "lua", "dat");

  private final List<Target> targets = new ArrayList<>();
  private final Map<String, Filled> tables = new HashMap<>();
  private final Rows.Budget budget = new Rows.Budget();
  private final Consumer<String> notes;

  /** A table of one game, under one of the names that its file may have. */
  private record Target(String game, String table, String fileName) {
    String key() {
      return Lore.key(game, table);
    }
  }

  /** One file's names, and the games whose packets have used them. */
  private record Source(Path file, Map<Long, String> names, Set<String> users) {}

  private NameFiles(ReadOptions options, Consumer<String> notes) {
    this.notes = notes;
    for (Game game : options.definitions().games()) {
      if (options.allows(game)) {
        Protocol protocol = options.definitions().protocol(game.name());
        Patch patch = options.patch(game);
        targets.add(new Target(game.name(), Table.ENTITIES, Table.ENTITIES));
        for (Table table : CodecInternals.get()
            .tables(protocol.codec(patch == null ? protocol.defaultPatch() : patch))
            .values()) {
          Stream.concat(Stream.of(table.name()), table.aliases().stream())
              .forEach(name -> targets.add(new Target(game.name(), table.name(), name)));
        }
      }
    }
  }

  /**
   * The tables for {@link ReadOptions#names(Map)}. A later path outranks an earlier one.
   *
   * @param notes may also be called later, by any thread that labels a packet
   */
  public static Map<String, Map<Long, String>> read(
      List<Path> paths, ReadOptions options, Consumer<String> notes) {
    var files = new NameFiles(options, notes);
    for (Path path : paths) {
      try {
        if (Files.isDirectory(path)) {
          files.folder(path);
        } else {
          files.file(path);
        }
      } catch (IOException e) {
        throw new InputException("--names " + path + " cannot be read: " + e.getMessage());
      }
    }
    return Map.copyOf(files.tables);
  }

  private void file(Path file) throws IOException {
    if (!Files.exists(file)) {
      throw new InputException("--names " + file + ": no such file or folder");
    }
    List<Target> found = targets(file);
    if (found.isEmpty()) {
      throw new InputException("--names " + file + ": a file's name says which table it is, and"
          + " no table is named '" + stem(file) + "'; " + Spelling.advice(stem(file), fileNames()));
    }
    fill(file, found);
  }

  private void folder(Path folder) throws IOException {
    List<Path> files;
    try (Stream<Path> listed = Files.list(folder)) {
      files = listed.filter(Files::isRegularFile).sorted().toList();
    }
    var taken = new HashMap<String, Path>();
    int skipped = 0;
    for (Path file : files) {
      List<Target> found =
          EXTENSIONS.contains(NameFile.extension(file)) ? targets(file) : List.of();
      for (Target target : found) {
        Path other = taken.put(target.key(), file);
        if (other != null && !other.equals(file)) {
          throw new InputException(other + " and " + file + " are both the table " + target.table()
              + "; give --names the files, with the one that should win last");
        }
      }
      if (found.isEmpty()) {
        skipped++;
      } else {
        fill(file, found);
      }
    }
    if (taken.isEmpty()) {
      throw new InputException("--names " + folder + ": no file in it is named for a table; "
          + Spelling.advice("", fileNames()));
    }
    if (skipped > 0) {
      notes.accept("--names " + folder + ": skipped " + skipped + " of " + files.size()
          + " files, which are named for no table");
    }
  }

  private static String stem(Path file) {
    return FilenameUtils.getBaseName(String.valueOf(file.getFileName()));
  }

  private Set<String> fileNames() {
    return new TreeSet<>(targets.stream().map(Target::fileName).toList());
  }

  /** Where several games have the table, a folder that is named for one of them settles it. */
  private List<Target> targets(Path file) {
    String stem = Spelling.plain(stem(file));
    List<Target> found = targets.stream()
        .filter(target -> Spelling.plain(target.fileName).equals(stem))
        .toList();
    String folder = String.valueOf(
        file.toAbsolutePath().normalize().resolve("..").normalize().getFileName());
    List<Target> owned =
        found.stream().filter(target -> target.game.equalsIgnoreCase(folder)).toList();
    return owned.isEmpty() ? found : owned;
  }

  private void fill(Path file, List<Target> found) throws IOException {
    var source =
        new Source(file, NameFile.read(file, budget, notes), ConcurrentHashMap.newKeySet());
    for (Target target : found) {
      tables
          .computeIfAbsent(target.key(), key -> new Filled(target.game))
          .sources
          .add(0, source);
    }
  }

  /** A table of one game. It warns once a file has named the packets of two, since it suits only one. */
  private final class Filled extends AbstractMap<Long, String> {
    private final String game;
    private final List<Source> sources = new ArrayList<>();

    Filled(String game) {
      this.game = game;
    }

    @Override
    public @Nullable String get(@Nullable Object id) {
      for (Source source : sources) {
        String name = source.names.get(id);
        if (name != null) {
          if (!source.users.contains(game) && source.users.add(game) && source.users.size() > 1) {
            notes.accept("warning: " + source.file + " has named the numbers of "
                + String.join(" and ", new TreeSet<>(source.users))
                + "; put it in a folder that is named for its game");
          }
          return name;
        }
      }
      return null;
    }

    @Override
    public Set<Entry<Long, String>> entrySet() {
      var all = new HashMap<Long, String>();
      sources.forEach(source -> source.names.forEach(all::putIfAbsent));
      return all.entrySet();
    }
  }
}
