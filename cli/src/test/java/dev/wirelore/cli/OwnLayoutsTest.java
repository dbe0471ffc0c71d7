package dev.wirelore.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OwnLayoutsTest {
  @TempDir
  Path folder;

  @Test
  void aUsersFileAddsAMessageAndOverridesAnother() throws IOException {
    Files.writeString(folder.resolve("mine.wire"), """
        protocol habbo

        struct Player {
          id: vl64
          name: string
        }

        message Scores = 900 from server {
          count: vl64
          players: Player[count]
          hasBonus: bool
          if hasBonus { bonus: vl64 }
        }

        message Purse = 6 from server { amount: string }
        """);
    assertThat(Run.of("check", folder.toString()).status()).isZero();
    assertThat(
            Run.decode("--defs", folder, "--text", "NDIQApia[2]IK[1]@F5[2][1]").records().stream()
                .map(record -> record.get("fields").toString()))
        .containsExactly(
            "{\"count\":1,\"players\":[{\"id\":5,\"name\":\"pia\"}],\"hasBonus\":true,\"bonus\":3}",
            "{\"amount\":\"5\"}");
  }

  @Test
  void aMistakeStopsTheCommandWithItsPlace() throws IOException {
    Path file = Files.writeString(
        folder.resolve("bad.wire"),
        "protocol conquer\r\nmessage M = 1 from both {\r\n  a: u23\r\n}\r\n");
    for (Run run : List.of(
        Run.of("check", file.toString()), Run.decode("--defs", file, "--hex", DecodeTest.WALK))) {
      assertThat(run.status() + run.err()).startsWith("2" + file + ":3:6: unknown type");
    }
  }

  @Test
  void theBuiltInFilesAreValidAndTheirExamplesHold() {
    assertThat(Run.of("check").err()).isEmpty();
  }
}
