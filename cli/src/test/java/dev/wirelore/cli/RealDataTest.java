package dev.wirelore.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.core.Codec;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Sender;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.PacketFile;
import dev.wirelore.testing.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

/** The recorded packets of all three games. */
class RealDataTest {
  private static String side(JsonNode record) {
    return record.get("from").isNull()
        ? "unknown"
        : record.get("from").asText().equals("client") ? "c2s" : "s2c";
  }

  @Test
  void ffxiLogsHoldTheExpectedPackets() {
    Outside.table("games/ffxi/data/expected.tsv").stream()
        .collect(Collectors.groupingBy(row -> row[0]))
        .forEach((file, rows) -> {
          Run run = Run.decode(Outside.shared("games/ffxi/data/" + file));
          var found = run.records().stream()
              .collect(Collectors.groupingBy(
                  record -> side(record) + " 0x%03X".formatted(record.get("id").asInt())))
              .entrySet()
              .stream()
              .map(kind -> kind.getKey() + " " + kind.getValue().size() + " "
                  + kind.getValue().stream()
                      .mapToInt(record -> record.get("hex").asText().length() / 2)
                      .sum()
                  + " "
                  + kind.getValue().stream()
                      .filter(record -> record.has("injected"))
                      .count());
          assertThat(found)
              .as(file)
              .containsExactlyInAnyOrderElementsOf(rows.stream()
                  .map(row -> String.join(" ", List.of(row).subList(1, 6)))
                  .toList());
          assertThat(run.status()).as(run.err()).isZero();
          assertThat(run.each("/name")).doesNotContain("null");
        });
  }

  @Test
  void conquerDumpsHoldTheExpectedBytes() {
    Outside.table("games/conquer/expected-bytes.tsv").stream()
        .collect(Collectors.groupingBy(row -> row[0]))
        .forEach((file, rows) -> {
          Run run = Run.decode(Outside.shared("games/conquer/data/" + file));
          assertThat(run.records().stream()
                  .map(
                      record -> side(record) + record.get("hex").asText().replaceAll(".{16}$", "")))
              .containsExactlyElementsOf(
                  rows.stream().map(row -> row[3] + row[5]).toList());
          assertThat(run.status()).as(run.err()).isZero();
        });
  }

  @ParameterizedTest
  @CsvSource({
    "damaged-decimal.txt, 2533, 'the length says 60 bytes, but 24 are present'",
    "damaged-footer.txt, 3257, bad footer"
  })
  void damagedConquerDumpsSayWhatIsWrong(String file, String id, String error) {
    Run run = Run.decode("--game", "conquer", Outside.shared("games/conquer/data/" + file));
    assertThat(run.one("/id")).isEqualTo(id);
    assertThat(run.err()).contains(error, "line 1");
    assertThat(run.status()).isOne();
  }

  @Test
  void habboLogsHoldTheExpectedHeadersInOrder() {
    for (String[] row : Outside.table("games/habbo/data/expected.tsv")) {
      Run run = Run.decodeWithSecrets(PacketFile.habbo(row));
      assertThat(run.records().stream().map(record -> side(record) + ":" + record.get("id")))
          .as(row[0])
          .containsExactly(row[4].split(" "));
      assertThat(run.records())
          .as(row[0])
          .noneMatch(record ->
              record.has("error") || record.has("rest") && !record.get("name").isNull());
      assertThat(run.err().lines().filter(line -> line.contains("enciphered")))
          .hasSize(row[5].contains("enciphered") ? 7 : 0);
    }
  }

  @Test
  void keplersLogGivesTheBytesThatWereOnTheWire() throws IOException {
    List<JsonNode> log = Run.decode(
            "--show-secrets", Outside.shared("games/habbo/data/made/kepler.log"))
        .records();
    for (String side : List.of("c2s", "s2c")) {
      assertThat(log.stream()
              .filter(record -> side(record).equals(side))
              .map(record -> record.get("hex").asText())
              .collect(Collectors.joining()))
          .isEqualTo(HexFormat.of()
              .formatHex(Files.readAllBytes(
                  Outside.shared("games/habbo/data/made/kepler-" + side + ".bin"))));
    }
  }

  @Test
  void everyPacketComesBackByteForByteAndItsFieldsSurviveWithoutHex() {
    for (PacketFile input : PacketFile.all()) {
      Run decoded = Run.decodeWithSecrets(input);
      assertThat(Run.withInput(decoded.bytes(), "encode", "-").out().lines())
          .as("%s", input)
          .containsExactlyElementsOf(decoded.each("/hex"));
      String bare = decoded
          .out()
          .lines()
          .filter(line -> !line.contains("\"error\""))
          .map(line -> line.replaceAll(",\"hex\":\"\\w*\"", ""))
          .collect(Collectors.joining("\n"));
      Run rebuilt = Run.withInput(bare, "decode", "--format", "jsonl", "--show-secrets", "-");
      assertThat(rebuilt.records().stream().map(record -> record.get("fields")))
          .as("%s %s", input, rebuilt.err())
          .containsExactlyElementsOf(
              bare.lines().map(line -> Records.parse(line).get("fields")).toList());
    }
  }

  @Test
  void theLayoutsMarkedCheckedAreThoseThatARealPacketFits() {
    var real = new TreeSet<String>();
    for (PacketFile input : PacketFile.all()) {
      Run.decodeWithSecrets(input).records().stream()
          .filter(record -> !input.toString().contains("made")
              && !record.has("error")
              && !record.get("fields").isMissingNode())
          .forEach(record -> real.add(record.get("game").asText() + " "
              + record.get("name").asText() + " " + record.path("variant").asText("null")));
    }
    List<JsonNode> listed = Run.of("list", "--format", "jsonl").records().stream()
        .filter(record -> record.get("layout").asBoolean())
        .toList();
    Function<JsonNode, String> key = record -> record.get("game").asText() + " "
        + record.get("name").asText() + " " + record.get("variant").asText();
    // These were checked against the captures of erkenms/fetih and the whole log of cvasqxz/toxic.
    real.addAll(List.of(
        "conquer DhAnswer null",
        "conquer MsgTalk null",
        "conquer MsgUserInfo null",
        "conquer MsgConnect game",
        "conquer MsgTaskStatus null",
        "conquer MsgRank null",
        "conquer MsgPlayer null",
        "habbo MESSENGER_INIT located",
        "habbo PING null"));
    assertThat(real)
        .containsAll(listed.stream()
            .filter(record -> record.get("checked").asBoolean())
            .map(key)
            .toList())
        .hasSizeGreaterThan(80);
  }

  @Test
  void nearlyEveryPacketOfTheHabboTruthFileFitsExactly() {
    List<JsonNode> truth = Outside.lines(Outside.shared("games/habbo/scout-truth.jsonl")).stream()
        .map(Records::parse)
        .toList();
    String records = truth.stream()
        .map(line -> "{\"game\":\"habbo\",\"patch\":\"%s\",\"from\":\"%s\",\"id\":%s,\"rest\":%s}"
            .formatted(
                line.get("era").asText(),
                line.get("direction").asText(),
                line.get("header"),
                line.get("body")))
        .collect(Collectors.joining("\n"));
    List<JsonNode> decoded = Run.decodeInput(records).records();
    assertThat(decoded)
        .hasSameSizeAs(truth)
        .noneMatch(record -> record.has("error") || record.has("rest"));
  }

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

  @Test
  void actionPacketsAgreeWithTheReferenceBitReader() {
    for (JsonNode vector : Outside.vectors("ffxi").at("/action_0x028/cases")) {
      JsonNode fields = Run.decode(
              "--game", "ffxi", "--from", "server", "--hex", vector.get("hex").asText())
          .records()
          .get(0)
          .get("fields");
      Map.of(
              "/actor",
              "/actorId",
              "/cmd_no",
              "/command",
              "/cmd_arg",
              "/argument",
              "/targets/0/id",
              "/targets/0/id",
              "/targets/0/results/0/value",
              "/targets/0/results/0/value",
              "/targets/0/results/0/message",
              "/targets/0/results/0/messageId",
              "/targets/0/results/0/sub_kind",
              "/targets/0/results/0/animation")
          .forEach((theirs, ours) -> assertThat(fields.at(ours).asText())
              .isNotEmpty()
              .isEqualTo(vector.at(theirs).asText()));
    }
  }

  @Test
  void theOfficialServersRepeatsAreMarkedButEqualPacketsOfOtherZonesAreNot() {
    assertThat(Run.decode(Outside.shared("games/ffxi/data/packetviewer-2022/incoming/0x036.log"))
            .each("/resend"))
        .contains("true", "");
    assertThat(Run.decode(Outside.shared("games/ffxi/data/packetviewer-2019/outgoing/0x00C.log"))
            .each("/resend"))
        .containsOnly("");
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/known-facts.csv", delimiter = '|')
  void realPacketsHoldKnownFacts(String file, String from, int id, String facts) {
    JsonNode record = Run.decode(
            "--show-secrets", Outside.shared("games/" + file.replaceFirst("/", "/data/")))
        .records()
        .stream()
        .filter(each -> each.get("from").asText().equals(from) && each.get("id").asInt() == id)
        .findFirst()
        .orElseThrow();
    for (String fact : facts.split(", ")) {
      assertThat(record.at("/fields/" + fact.split("=")[0]).asText())
          .as(fact)
          .isEqualTo(fact.split("=")[1]);
    }
  }
}
