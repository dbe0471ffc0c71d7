package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GenCommandTest {
  @TempDir
  Path folder;

  @Test
  void javaGoesIntoTheNamedPackageAndTheDissectorTakesTheNamedPort() {
    String out = folder.toString();
    Run java = Run.of(
        "gen", "java", "--game", "habbo", "--patch", "r31", "--package", "made", "--out", out);
    assertThat(java.status()).as(java.err()).isZero();
    assertThat(folder.resolve("made/ClientMessage.java")).content(UTF_8).contains("package made;");
    Run lua = Run.of("gen", "wireshark", "--game", "conquer", "--port", "4321", "--out", out);
    assertThat(lua.status()).as(lua.err()).isZero();
    assertThat(folder.resolve("conquer.lua")).content(UTF_8).contains("4321");
  }

  @ParameterizedTest
  @CsvSource({
    "java, generated/mine/any/Ping.java",
    "json, mine.json",
    "wireshark, mine.lua",
    "docs, index.html"
  })
  void overwritesItsOwnFilesAndNoOthers(String target, String name) throws IOException {
    Path wire = Files.writeString(
        folder.resolve("a.wire"),
        "protocol mine { tcp 7000 }\nframe { id: u8, body: message }\nmessage Ping = 7 from both { at: u32 }");
    String[] command = {"gen", target, "--out", folder.toString(), wire.toString()};
    assertThat(Run.of(command).status()).isZero();
    assertThat(Run.of(command).status()).isZero();
    Path own = Files.writeString(folder.resolve(name), "written by hand");
    Run refused = Run.of(command);
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains(own + " was not generated");
    assertThat(own).hasContent("written by hand");
  }

  /** Later releases may add keys, so the stored plan is never edited. */
  @Test
  void thePlanStillHoldsAllOfVersionOne() throws IOException {
    Path stored = Outside.ROOT.resolve("cli/src/test/resources/plan-1");
    Run.of(
        "gen", "json", "--out", folder.toString(), stored.resolve("lobby.wire").toString());
    assertHolds(
        Records.JSON.readTree(folder.resolve("lobby.json").toFile()),
        Records.JSON.readTree(stored.resolve("lobby.json").toFile()));
  }

  private static void assertHolds(JsonNode now, JsonNode stored) {
    if (stored.isObject()) {
      stored.forEachEntry((key, value) -> assertHolds(now.path(key), value));
    } else if (stored.isArray()) {
      assertThat(now.size()).isEqualTo(stored.size());
      IntStream.range(0, stored.size()).forEach(i -> assertHolds(now.get(i), stored.get(i)));
    } else {
      assertThat(now).isEqualTo(stored);
    }
  }

  @Test
  void theReferenceShowsCommentsAsText() throws IOException {
    Path wire = Files.writeString(
        folder.resolve("a.wire"),
        "protocol mine\n/// <script>x</script>\nmessage Ping = 7 from both { at: u32 }");
    Run.of("gen", "docs", "--out", folder.toString(), wire.toString());
    assertThat(folder.resolve("index.html"))
        .content(UTF_8)
        .contains("&#60;script&#62;x", "<tr><td>0<td>4<td>at<td>u32");
  }
}
