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
import java.util.function.ToIntFunction;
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

  /** Each example in every patch that it covers. */
  static List<Suite> inEveryPatch(Game game) {
    Protocol protocol = Definitions.builtIn().protocol(game.name());
    List<Syntax.Example> examples = game.definitions().stream()
        .flatMap(source -> Parser.parse(source).examples().stream())
        .toList();
    return protocol.patches().stream()
        .map(protocol::codec)
        .map(codec -> new Suite(
            codec,
            true,
            examples.stream()
                .flatMap(example -> in(game, codec, example).stream())
                .toList()))
        .toList();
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
