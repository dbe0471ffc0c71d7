package dev.wirelore.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.testing.PacketFile;
import dev.wirelore.testing.Records;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Whole commands on the recorded packets of all three games. */
class RealDataCommandsTest {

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
}
