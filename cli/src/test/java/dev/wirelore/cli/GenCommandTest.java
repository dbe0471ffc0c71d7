package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
