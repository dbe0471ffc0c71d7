package dev.wirelore.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DoubtTest {
  private static final String LAYOUTS = """
      protocol conquer
      message Padded = 2901 from server { a: u8, pad 3 }
      message Borrowed = 2902 from server confirmed in 5065, 6609 { a: u8 }
      message Pair = 2903 from server variant wide dialect old { a: u16 }
      message Pair = 2903 from server variant narrow dialect recent { a: u8 likely 0..99, b: u8 }
      message Shows = 2904 from server variant one dialect old { require remaining == 1, a: u8 }
      message Shows = 2904 from server variant two dialect recent { a: u16 }
      message Renamed = 2905 from server { plus: u8 was "unknown4" }
      message Kinds = 2906 from server { kind: text(until 0), if kind == "s" { floor: u8 } else { wall: u8 } }
      """;

  @TempDir
  Path folder;

  private Run run(String command, String hex, String... more) throws IOException {
    Path defs = Files.writeString(folder.resolve("own.wire"), LAYOUTS);
    return Run.of(Stream.concat(
            Stream.of(
                command,
                "--game",
                "conquer",
                "--patch",
                "5517",
                "--from",
                "server",
                "--defs",
                defs.toString(),
                "--hex",
                hex),
            Arrays.stream(more))
        .toArray(String[]::new));
  }

  private Run decode(String hex, String... more) throws IOException {
    return run(
        "decode",
        hex,
        Stream.concat(Stream.of("--format", "jsonl"), Arrays.stream(more)).toArray(String[]::new));
  }

  @Test
  void bytesWhereNoneAreExpectedCastDoubtButAreNoError() throws IOException {
    Run run = decode(
        "0800550b 01000000  0800550b 01000900  0a00550b 01000000 0000  0a00550b 01000000 0007");
    assertThat(run.each("/doubt"))
        .containsExactly(
            "",
            "the byte at offset 6 is not zero, where the layout has padding",
            "",
            "bytes that are not zero follow the last field, from offset 8");
    assertThat(run.status()).isZero();
  }

  @Test
  void stalePaddingIsExpectedInFfxi() {
    Run run =
        Run.decode("--game", "ffxi", "--from", "server", "--hex", "1D060100 0112FEFF 03000000");
    assertThat(run.one("/fields")).isEmpty();
    assertThat(run.one("/name")).isNotEqualTo("null");
    assertThat(run.one("/doubt")).isEmpty();
  }

  @Test
  void aLayoutIsBorrowedWhereNoSourceConfirmsIt() throws IOException {
    assertThat(decode("0500560b 01").one("/doubt"))
        .isEqualTo("no source confirms this layout for patch 5517; it is borrowed from 5065, 6609");
    assertThat(decode("0500560b 01", "--patch", "6609").one("/doubt")).isEmpty();
  }

  @Test
  void textCheckAndFiltersShowDoubt() throws IOException {
    String packets = "0800550b 01000000  0500560b 01";
    assertThat(run("decode", packets).out()).containsOnlyOnce("  doubt: no source confirms");
    assertThat(run("decode", packets, "--format", "csv").out()).containsOnlyOnce("(doubt)");
    assertThat(run("check", packets, "--format", "jsonl").each("/doubt")).containsExactly("0", "1");
    assertThat(decode(packets, "--where", "doubt != null").one("/name")).isEqualTo("Borrowed");
  }

  @Test
  void variantsThatFitAlikeCastDoubt() throws IOException {
    Run run = decode("0600570b 0102");
    assertThat(run.one("/variant")).isEqualTo("wide");
    assertThat(run.one("/doubt")).startsWith("the variant narrow fits as well");
  }

  @Test
  void anImplausibleValueRulesAVariantOut() throws IOException {
    Run run = decode("0600570b f002");
    assertThat(run.one("/variant") + run.one("/doubt")).isEqualTo("wide");
  }

  @Test
  void theDialectThatAConnectionHasShownSettlesATie() throws IOException {
    Run run = decode("0600580b 0102  0600570b 0102  0500580b 01  0600570b 0102");
    assertThat(run.each("/variant")).containsExactly("two", "narrow", "one", "wide");
    assertThat(run.each("/doubt")).containsOnly("");

    String alone = run.out().lines().toList().get(1);
    Run again = Run.decodeInput(alone, "--defs", folder.toString());
    assertThat(again.one("/variant") + again.one("/doubt")).isEqualTo("narrow");
  }

  @ParameterizedTest
  @ValueSource(strings = {"narrow", "recent", "2903=narrow", "0xB57=narrow", "Pair=narrow"})
  void aPinOutranksPlausibleValues(String pin) throws IOException {
    Run run = decode("0600570b f002", "--variant", pin);
    assertThat(run.one("/variant") + run.one("/doubt")).isEqualTo("narrow");
  }

  @Test
  void aMisspeltPinIsRefused() throws IOException {
    Run run = decode("0600570b f002", "--variant", "2903=narow");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("did you mean narrow?");
  }

  @Test
  void encodeAcceptsAFormerName() throws IOException {
    Path defs = Files.writeString(folder.resolve("own.wire"), LAYOUTS);
    String record =
        "{\"game\":\"conquer\",\"patch\":\"5017\",\"name\":\"Renamed\",\"fields\":{\"unknown4\":7}}";
    assertThat(Run.withInput(record, "encode", "--defs", defs.toString(), "-").out())
        .isEqualTo("0500590b07\n");
  }

  @Test
  void aConditionComparesText() throws IOException {
    Run run = decode("07005a0b 730005  07005a0b 690006  08005a0b 73730007");
    assertThat(run.each("/fields/floor")).containsExactly("5", "", "");
    assertThat(run.each("/fields/wall")).containsExactly("", "6", "7");
  }
}
