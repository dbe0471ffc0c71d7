package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.testing.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RedactTest {
  private static String hex(String text) {
    return HexFormat.of().formatHex(text.getBytes(ISO_8859_1));
  }

  @Test
  void namesChatAndSecretsAreGoneFromFieldsAndHexAndTheRestStillDecodes() {
    Run run = Run.of(
        "redact",
        "--show-secrets",
        Outside.shared("games/habbo/data/made/kepler.log").toString(),
        Outside.shared("games/ffxi/data/packetviewer-2022/incoming").toString());
    for (String gone : List.of(
        "PixelPia", "Hollie.92", "ST-778-test", "Hej p", "just chillin", "Tacocat", "shared")) {
      assertThat(run.out()).doesNotContain(gone, hex(gone));
    }
    Run again = Run.decodeInput(run.out());
    assertThat(again.status() + again.err()).isEqualTo("0");
    assertThat(again.records()).hasSize(64 + 75);
    assertThat(Run.decodeInput(run.out(), "--where", "id == 5 && from == 'server'")
            .one("/fields/name"))
        .isEqualTo(Run.decodeInput(run.out(), "--where", "id == 54 && game == 'habbo'")
            .one("/fields/owner"))
        .isEqualTo("Player1");
  }

  @Test
  void unexplainedBytesAreLeftOutUnlessAskedFor() {
    String paste = "@F5[2]hidden[1]NDhidden[1]";
    Run safe = Run.of("redact", "--text", paste);
    assertThat(safe.each("/hex")).containsExactly("4046350201", "4e4401");
    assertThat(safe.err()).contains("12 bytes that no layout explains");
    assertThat(Run.of("redact", "--keep-unexplained", "--text", paste).each("/rest"))
        .containsOnly(hex("hidden"));
  }

  @Test
  void aNameIsReplacedInTextThatComesBeforeItIsKnown() {
    Run run = Run.of(
        "redact",
        "--text",
        "@Blent (ann.b), Ann.B's, banner[2][1]",
        "--text",
        "@vHHIAnn.B[2]m[2]n[2]d[2]HHHHH[1]");
    assertThat(run.out()).contains("lent (Player1), Player1's, banner", "\"owner\":\"Player1\"");
  }

  @Test
  void addressesAreLeftOut() {
    assertThat(Run.of("redact", Outside.ROOT.resolve("examples/conquer.pcap").toString())
            .each("/stream"))
        .containsOnly("1");
  }

  @Test
  void aFileThatIsRedactedInBatchesComesOutAsAPipeDoes(@TempDir Path folder) throws IOException {
    var log = new StringBuilder();
    for (int i = 0; i < 6000; i++) {
      // Each seventh packet is cut short, and some of those are the first of their stream.
      String body = "HHIann" + i / 3 + "\2of ann" + i / 5 + "\2n\2d\2HHHHH";
      log.append("{\"game\":\"habbo\",\"patch\":\"v14\",\"from\":\"server\",\"stream\":\"s")
          .append(i / 50 * 2 + i % 2)
          .append("\",\"hex\":\"")
          .append(hex("@v" + (i % 7 == 0 ? "" : body) + "\1"))
          .append("\"}\n");
    }
    Run file =
        Run.of("redact", Files.writeString(folder.resolve("log.jsonl"), log).toString());
    assertThat(file.out())
        .isEqualTo(Run.withInput(log.toString(), "redact", "-").out())
        .contains("of Player1200")
        .doesNotContain("\"ann", " ann");
    assertThat(file.err()).contains("packet 5993 ", "left out, as it cannot be made safe");
  }
}
