package dev.wirelore.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Game;
import dev.wirelore.core.Games;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Sender;
import dev.wirelore.core.Tree;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.internal.plan.Step;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.RandomValues;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Seeded properties of every built-in layout in every patch. */
class LayoutPropertiesTest {
  private static void forEveryLayout(String game, BiConsumer<Codec, Layout> check) {
    Protocol protocol = Definitions.builtIn().protocol(game);
    for (Patch patch : protocol.patches()) {
      for (Sender sender : Sender.values()) {
        protocol.codec(patch).layouts(sender).stream()
            .filter(Layout::known)
            .forEach(layout -> check.accept(protocol.codec(patch), layout));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"ffxi, 40", "conquer, 4", "habbo, 4"})
  void randomValuesEncodeAndDecodeToThemselves(String game, int rounds) {
    var random = new Random(1);
    forEveryLayout(game, (codec, layout) -> {
      for (int round = 0; round < rounds; round++) {
        Map<String, Object> values = RandomValues.of(layout, random);
        byte[] body = codec.encode(layout, values, null);
        Tree tree = Tree.decode(layout, body, 0, body.length, 0);
        assertThat(tree.outcome())
            .as("%s in %s", layout.title(), codec.patch())
            .isEqualTo(new Outcome(body.length, null, false));
        assertThat(withoutBlockSizes(layout, tree.root().fields()))
            .as("%s in %s", layout.title(), codec.patch())
            .isEqualTo(withoutBlockSizes(layout, values));
      }
    });
  }

  /** The encoder works these out, whatever was given. */
  private static Map<String, Object> withoutBlockSizes(Layout layout, Map<String, Object> values) {
    var kept = new HashMap<>(values);
    for (Step step : StructPlan.of(layout.body()).allSteps().toList()) {
      if (step instanceof Step.Sized sized) {
        kept.remove(sized.source());
      }
    }
    return kept;
  }

  @ParameterizedTest
  @CsvSource({"ffxi, 120", "conquer, 12", "habbo, 12"})
  void anyBytesAreEitherRefusedOrComeBackExactly(String game, int rounds) {
    var random = new Random(2);
    forEveryLayout(game, (codec, layout) -> {
      for (int round = 0; round < rounds; round++) {
        byte[] valid = codec.encode(layout, RandomValues.of(layout, random), null);
        byte[] body =
            Arrays.copyOf(valid, round % 2 == 0 ? valid.length : random.nextInt(valid.length + 8));
        for (int i = 0; i < body.length; i++) {
          body[i] = round % 3 == 0 || random.nextInt(12) == 0 ? (byte) random.nextInt() : body[i];
        }
        Tree tree = Tree.decode(layout, body, 0, body.length, 0);
        if (tree.outcome().error() == null) {
          assertThat(codec.encode(layout, tree.root().fields(), tree))
              .as("%s in %s", layout.title(), codec.patch())
              .isEqualTo(Arrays.copyOf(body, tree.outcome().restStart()));
        }
      }
    });
  }

  @Test
  void everyWireFileOfAGameIsLoaded() throws IOException {
    for (Game game : Games.all()) {
      try (Stream<Path> files =
          Files.walk(Outside.ROOT.resolve("games/" + game.name() + "/src/main"))) {
        assertThat(game.definitions().stream().map(WireSource::name))
            .containsExactlyInAnyOrderElementsOf(files
                .filter(WireSource::isWireFile)
                .map(file -> file.getFileName().toString())
                .toList());
      }
    }
  }

  @Test
  void conquerHasLayoutsForAtLeast130Messages() {
    var names = new HashSet<String>();
    forEveryLayout(
        "conquer",
        (codec, layout) -> names.add(
            layout.body().fields().stream().allMatch(Field::unknown) ? "" : layout.name()));
    assertThat(names).hasSizeGreaterThan(130);
  }
}
