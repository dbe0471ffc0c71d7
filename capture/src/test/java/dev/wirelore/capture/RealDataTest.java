package dev.wirelore.capture;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.PacketFile;
import dev.wirelore.testing.Readings;
import dev.wirelore.testing.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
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
          Decoded run = new Decoding().file(Outside.shared("games/ffxi/data/" + file));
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
          Decoded run = new Decoding().file(Outside.shared("games/conquer/data/" + file));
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
    Decoded run = new Decoding().game("conquer").file(Outside.shared("games/conquer/data/" + file));
    assertThat(run.one("/id")).isEqualTo(id);
    assertThat(run.err()).contains(error, "line 1");
    assertThat(run.status()).isOne();
  }

  @Test
  void habboLogsHoldTheExpectedHeadersInOrder() {
    for (String[] row : Outside.table("games/habbo/data/expected.tsv")) {
      Decoded run = Decoding.of(PacketFile.habbo(row));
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
    List<JsonNode> log = new Decoding()
        .showSecrets()
        .file(Outside.shared("games/habbo/data/made/kepler.log"))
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
    List<JsonNode> decoded = new Decoding().input(records).records();
    assertThat(decoded)
        .hasSameSizeAs(truth)
        .noneMatch(record -> record.has("error") || record.has("rest"));
  }

  @Test
  void theOfficialServersRepeatsAreMarkedButEqualPacketsOfOtherZonesAreNot() {
    assertThat(new Decoding()
            .file(Outside.shared("games/ffxi/data/packetviewer-2022/incoming/0x036.log"))
            .each("/resend"))
        .contains("true", "");
    assertThat(new Decoding()
            .file(Outside.shared("games/ffxi/data/packetviewer-2019/outgoing/0x00C.log"))
            .each("/resend"))
        .containsOnly("");
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/known-facts.csv", delimiter = '|')
  void realPacketsHoldKnownFacts(String file, String from, int id, String facts) {
    JsonNode record = new Decoding()
            .showSecrets()
            .file(Outside.shared("games/" + file.replaceFirst("/", "/data/")))
            .records()
            .stream()
            .filter(
                each -> each.get("from").asText().equals(from) && each.get("id").asInt() == id)
            .findFirst()
            .orElseThrow();
    for (String fact : facts.split(", ")) {
      assertThat(record.at("/fields/" + fact.split("=")[0]).asText())
          .as(fact)
          .isEqualTo(fact.split("=")[1]);
    }
  }

  @Test
  void everyValueThatHavanaWroteComesOutInOrder() {
    Path recording = Outside.shared("recordings/havana-r31.jsonl");
    List<JsonNode> written =
        Outside.lines(recording).stream().map(Records::parse).toList();
    List<JsonNode> read = new Decoding().showSecrets().file(recording).records();
    assertThat(read).hasSameSizeAs(written);
    for (int i = 0; i < read.size(); i++) {
      assertThat(read.get(i).has("error")).as("%s", read.get(i)).isFalse();
      List<String> values = Readings.leaves(written.get(i).get("values"));
      if (!values.isEmpty()) {
        assertThat(Readings.leaves(read.get(i).get("fields")))
            .as("%s", read.get(i))
            .containsSubsequence(values);
      }
    }
  }

  @Test
  void underOnePercentOfAVisitToKeplerIsInDoubt() {
    Decoded run = new Decoding().file(Outside.shared("recordings/kepler-v14-visit.pcap"));
    assertThat(run.each("/patch")).hasSize(1017).containsOnly("v14");
    assertThat(run.each("/doubt")).filteredOn(doubt -> !doubt.isEmpty()).hasSizeLessThan(10);
  }
}
