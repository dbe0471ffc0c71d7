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
    description = "Generates Java, C#, a Wireshark dissector or reference pages from the layouts.",
    footer = {
      "%nExample:",
      "  wirelore gen java --game conquer --patch 5517 --package my.server --out generated"
    })
final class GenCommand implements Action {
  enum Target {
    JAVA,
    CSHARP,
    JSON,
    WIRESHARK,
    DOCS
  }

  @Parameters(
      index = "0",
      paramLabel = "TARGET",
      description = "java, csharp, json, wireshark or docs.")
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
      names = {"--package", "--namespace"},
      paramLabel = "NAME",
      description =
          "For Java and C#: the package or namespace. By default it is named for the game and patch.")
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
        String own = packageName != null && protocols.size() == 1 ? packageName : nameFor(codec);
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

  private String nameFor(Codec codec) {
    boolean csharp = target == Target.CSHARP;
    String name = packageName != null ? packageName : csharp ? "Generated" : "generated";
    for (String part : List.of(codec.protocol().name(), codec.patch().name())) {
      name = csharp ? Generators.namespaceFor(name, part) : Generators.packageFor(name, part);
    }
    return name;
  }

  private Path generate(Codec codec, String ownPackage) throws IOException {
    return switch (target) {
      case CSHARP -> Generators.csharp(codec, ownPackage, out);
      case JSON -> Generators.json(codec, out);
      case WIRESHARK -> Generators.wireshark(codec, ports, out);
      default -> Generators.java(codec, ownPackage, out);
    };
  }
}
