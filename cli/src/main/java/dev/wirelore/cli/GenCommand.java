package dev.wirelore.cli;

import dev.wirelore.codegen.Generators;
import dev.wirelore.codegen.wireshark.Dissector;
import dev.wirelore.core.Codec;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Game;
import dev.wirelore.core.Games;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Protocol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "gen",
    description = "Generates Java, a Wireshark dissector or reference pages from the layouts.",
    footer = {
      "%nExample:",
      "  wirelore gen java --game conquer --patch 5517 --package my.server --out generated"
    })
final class GenCommand implements Action {
  enum Target {
    JAVA,
    JSON,
    WIRESHARK,
    DOCS
  }

  @Parameters(index = "0", paramLabel = "TARGET", description = "java, json, wireshark or docs.")
  Target target = Target.JAVA;

  @Parameters(
      index = "1..*",
      paramLabel = "FILE",
      description = "Your .wire files, as with --defs.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder to write into.")
  Path out = Path.of("");

  @Option(
      names = "--package",
      paramLabel = "NAME",
      description = "For Java: the package. By default it is named for the game and patch.")
  @Nullable
  String packageName;

  @Option(
      names = "--port",
      paramLabel = "N",
      split = ",",
      description = "For Wireshark: the server's ports, in place of the usual ones.")
  Set<Integer> ports = new TreeSet<>();

  @Mixin
  LayoutArguments layouts = new LayoutArguments();

  @Override
  public void run(Terminal terminal) {
    layouts.defs.addAll(files);
    Definitions definitions = layouts.definitions(terminal);
    List<String> names = layouts.game != null
        ? List.of(LayoutArguments.protocolName(definitions, layouts.game))
        : !definitions.ownProtocols().isEmpty()
            ? definitions.ownProtocols()
            : Games.all().stream().filter(Game::recognisable).map(Game::name).toList();
    List<Protocol> protocols = names.stream()
        .map(definitions::protocol)
        .filter(protocol ->
            names.size() == 1 || layouts.patch == null || protocol.hasPatch(layouts.patch))
        .toList();
    try {
      Files.createDirectories(out);
      if (target == Target.DOCS) {
        terminal.println(Generators.docs(protocols, layouts.patch, out).toString());
        return;
      }
      for (Protocol protocol : protocols) {
        Codec codec = protocol.codec(
            layouts.patch == null ? protocol.defaultPatch() : protocol.patch(layouts.patch),
            layouts.charset);
        String base = packageName == null ? "generated" : packageName;
        String own = packageName != null && protocols.size() == 1
            ? packageName
            : Generators.packageFor(
                Generators.packageFor(base, protocol.name()), codec.patch().name());
        terminal.println(generate(codec, own).toString());
        String advice = target == Target.WIRESHARK ? Dissector.advice(codec, ports) : null;
        if (advice != null) {
          terminal.note(advice);
        }
      }
    } catch (IOException e) {
      throw new InputException("cannot write " + e.getMessage());
    }
  }

  private Path generate(Codec codec, String ownPackage) throws IOException {
    return switch (target) {
      case JSON -> Generators.json(codec, out);
      case WIRESHARK -> Generators.wireshark(codec, ports, out);
      default -> Generators.java(codec, ownPackage, out);
    };
  }
}
