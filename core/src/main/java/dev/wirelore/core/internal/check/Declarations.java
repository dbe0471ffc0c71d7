package dev.wirelore.core.internal.check;

import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.internal.gloss.Table;
import dev.wirelore.core.internal.syntax.Parser;
import dev.wirelore.core.internal.syntax.Places;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.internal.syntax.Token;
import dev.wirelore.core.internal.text.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All declarations of one protocol, in two layers: the built-in files, and the user's above them. */
public final class Declarations {
  /** A declaration and whether it is the user's. */
  public record Layered<T>(T declaration, boolean own) {}

  private final Settings settings;
  private final Map<String, List<Layered<Syntax.TypeDeclaration>>> types = new LinkedHashMap<>();
  private final Map<Integer, List<Layered<Syntax.Message>>> messages = new TreeMap<>();

  private final Map<String, List<Integer>> idsByPlainName = new HashMap<>();
  private final Map<Integer, Boolean> secrets = new ConcurrentHashMap<>();
  private final Map<WireSource, Places> places = new ConcurrentHashMap<>();
  private final Map<Token, String> words = new ConcurrentHashMap<>();
  private final List<Layered<Syntax.Frame>> frames = new ArrayList<>();
  private final List<Syntax.Variable> variables = new ArrayList<>();
  private final Map<String, Table> tables = new TreeMap<>();
  private final List<Syntax.WireFile> builtIn;
  private final List<Syntax.WireFile> own;

  public Declarations(List<Syntax.WireFile> builtIn, List<Syntax.WireFile> own) {
    this.builtIn = builtIn;
    this.own = own;
    settings = new Settings(Stream.concat(builtIn.stream(), own.stream())
        .flatMap(file -> file.settings().stream())
        .toList());
    for (Syntax.WireFile file : builtIn) {
      add(file, false);
    }
    for (Syntax.WireFile file : own) {
      add(file, true);
    }
    var rows = new HashMap<String, List<Syntax.Table>>();
    for (Syntax.WireFile file : Stream.concat(builtIn.stream(), own.stream()).toList()) {
      for (Syntax.Table table : file.tables()) {
        rows.computeIfAbsent(table.name().text(), name -> new ArrayList<>()).add(table);
      }
    }
    rows.forEach((name, declared) -> tables.put(name, new Table(declared)));
  }

  private void add(Syntax.WireFile file, boolean own) {
    for (Syntax.TypeDeclaration type : file.types()) {
      types
          .computeIfAbsent(type.name().text(), name -> new ArrayList<>())
          .add(new Layered<>(type, own));
    }
    for (Syntax.Message message : file.messages()) {
      messages
          .computeIfAbsent(message.id(), id -> new ArrayList<>())
          .add(new Layered<>(message, own));
    }
    file.frames().forEach(frame -> frames.add(new Layered<>(frame, own)));
    variables.addAll(file.variables());
  }

  /** The protocol as an earlier release had it, or null. The user's former files hide the built-in ones. */
  public @Nullable Declarations former() {
    return Stream.of(own, builtIn)
        .map(files -> files.stream()
            .filter(Syntax.WireFile::former)
            .map(Parser::parseFormer)
            .toList())
        .filter(files -> !files.isEmpty())
        .findFirst()
        .map(files -> new Declarations(files, List.of()))
        .orElse(null);
  }

  /** Whether any of the files is the user's. */
  public boolean hasOwn() {
    return !own.isEmpty();
  }

  public List<Syntax.WireFile> ownFiles() {
    return own;
  }

  /** Whether the user's files lie on top of built-in ones. */
  public boolean hasBothLayers() {
    return !own.isEmpty() && !builtIn.isEmpty();
  }

  /** The tables of names, by their own. */
  public Map<String, Table> tables() {
    return tables;
  }

  public Settings settings() {
    return settings;
  }

  public Set<Integer> ids() {
    return messages.keySet();
  }

  /** The examples of one layer. The built-in files were only skimmed, so they are read again. */
  public List<Syntax.Example> examples(boolean ofUser) {
    return (ofUser
            ? own.stream()
            : builtIn.stream().map(file -> Parser.parse(file.protocol().source())))
        .flatMap(file -> file.examples().stream())
        .toList();
  }

  public List<Layered<Syntax.Frame>> frames() {
    return frames;
  }

  /** Whether any frame is only for some versions, or has fields that are. */
  public boolean framesVary() {
    return frames.stream()
        .map(Layered::declaration)
        .anyMatch(frame -> !frame.scope().versions().isEmpty() || vary(frame.items()));
  }

  private static boolean vary(List<Syntax.Item> items) {
    return items.stream()
        .anyMatch(item -> item instanceof Syntax.Versioned versioned
                && (!versioned.versions().isEmpty() || vary(versioned.items()))
            || item instanceof Syntax.Block block && vary(block.items())
            || item instanceof Syntax.If branch
                && (vary(branch.then()) || vary(branch.otherwise())));
  }

  List<Syntax.Variable> variables() {
    return variables;
  }

  Set<String> typeNames() {
    return types.keySet();
  }

  public List<Layered<Syntax.TypeDeclaration>> types(String name) {
    return types.getOrDefault(name, List.of());
  }

  public List<Layered<Syntax.Message>> messages(int id) {
    return messages.getOrDefault(id, List.of());
  }

  /** The user's hide the built-in ones, and those with a body hide bare names. */
  public List<Layered<Syntax.Message>> inForce(int id, Patch patch, Sender sender) {
    var winners = new ArrayList<Layered<Syntax.Message>>();
    int best = 0;
    for (var candidate : messages(id)) {
      int standing = (candidate.own() ? 2 : 0) + (candidate.declaration().items() == null ? 0 : 1);
      if (standing >= best && applies(candidate.declaration().scope(), patch, sender)) {
        if (standing > best) {
          winners.clear();
        }
        best = standing;
        winners.add(candidate);
      }
    }
    return winners;
  }

  /** Two files may each bring the same type, as those from {@code show} do. */
  public boolean areCopies(Syntax.TypeDeclaration one, Syntax.TypeDeclaration other) {
    return !one.name().source().name().equals(other.name().source().name())
        && words(one.name()).equals(words(other.name()));
  }

  private String words(Token name) {
    return words.computeIfAbsent(
        name,
        key -> places(name.source()).declaration(name).tokens().stream()
            .map(Token::text)
            .collect(Collectors.joining("\n")));
  }

  /** Where the parts of one of its files are written. */
  public Places places(WireSource source) {
    return places.computeIfAbsent(source, Places::new);
  }

  /** Whether some version and sender lies in both scopes. */
  public boolean overlap(Syntax.Scope one, Syntax.Scope other) {
    return (one.sender() == null || other.sender() != one.sender().other())
        && settings.overlap(one.versions(), other.versions());
  }

  /** The messages of this name, by id. */
  List<Layered<Syntax.Message>> named(String name) {
    return messages.values().stream()
        .flatMap(List::stream)
        .filter(message -> message.declaration().name().is(name))
        .toList();
  }

  /** Whether any patch or sender has a secret in a message of this id. */
  public boolean hasSecret(int id) {
    return messages.containsKey(id)
        && secrets.computeIfAbsent(id, key -> SecretSearch.finds(this, id));
  }

  public List<Integer> idsWithVariants() {
    return ids().stream()
        .filter(id ->
            messages(id).stream().anyMatch(message -> message.declaration().variant() != null))
        .toList();
  }

  /** The ids that some message of this name or alias has, in any patch. */
  public synchronized List<Integer> idsAnsweringTo(String name) {
    if (idsByPlainName.isEmpty()) {
      messages.forEach((id, declared) -> declared.stream()
          .map(Layered::declaration)
          .flatMap(message ->
              Stream.concat(Stream.of(message.name().text()), message.aliases().stream()))
          .map(Spelling::plain)
          .distinct()
          .forEach(plain ->
              idsByPlainName.computeIfAbsent(plain, fresh -> new ArrayList<>()).add(id)));
    }
    return idsByPlainName.getOrDefault(Spelling.plain(name), List.of());
  }

  public boolean applies(Syntax.Scope scope, Patch patch, Sender sender) {
    return settings.covers(scope.versions(), patch) && scope.sender() != sender.other();
  }
}
