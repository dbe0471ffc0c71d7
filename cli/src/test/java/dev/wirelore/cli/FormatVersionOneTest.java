package dev.wirelore.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Records;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Files as users stored them with format version 1. They must open whole for good, so never edit the fixtures. */
class FormatVersionOneTest {
  private static final Path FIXTURES = Outside.ROOT.resolve("cli/src/test/resources/format-1");

  @Test
  void wireFilesAreStillValid() {
    assertThat(Run.of("check", FIXTURES.resolve("language.wire").toString()).out())
        .startsWith("ok");
  }

  /** These were written by layouts that have been corrected since. Their fields must not pass for edits. */
  @Test
  void recordsOfCorrectedLayoutsStillEncodeToTheirBytes() {
    Path file = FIXTURES.resolve("corrected.jsonl");
    assertThat(Run.of("encode", file.toString()).out().lines())
        .hasSize(4)
        .containsExactlyElementsOf(Outside.lines(file).stream()
            .map(line -> Records.parse(line).get("hex").asText())
            .toList());
    assertThat(Run.decode(file).records().get(0).at("/fields/plus").asInt()).isEqualTo(9);
  }

  @Test
  void recordsStillDecodeAndEncodeToTheirBytes() {
    Path file = FIXTURES.resolve("records.jsonl");
    List<JsonNode> stored = Outside.lines(file).stream().map(Records::parse).toList();
    assertThat(Run.of("encode", file.toString()).out().lines())
        .containsExactlyElementsOf(
            stored.stream().map(record -> record.get("hex").asText()).toList());
    List<JsonNode> decoded = Run.decode(file).records();
    for (int i = 0; i < stored.size(); i++) {
      for (var key : stored.get(i).properties()) {
        assertThat(decoded.get(i).get(key.getKey())).as(key.getKey()).isEqualTo(key.getValue());
      }
    }
  }
}
