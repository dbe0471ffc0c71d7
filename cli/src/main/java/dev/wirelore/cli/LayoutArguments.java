package dev.wirelore.cli;

import dev.wirelore.core.Definitions;
import dev.wirelore.core.Game;
import dev.wirelore.core.Games;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.internal.catalogue.Catalogue;
import dev.wirelore.core.internal.check.StrayProtocols;
import dev.wirelore.core.internal.declared.UnderState;
import dev.wirelore.core.internal.source.Clashes;
import dev.wirelore.core.layout.Layout;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The arguments that choose among layouts. */
final class LayoutArguments {
  @Option(
      names = "--game",
      paramLabel = "GAME",
      description =
          "ffxi, conquer, habbo, or a protocol from --defs. Needed only where the input does not show it.")
  @Nullable
  String game;

  @Option(
      names = "--patch",
      paramLabel = "V",
      description = "The game's version, such as 5517, v14, origins or flash.")
  @Nullable
  String patch;

  @Option(
      names = "--from",
      paramLabel = "SIDE",
      description = "client or server. Needed only where the input does not show it.")
  @Nullable
  String from;

  @Option(
      names = "--charset",
      paramLabel = "NAME",
      description = "Overrides the game's usual character set.")
  @Nullable
  String charset;

  @Option(
      names = "--defs",
      paramLabel = "PATH",
      description = "Your .wire file, or a folder of them. May be repeated.")
  List<Path> defs = new ArrayList<>();

  @Option(
      names = "--var",
      paramLabel = "NAME=VALUE",
      description = "The value with which a variable of your protocol starts. May be repeated.")
  List<String> variables = new ArrayList<>();

  private @Nullable Definitions loaded;
  private boolean warned;

  List<WireSource> sources() {
    return defs.stream().flatMap(path -> WireSource.read(path).stream()).toList();
  }

  /** It comes before the files are checked, since a misspelt protocol also lacks its game's types. */
  void warnOfStrays(Terminal terminal, boolean readsPackets) {
    if (!warned && !defs.isEmpty()) {
      StrayProtocols.warnings(sources(), readsPackets).forEach(terminal::note);
    }
    warned = true;
  }

  Definitions definitions(Terminal terminal) {
    warnOfStrays(terminal, false);
    if (loaded == null) {
      loaded = defs.isEmpty() ? Definitions.builtIn() : Definitions.with(sources());
      Clashes.warnings(loaded).forEach(terminal::note);
    }
    return loaded;
  }

  /** The protocol that {@code --game} names, which needs no frames. */
  static String protocolName(Definitions definitions, String typed) {
    return definitions.ownProtocols().contains(typed)
        ? typed
        : definitions.game(typed).name();
  }

  ReadOptions options(Terminal terminal) {
    warnOfStrays(terminal, true);
    Definitions definitions = definitions(terminal);
    var options = new ReadOptions()
        .definitions(definitions)
        .game(game == null ? null : definitions.game(game))
        .patch(patch)
        .sender(from == null ? null : Sender.named(from))
        .charset(charset);
    if (options.game() != null) {
      options.patch(options.game());
    } else if (patch != null && definitions.games().stream().noneMatch(options::allows)) {
      throw new InputException("no game has a patch '" + patch + "'");
    }
    if (!variables.isEmpty()) {
      startVariables(options);
    }
    return options;
  }

  private void startVariables(ReadOptions options) {
    var values = new LinkedHashMap<String, Object>();
    for (String given : variables) {
      String[] parts = given.split("=", 2);
      if (parts.length < 2) {
        throw new InputException(
            "--var takes NAME=VALUE, such as playing=true, not '" + given + "'");
      }
      values.put(parts[0], value(parts[1]));
    }
    List<Game> stateful = options.definitions().games().stream()
        .filter(each -> options.allows(each)
            && !UnderState.variables(each, options.patch(each)).isEmpty())
        .toList();
    List<Game> owners = stateful.size() == 1
        ? stateful
        : stateful.stream()
            .filter(each ->
                UnderState.variables(each, options.patch(each)).containsAll(values.keySet()))
            .toList();
    if (owners.size() != 1) {
      throw new InputException(
          stateful.isEmpty()
              ? "--var needs a protocol from --defs that declares variables"
              : "--var does not show its protocol; name it with --game");
    }
    Game owner = owners.get(0);
    options.game(owner).state(UnderState.numbers(owner, options.patch(owner), values));
  }

  /** What is no number or boolean may be the name of an enum's value. */
  private static Object value(String typed) {
    if (typed.matches("0[xX]\\p{XDigit}+")) {
      return new BigInteger(typed.substring(2), 16);
    }
    if (typed.matches("-?\\d+")) {
      return new BigInteger(typed);
    }
    return typed.matches("true|false") ? Boolean.valueOf(typed) : typed;
  }

  /** The named game's protocol, or else every one that has the patch. */
  Stream<Protocol> protocols(Terminal terminal) {
    Definitions definitions = definitions(terminal);
    Stream<String> names = game != null
        ? Stream.of(protocolName(definitions, game))
        : Stream.concat(Games.all().stream().map(Game::name), definitions.ownProtocols().stream())
            .distinct();
    return names
        .map(definitions::protocol)
        .filter(protocol -> game != null || patch == null || protocol.hasPatch(patch));
  }

  /** The named patch, or else all. */
  List<Patch> patches(Protocol protocol) {
    return patch == null ? protocol.patches() : List.of(protocol.patch(patch));
  }

  /** The messages that the game, patch and sender leave, in every protocol if no game is named. */
  List<Catalogue.Entry> catalogue(Terminal terminal, Predicate<Layout> wanted) {
    Sender sender = from == null ? null : Sender.named(from);
    return protocols(terminal)
        .flatMap(protocol -> Catalogue.of(
            protocol,
            patches(protocol),
            layout -> (sender == null || layout.sender() == sender) && wanted.test(layout))
            .stream())
        .toList();
  }

  /** An id in decimal or with 0x, or {@link Packet#NO_ID} if the text is none. */
  static int id(String text) {
    return value(text) instanceof BigInteger number
            && number.signum() >= 0
            && number.bitLength() < Integer.SIZE
        ? number.intValue()
        : Packet.NO_ID;
  }
}
