package dev.wirelore.core;

import dev.wirelore.core.internal.check.Declarations;
import dev.wirelore.core.internal.declared.DeclaredGame;
import dev.wirelore.core.internal.syntax.Parser;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.internal.syntax.Token;
import dev.wirelore.core.internal.text.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The built-in layouts, and any of the user's on top. A game's files are read on first use. */
public final class Definitions {
  private static final Definitions BUILT_IN = new Definitions(List.of());
  private static final Map<String, List<Syntax.WireFile>> PARSED = new ConcurrentHashMap<>();
  private final Map<String, List<Syntax.WireFile>> own = new LinkedHashMap<>();
  private final Map<String, Protocol> protocols = new ConcurrentHashMap<>();

  private final Map<String, Optional<Game>> declared = new ConcurrentHashMap<>();

  private Definitions(List<Syntax.WireFile> files) {
    for (Syntax.WireFile file : files) {
      own.computeIfAbsent(file.protocol().text(), name -> new ArrayList<>()).add(file);
    }
  }

  public static Definitions builtIn() {
    return BUILT_IN;
  }

  /**
   * The built-in layouts with the user's files on top.
   *
   * @throws WireException for the first mistake in them
   */
  public static Definitions with(List<WireSource> sources) {
    var definitions = new Definitions(sources.stream().map(Parser::parse).toList());
    for (String name : definitions.own.keySet()) {
      List<WireException> mistakes = definitions.protocol(name).check(true);
      if (!mistakes.isEmpty()) {
        throw mistakes.get(0);
      }
    }
    return definitions;
  }

  /** The mistakes in the user's files, examples included: at most one for each declaration. */
  public static List<WireException> check(List<WireSource> sources) {
    var mistakes = new ArrayList<WireException>();
    var files = new ArrayList<Syntax.WireFile>();
    for (WireSource source : sources) {
      try {
        files.add(Parser.parse(source));
      } catch (WireException e) {
        mistakes.add(e);
      }
    }
    // A file that does not parse would make every use of its types look wrong.
    var definitions = new Definitions(mistakes.isEmpty() ? files : List.of());
    for (String name : definitions.own.keySet()) {
      try {
        mistakes.addAll(definitions.protocol(name).check(true));
      } catch (WireException e) {
        mistakes.add(e);
      }
    }
    return mistakes;
  }

  /** The protocols that the user's files add to or define. */
  public List<String> ownProtocols() {
    return List.copyOf(own.keySet());
  }

  /** The built-in games, then the user's protocols that declare frames. */
  public List<Game> games() {
    return Stream.concat(
            Games.all().stream(), own.keySet().stream().flatMap(name -> declared(name).stream()))
        .toList();
  }

  /**
   * The game of that name: a built-in one, or a protocol of the user's that declares frames.
   *
   * @throws InputException if there is none, with a suggestion
   */
  public Game game(String name) {
    Optional<Game> found = (own.containsKey(name) ? declared(name) : Optional.<Game>empty())
        .or(() ->
            games().stream().filter(game -> game.name().equalsIgnoreCase(name)).findFirst());
    return found.orElseThrow(() -> own.containsKey(name)
        ? new InputException(
            "protocol " + name
                + " declares no frame, so its packets cannot be cut or built; add one, such as frame { length: u16, id: u8, body: bytes(length) }")
        : unknown(name));
  }

  private InputException unknown(String name) {
    return new InputException("unknown game '" + name + "'; "
        + Spelling.advice(name, games().stream().map(Game::name).toList()));
  }

  private Optional<Game> declared(String name) {
    return declared.computeIfAbsent(
        name,
        key -> Games.all().stream().anyMatch(game -> game.name().equals(name))
            ? Optional.empty()
            : Optional.ofNullable(DeclaredGame.of(protocol(name))));
  }

  public Protocol protocol(String name) {
    return protocols.computeIfAbsent(name, this::load);
  }

  /** A game with Java of its own cuts by its built-in frames, and would ignore the user's. */
  private static void refuseOwnFrames(Game game, List<Syntax.WireFile> files) {
    for (Syntax.WireFile file : files) {
      Token first = !file.frames().isEmpty()
          ? file.frames().get(0).keyword()
          : file.variables().isEmpty() ? null : file.variables().get(0).name();
      if (first != null
          && game.definitions().stream()
              .noneMatch(source -> source.text().equals(first.source().text()))) {
        throw first.error(
            game.name() + " is built in, so its frames and variables cannot be changed",
            "give your protocol a name of its own");
      }
    }
  }

  private Protocol load(String name) {
    Optional<Game> game = own.containsKey(name) ? Games.find(name) : Optional.of(Games.named(name));
    List<Syntax.WireFile> builtIn = PARSED.computeIfAbsent(
        name,
        key -> game.map(Game::definitions).orElse(List.of()).stream()
            .map(Parser::skim)
            .toList());
    game.ifPresent(known -> refuseOwnFrames(known, own.getOrDefault(name, List.of())));
    return new Protocol(name, new Declarations(builtIn, own.getOrDefault(name, List.of())));
  }
}
