package dev.wirelore.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Games;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.syntax.Parser;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.testing.Outside;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the built-in files must cover and say. */
class CatalogueTest {

  @Test
  void everyCataloguedIdHasItsName() {
    Definitions definitions = Definitions.builtIn();
    Codec ffxi = definitions.protocol("ffxi").codec(definitions.protocol("ffxi").defaultPatch());
    for (String[] row : Outside.table("games/ffxi/catalogue.tsv")) {
      assertThat(ffxi.layouts(Sender.named(row[0]), Integer.decode(row[1])))
          .as(row[1])
          .isNotEmpty()
          .allMatch(layout ->
              Stream.of(row[2], row[3]).allMatch(name -> name.isEmpty() || layout.answersTo(name))
                  && layout.known() == !row[7].equals("none"));
    }
    Protocol conquer = definitions.protocol("conquer");
    for (String[] row : Outside.table("games/conquer/catalogue.tsv")) {
      assertThat(conquer.patches())
          .as(row[1])
          .allMatch(patch -> conquer
              .codec(patch)
              .layouts(
                  row[2].equals("c2s") ? Sender.CLIENT : Sender.SERVER, Integer.parseInt(row[0]))
              .stream()
              .anyMatch(layout -> layout.answersTo(row[1])));
    }
    Protocol habbo = definitions.protocol("habbo");
    for (String[] row : Outside.table("games/habbo/catalogue.tsv")) {
      Patch patch = habbo.patch(row[0].replaceAll("^(shockwave|kepler|havana)-|-\\d.*", ""));
      assertThat(habbo.codec(patch).layouts(Sender.named(row[1]), Integer.parseInt(row[2])))
          .as(String.join(" ", row))
          .isNotEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"conquer", "habbo", "ffxi"})
  void everyLayoutSaysWhenItIsSentAndWhoConfirmsIt(String game) {
    List<Syntax.WireFile> files =
        Games.named(game).definitions().stream().map(Parser::parse).toList();
    Set<String> exemplified = files.stream()
        .flatMap(file -> file.examples().stream())
        .map(example -> example.message().text())
        .collect(Collectors.toSet());
    assertThat(files.stream()
            .flatMap(file -> file.messages().stream())
            .filter(message -> message.items() != null))
        .isNotEmpty()
        .allSatisfy(message -> {
          String name = message.name().text();
          assertThat(message.doc()).as(name).isNotEmpty();
          if (!game.equals("ffxi")) {
            assertThat(message.provenance().confirmed()).as(name).isNotNull();
            assertThat(message.provenance().confirmed().isEmpty()
                    || message.items().isEmpty()
                    || exemplified.contains(name))
                .as(name)
                .isTrue();
          }
        });
  }
}
