package dev.wirelore.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.testing.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as editors, consoles and other programs leave them. */
class SavedFilesTest {
  private static final Decoded CLEAN =
      new Decoding().file(Outside.ROOT.resolve("examples/conquer.txt"));

  private static void assertReadsAsClean(String records) {
    assertThat(new Decoding().input(records).out()).isEqualTo(CLEAN.out());
    Decoded encoded = new Decoding().encode(records);
    assertThat(encoded.out().lines()).containsExactlyElementsOf(CLEAN.each("/hex"));
    assertThat(encoded.err()).isEmpty();
  }

  @Test
  void recordsMayBeIndentedOverManyLines() {
    assertReadsAsClean(CLEAN.records().stream()
        .map(record -> record.toPrettyString())
        .collect(Collectors.joining("\n")));
  }

  @Test
  void recordsMayStandInAnIndentedArray() {
    assertReadsAsClean(CLEAN.records().stream()
        .map(record -> record.toPrettyString().indent(2).stripTrailing())
        .collect(Collectors.joining(",\n", "[\n", "\n]\n")));
  }

  @Test
  void wholeNumbersMayHaveAPoint() {
    assertReadsAsClean(CLEAN.out().replaceAll("(\":\\d+)([,}])", "$1.0$2"));
  }

  @Test
  void aCutOffIndentedRecordCostsOnlyItself() {
    Decoded run = new Decoding().input("{\n  \"game\": \"conquer\",\n" + CLEAN.out());
    assertThat(run.out()).isEqualTo(CLEAN.out());
    assertThat(run.err()).contains("line 1: not valid JSON");
  }

  @Test
  void anArrayOnOneLineIsRefusedWithTheCure() {
    assertThat(new Decoding().input(CLEAN.records().toString()).err()).contains("jq -c");
  }

  @ParameterizedTest
  @ValueSource(strings = {"conquer.txt", "ffxi.log", "habbo.txt"})
  void consoleColoursAndTrailingBlanksChangeNothing(String example) throws IOException {
    String clean = Files.readString(Outside.ROOT.resolve("examples").resolve(example));
    String wanted = new Decoding().input(clean).out();
    assertThat(wanted).isNotEmpty();
    assertThat(new Decoding()
            .input(clean.replaceAll("(?m)^.+$", "\u001b[1;32m$0\u001b[0m"))
            .out())
        .isEqualTo(wanted);
    assertThat(new Decoding().input(clean.replace("\n", " \t\r\n")).out()).isEqualTo(wanted);
  }

  @Test
  void aBlankThatTheLengthCountsAndAColourInsideChatAreKept() {
    assertThat(new Decoding().input("[OUTGOING]: @@G@t@Chi   \n").one("/fields/text"))
        .isEqualTo("hi ");
    assertThat(new Decoding().text("@@G@t@Chi   ").one("/fields/text")).isEqualTo("hi ");
    assertThat(new Decoding().input("[INCOMING]: @XH\u001b[31mred[2][1]\n").one("/fields/text"))
        .isEqualTo("\u001b[31mred");
  }

  @Test
  void anEmulatorLogSurvivesAForumsTypography() {
    assertThat(new Decoding()
            .input("INFO\u00a0[x] \u2013 SENT:\u00a024\u00a0/\u00a0@XHhi{2}{1}\n")
            .one("/fields/text"))
        .isEqualTo("hi");
  }

  @Test
  void anEmptyInputIsSaidToBeEmpty() {
    Decoded run = new Decoding().input("");
    assertThat(run.status()).isZero();
    assertThat(run.err()).contains("stdin is empty");
  }
}
