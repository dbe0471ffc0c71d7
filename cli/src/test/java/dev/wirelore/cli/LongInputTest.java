package dev.wirelore.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LongInputTest {
  @TempDir
  Path folder;

  @Test
  void aLongInputKeepsItsOrderAndEachErrorItsPlace() {
    String input = IntStream.rangeClosed(1, 20_000)
        .mapToObj(n -> n % 7000 == 0 ? "[INCOMING]: @X[1]" : "[INCOMING]: @XH" + n + "[2][1]")
        .collect(Collectors.joining("\n"));
    Run run = Run.decodeInput(input);
    assertThat(run.each("/fields/text"))
        .isEqualTo(IntStream.rangeClosed(1, 20_000)
            .mapToObj(n -> n % 7000 == 0 ? "" : "" + n)
            .toList());
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err())
        .containsSubsequence("packet 7000 (stdin line 7000)", "packet 14000 (stdin line 14000)");
  }

  @Test
  void duckDbQueriesTheOutputDirectly() throws Exception {
    Path lines = Files.write(
        folder.resolve("packets.jsonl"),
        Run.decode(Outside.ROOT.resolve("examples/conquer.pcap")).bytes());
    try (var duck = DriverManager.getConnection("jdbc:duckdb:");
        ResultSet row = duck.createStatement()
            .executeQuery("SELECT count(*), max(fields.character) FROM read_json('" + lines
                + "') WHERE name = 'MsgWalk'")) {
      assertThat(row.next()).isTrue();
      assertThat(List.of(row.getLong(1), row.getLong(2))).containsExactly(120L, 1_000_001L);
    }
  }

  @Test
  void aLineOrAWireFileOverItsLimitIsRefused() throws IOException {
    assertThat(Run.decodeInput(DecodeTest.WALK + "\n" + "0".repeat(9 << 20), "--game", "conquer")
            .err())
        .contains("line 2 is over the limit");
    assertThat(Run.of(
                "check",
                Files.write(folder.resolve("big.wire"), new byte[3 << 20]).toString())
            .err())
        .contains("over the limit");
  }

  @Test
  void recordsFromAFolderNameTheirFiles() throws IOException {
    Path file = Files.writeString(folder.resolve("walk.txt"), Pcap.WALK);
    assertThat(Run.decode(folder).one("/file")).isEqualTo(file.toString());
  }
}
