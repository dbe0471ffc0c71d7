package dev.wirelore.core.internal.check;

import dev.wirelore.core.Game;
import dev.wirelore.core.Games;
import dev.wirelore.core.WireException;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.internal.syntax.Parser;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.internal.text.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the user's files that would have no effect, as when their protocol's name is misspelt. */
public final class StrayProtocols {
  private StrayProtocols() {}

  /** A protocol without frames is of use to a generator, so it is stray only where packets are read. */
  public static List<String> warnings(List<WireSource> sources, boolean readsPackets) {
    Map<String, List<Syntax.WireFile>> protocols = new LinkedHashMap<>();
    for (WireSource source : sources) {
      try {
        Syntax.WireFile file = Parser.parse(source);
        protocols
            .computeIfAbsent(file.protocol().text(), name -> new ArrayList<>())
            .add(file);
      } catch (WireException reportedOnLoading) {
        return List.of();
      }
    }
    List<String> builtIn = Games.all().stream().map(Game::name).toList();
    protocols.keySet().removeAll(builtIn);
    List<String> games = Stream.concat(
            builtIn.stream(),
            protocols.entrySet().stream()
                .filter(each -> hasFrames(each.getValue()))
                .map(Map.Entry::getKey))
        .toList();
    var warnings = new ArrayList<String>();
    protocols.forEach((name, files) -> {
      List<String> others = games.stream().filter(game -> !game.equals(name)).toList();
      String near = Spelling.nearest(name, others);
      boolean hasBlock = files.stream()
          .anyMatch(file -> !file.settings().isEmpty() || !file.variables().isEmpty());
      String start =
          files.get(0).protocol().source().name() + ": warning: protocol '" + name + "' ";
      if (hasFrames(files)) {
        if (near != null && !hasBlock) {
          warnings.add(start + "is taken as a new game; did you mean " + near + "?");
        }
      } else if (readsPackets || near != null && !hasBlock) {
        warnings.add(start + "is no game and declares no frame, so no packet is read by it; "
            + (near == null ? "add a frame, or " : "") + Spelling.advice(name, others));
      }
    });
    return warnings;
  }

  private static boolean hasFrames(List<Syntax.WireFile> files) {
    return files.stream().anyMatch(file -> !file.frames().isEmpty());
  }
}
