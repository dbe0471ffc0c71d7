package dev.wirelore.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Game;
import dev.wirelore.core.Games;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.internal.engine.Values;
import dev.wirelore.core.internal.syntax.Parser;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.internal.syntax.Token;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.spi.Framing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code example} blocks of a built-in game. */
final class Examples {
  private Examples() {}

  /** Each example runs in every patch with shipped classes that it covers, or else in one other. */
  static List<Suite> of(String name) {
    Game game = Games.named(name);
    Protocol protocol = Definitions.builtIn().protocol(name);
    List<Codec> codecs = protocol.patches().stream().map(protocol::codec).toList();
    var samples = new LinkedHashMap<Codec, List<Sample>>();
    codecs.stream()
        .filter(codec -> GeneratedJava.shipped(codec) != null)
        .forEach(codec -> samples.put(codec, new ArrayList<>()));
    for (WireSource source : game.definitions()) {
      for (Syntax.Example example : Parser.parse(source).examples()) {
        int runs = 0;
        for (Codec codec :
            Stream.concat(samples.keySet().stream(), codecs.stream()).distinct().toList()) {
          List<Sample> found = runs > 0 && GeneratedJava.shipped(codec) == null
              ? List.of()
              : in(game, codec, example);
          if (!found.isEmpty()) {
            samples.computeIfAbsent(codec, fresh -> new ArrayList<>()).addAll(found);
            runs++;
          }
        }
        assertThat(runs)
            .as("the patches of %s in %s", example.message().text(), source.name())
            .isPositive();
      }
    }
    return samples.entrySet().stream()
        .map(each -> new Suite(each.getKey(), true, each.getValue()))
        .toList();
  }

  /** In every patch, each layout reads the examples of its name that cover the patch, or else one that need not fit. */
  static List<Suite> inEveryPatch(Game game) {
    Protocol protocol = Definitions.builtIn().protocol(game.name());
    Map<String, List<Syntax.Example>> byName = game.definitions().stream()
        .flatMap(source -> Parser.parse(source).examples().stream())
        .collect(Collectors.groupingBy(example -> example.message().text()));
    return protocol.patches().stream()
        .map(protocol::codec)
        .map(codec -> {
          Framing framing = game.framing(codec.patch());
          var samples = new ArrayList<Sample>();
          for (Sender sender : Sender.values()) {
            for (Layout layout : codec.layouts(sender)) {
              List<Syntax.Example> named = byName.getOrDefault(layout.name(), List.of());
              List<Syntax.Example> covering =
                  named.stream().filter(example -> covers(example, codec)).toList();
              (covering.isEmpty() ? named.stream().limit(1) : covering.stream())
                  .filter(example -> layout.known() && layout.id() != Packet.NO_ID)
                  .forEach(example ->
                      read(framing, codec, layout, sender, example.body()).ifPresent(samples::add));
            }
          }
          return new Suite(codec, true, samples);
        })
        .toList();
  }

  private static Optional<Sample> read(
      Framing framing, Codec codec, Layout layout, Sender sender, byte[] body) {
    Packet packet;
    try {
      packet = framing.complete(framing.frame(layout.id(), sender, Map.of(), body), codec.patch());
    } catch (PacketException bodyOfAnotherEra) {
      return Optional.empty();
    }
    Reading reading = codec.read(packet);
    return Optional.of(new Sample(
        layout.title() + " in " + codec.patch(),
        layout,
        body,
        null,
        reading,
        before(reading.layout(), framing)));
  }

  /** An example that names no versions need not hold in all, and namesakes differ, so it goes where it fits. */
  private static List<Sample> in(Game game, Codec codec, Syntax.Example example) {
    var samples = new ArrayList<Sample>();
    Framing framing = game.framing(codec.patch());
    byte[] body = example.body();
    var meant = new Sample.Meant(
        example.values(), root -> Values.agree(example.values(), root, true), null);
    for (Sender sender : Sender.values()) {
      for (Layout layout : codec.named(sender, example.message().text())) {
        if (layout.known()
            && (example.scope().sender() == null || example.scope().sender() == sender)
            && (example.variant() == null || example.variant().equals(layout.variant()))
            && covers(example, codec)
            && fits(codec, layout, example)) {
          Reading reading = layout.id() == Packet.NO_ID
              ? null
              : codec.read(framing.complete(
                  framing.frame(layout.id(), sender, Map.of(), body), codec.patch()));
          samples.add(new Sample(
              "example " + layout.title() + " in " + codec.patch(),
              layout,
              body,
              meant,
              reading,
              before(layout, framing)));
        }
      }
    }
    return samples;
  }

  private static boolean fits(Codec codec, Layout layout, Syntax.Example example) {
    try {
      return Arrays.equals(codec.encode(layout, example.values(), null), example.body());
    } catch (PacketException otherFields) {
      return false;
    }
  }

  private static boolean covers(Syntax.Example example, Codec codec) {
    int rank = codec.patch().rank();
    ToIntFunction<Token> rankOf =
        end -> end == null ? rank : codec.protocol().patch(end.text()).rank();
    List<Syntax.Range> ranges = example.scope().versions();
    return ranges.isEmpty()
        || ranges.stream()
            .anyMatch(range -> rankOf.applyAsInt(range.first()) <= rank
                && rank <= rankOf.applyAsInt(range.last()));
  }

  /** Conquer's account server gets its MsgConnect after a login, which is what shows that no footer follows. */
  private static List<Packet> before(Layout layout, Framing framing) {
    return layout.title().equals("MsgConnect (account)")
        ? List.of(framing.frame(1051, Sender.CLIENT, Map.of(), new byte[48]))
        : List.of();
  }
}
