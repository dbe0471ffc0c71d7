package dev.wirelore.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShowCommandTest {
  @Test
  void showsAProtocolsOutlineAndAMessagesCondition(@TempDir Path folder) throws IOException {
    String defs = Files.writeString(folder.resolve("lobby.wire"), """
        protocol lobby { tcp 7000, 7001; var playing: bool = false }
        frame from server when playing { id: u8, body: message }
        frame { length: u16, id: u8, body: bytes(length - 3) }
        message Move = 1 from client when playing { x: i16 }
        """).toString();
    assertThat(Run.of("show", "--defs", defs, "--game", "lobby").out())
        .contains("lobby  TCP 7000, 7001", "var playing: bool = false")
        .containsSubsequence(
            "frame from server when playing", "message", "frame from both", "length - 3");
    assertThat(Run.of("show", "--defs", defs, "--game", "lobby", "Move").out())
        .startsWith("Move = 1 from client when playing  lobby");
  }
}
