package dev.wirelore.cli;

import dev.wirelore.core.Definitions;
import dev.wirelore.core.Game;
import dev.wirelore.core.Games;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Packet;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.internal.catalogue.Catalogue;
import dev.wirelore.core.layout.Layout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The arguments that choose among layouts. */
final class LayoutArguments {
  @Option(
      names = "--game",
      paramLabel = "GAME",
      description = "ffxi, conquer or habbo. Needed only where the input does not show it.")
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

  List<WireSource> sources() {
    return defs.stream().flatMap(path -> WireSource.read(path).stream()).toList();
  }

  Definitions definitions() {
    return defs.isEmpty() ? Definitions.builtIn() : Definitions.with(sources());
  }

  ReadOptions options() {
    var options = new ReadOptions()
        .definitions(definitions())
        .game(game == null ? null : Games.named(game))
        .patch(patch)
        .sender(from == null ? null : Sender.named(from))
        .charset(charset);
    if (options.game() != null) {
      options.patch(options.game());
    } else if (patch != null && Games.all().stream().noneMatch(options::allows)) {
      throw new InputException("no game has a patch '" + patch + "'");
    }
    return options;
  }

  /** The messages that the game, patch and sender leave, in every protocol if no game is named. */
  List<Catalogue.Entry> catalogue(Predicate<Layout> wanted) {
    Definitions definitions = definitions();
    Stream<String> names = game != null
        ? Stream.of(game.toLowerCase(Locale.ROOT))
        : Stream.concat(Games.all().stream().map(Game::name), definitions.ownProtocols().stream())
            .distinct();
    Sender sender = from == null ? null : Sender.named(from);
    return names
        .map(definitions::protocol)
        .filter(protocol -> game != null || patch == null || protocol.hasPatch(patch))
        .flatMap(protocol -> Catalogue.of(
            protocol,
            patch == null ? protocol.patches() : List.of(protocol.patch(patch)),
            layout -> (sender == null || layout.sender() == sender) && wanted.test(layout))
            .stream())
        .toList();
  }

  /** An id in decimal or with 0x, or {@link Packet#NO_ID} if the text is none. */
  static int id(String text) {
    boolean hex = text.matches("0[xX]\\p{XDigit}{1,4}");
    return hex
        ? Integer.parseInt(text.substring(2), 16)
        : text.matches("\\d{1,5}") ? Integer.parseInt(text) : Packet.NO_ID;
  }
}
