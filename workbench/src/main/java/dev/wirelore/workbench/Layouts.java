package dev.wirelore.workbench;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Game;
import dev.wirelore.core.InputException;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.WireException;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.internal.source.Home;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The user's {@code .wire} files, with the editor's unsaved drafts laid over them. */
final class Layouts {
  final LayoutFiles files;
  private final ReadOptions options;
  private final Map<String, Draft> drafts = new TreeMap<>();
  private final IdentityHashMap<Codec, Codec> codecs = new IdentityHashMap<>();
  private List<WireSource> tried;
  private List<WireException> mistakes = List.of();
  private Definitions definitions;
  private volatile Definitions saved;
  private int revision;

  /** {@code base} is what the file held when the editing began. */
  record Draft(String base, String text) {}

  Layouts(List<Path> paths, ReadOptions options) {
    this.options = options;
    files = new LayoutFiles(paths);
    tried = files.sources();
    definitions = options.definitions();
    saved = definitions;
  }

  /** Rises whenever packets would decode differently. */
  synchronized int revision() {
    return revision;
  }

  /** The last that had no mistake. */
  synchronized Definitions definitions() {
    return definitions;
  }

  /** The same options under the present layouts. A declared game belongs to its definitions. */
  ReadOptions present(ReadOptions earlier) {
    ReadOptions now = earlier.copy().definitions(definitions());
    Game game = earlier.game();
    return game == null ? now : now.game(now.definitions().game(game.name()));
  }

  /** A packet as the present layouts read it. */
  synchronized Reading apply(Reading loaded) {
    return revision == 0
        ? loaded
        : reread(loaded, codecs.computeIfAbsent(loaded.codec(), old -> like(old, definitions)));
  }

  /** A packet as the saved files read it, whatever is being tried in the editor. */
  Reading asSaved(Reading loaded) {
    return reread(loaded, like(loaded.codec(), saved));
  }

  /** The packets of a protocol that has been renamed or removed stay as they were read. */
  private static Codec like(Codec old, Definitions now) {
    try {
      return now.protocol(old.protocol().name()).codec(old.patch(), old.charset());
    } catch (InputException gone) {
      return old;
    }
  }

  private Reading reread(Reading loaded, Codec codec) {
    if (codec.equals(loaded.codec())) {
      return loaded;
    }
    Reading read = codec.read(loaded.packet());
    var reading = new Reading(loaded.number(), read.packet(), codec, read.layout());
    return options.showSecrets() ? reading : reading.masked();
  }

  /** The saved files, the drafts, and a new one for each open game that has none. */
  synchronized List<String> names(List<String> games) {
    return Stream.of(
            tried.stream().map(WireSource::name),
            drafts.keySet().stream(),
            games.stream().map(this::fileFor))
        .flatMap(names -> names)
        .distinct()
        .sorted()
        .toList();
  }

  /** Where a game's new messages go: never into a file of another protocol, whatever it is called. */
  synchronized String fileFor(String game) {
    List<String> own =
        definitions.ownProtocols().contains(game) ? Home.filesOf(definitions, game) : List.of();
    if (!own.isEmpty()) {
      return own.stream()
          .filter(name -> name.endsWith(game + ".wire"))
          .findFirst()
          .orElse(own.get(0));
    }
    List<String> taken = definitions.ownProtocols().stream()
        .flatMap(other -> Home.filesOf(definitions, other).stream())
        .toList();
    String name = files.nameFor(game + ".wire");
    for (int i = 2; taken.contains(name); i++) {
      name = files.nameFor(game + "-" + i + ".wire");
    }
    return name;
  }

  /** A name for a new protocol and its file. It clashes with none, whether saved or only drafted. */
  synchronized String unusedName(String wanted) {
    String name = wanted;
    for (int i = 2; isTaken(name); i++) {
      name = wanted + "_" + i;
    }
    return name;
  }

  private boolean isTaken(String protocol) {
    String file = files.nameFor(protocol + ".wire");
    return drafts.containsKey(file) || files.exists(file) || declares(protocol);
  }

  synchronized boolean declares(String protocol) {
    return definitions.games().stream().anyMatch(game -> game.name().equals(protocol));
  }

  boolean canSave() {
    return !files.isEmpty();
  }

  synchronized Map<String, Draft> drafts() {
    return Map.copyOf(drafts);
  }

  /** A file as the editor has it. */
  synchronized String text(String name) {
    Draft draft = drafts.get(name);
    return draft == null ? files.read(name) : draft.text;
  }

  /** Keeps a draft even if it has mistakes, which it returns. One that changes nothing is dropped. */
  synchronized List<WireException> draft(String name, String base, String text) {
    if (text.equals(base)) {
      drafts.remove(name);
    } else {
      drafts.put(name, new Draft(base, LayoutFiles.plain(text)));
    }
    return refresh();
  }

  /** Puts the files and drafts to use if they are valid, and otherwise returns their mistakes. */
  synchronized List<WireException> refresh() {
    List<WireSource> sources = overlaid(drafts);
    if (!sources.equals(tried)) {
      tried = sources;
      try {
        definitions = Definitions.with(sources);
        mistakes = List.of();
        codecs.clear();
        revision++;
      } catch (WireException e) {
        mistakes = Definitions.check(sources);
      }
    }
    return mistakes;
  }

  /** A new file takes the place that it will have once saved, since the order can settle a tie. */
  private List<WireSource> overlaid(Map<String, Draft> edits) {
    var texts = new LinkedHashMap<String, String>();
    List<WireSource> stored = files.sources();
    stored.forEach(source -> texts.put(source.name(), source.text()));
    edits.forEach((name, draft) -> texts.put(name, draft.text));
    Stream<WireSource> all = texts.entrySet().stream()
        .filter(file -> !file.getValue().isBlank())
        .map(file -> new WireSource(file.getKey(), file.getValue()));
    return (texts.size() > stored.size() ? all.sorted(Comparator.comparing(WireSource::name)) : all)
        .toList();
  }

  /** The definitions that one more edit would give. It is not put to use. */
  synchronized Definitions supposing(String name, String text) {
    var edits = new TreeMap<>(drafts);
    edits.put(name, new Draft("", text));
    return Definitions.with(overlaid(edits));
  }

  /** {@code base} is what the editor last read from the file. */
  synchronized void save(String name, String base, String text) {
    Path file = files
        .path(name)
        .orElseThrow(() -> LayoutFiles.refusal(
            name,
            canSave()
                ? "it is not among the --defs files"
                : "the workbench was started without --defs FOLDER"));
    if (text.isBlank()) {
      throw LayoutFiles.refusal(name, "an empty file would stop every command that loads it");
    }
    Definitions stored;
    try {
      // Other commands will see this file without the other drafts.
      stored = Definitions.with(overlaid(Map.of(name, new Draft(base, LayoutFiles.plain(text)))));
    } catch (WireException e) {
      throw LayoutFiles.refusal(
          name,
          "every command that loads it would stop at " + e.file() + ":" + e.line() + ": "
              + e.summary());
    }
    files.write(file, base, LayoutFiles.plain(text));
    saved = stored;
    drafts.remove(name);
    refresh();
  }
}
