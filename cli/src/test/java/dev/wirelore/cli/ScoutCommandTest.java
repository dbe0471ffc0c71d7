package dev.wirelore.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.testing.Outside;
import dev.wirelore.testing.PacketFile;
import dev.wirelore.testing.Pcap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScoutCommandTest {
  @TempDir
  Path folder;

  private static Run scout(String input, String... args) {
    return Run.withInput(
        input, Stream.concat(Stream.of("scout", "-"), Arrays.stream(args)).toArray(String[]::new));
  }

  @Test
  void twoCloseReadingsAreBothShown() {
    assertThat(Run.of("scout", "--text", "@XIHanna[2]").out())
        .contains("nearly as likely", ": 1 \"Hanna\"", ": 1 0 \"anna\"");
  }

  @Test
  void theDefinitionsThatScoutWritesDecodeEverySample() throws IOException {
    for (PacketFile input : PacketFile.all().stream()
        .filter(each -> !each.toString().matches(".*(damaged|dh-offer|2019/outgoing).*"))
        .toList()) {
      String records = Run.decodeWithSecrets(input).out();
      Path wire = Files.write(
          folder.resolve("draft.wire"),
          scout(records, "--show-secrets", "--format", "wire").bytes());
      Run decoded = Run.decodeInput(records, "--defs", wire.toString());
      assertThat(decoded.records())
          .as("%s %s", input, decoded.err())
          .hasSize((int) records.lines().count())
          .noneMatch(record -> record.has("error")
              || record.has("rest")
              || !record.get("name").asText().matches("(Client|Server)\\w+"));
    }
  }

  @Test
  void unknownLeavesOutWhatHasALayout() {
    assertThat(Run.of(
                "scout",
                "--unknown",
                "--format",
                "jsonl",
                Outside.ROOT.resolve("examples/conquer.pcap").toString())
            .each("/id"))
        .containsOnly("2900");
  }

  @Test
  void diffNamesNewMessagesAndChangedFieldsAndBytes() {
    assertThat(Run.of(
                "diff", "--text", "@XHhi[2]a[1]@F5[2][1]", "--text", "@XIhi[2]b[1]@DK[1]@F5[2][1]")
            .out())
        .contains("new: server 4 FILM", "roomIndex: 0 -> 1", "byte 4: 61 -> 62")
        .doesNotContain("text:", "CREDIT");
  }

  @Test
  void evidenceIsPrintedAndFewSamplesGiveAWarning() {
    String rows = IntStream.range(200, 400)
        .mapToObj("%04x5451536572766572\n"::formatted)
        .collect(Collectors.joining());
    assertThat(scout(rows, "--game", "raw", "--endian", "big").out())
        .contains("u16be", "a counter: rises by 1 each packet");
    assertThat(Run.of("scout", "--hex", Pcap.WALK).out()).contains("too little evidence");
  }

  @Test
  void aRecordListsItsFieldsFlat() {
    assertThat(Run.of("scout", "--each", "--format", "jsonl", "--text", "@XISelling chairs[2]")
            .records()
            .get(0)
            .get("fields"))
        .hasToString("[{\"type\":\"vl64\",\"offset\":0,\"length\":1,\"value\":1},"
            + "{\"type\":\"string\",\"offset\":1,\"length\":15,\"value\":\"Selling chairs\"}]");
  }
}
