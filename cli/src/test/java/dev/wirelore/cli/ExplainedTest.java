package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which bytes {@code check} calls explained. */
class ExplainedTest {
  @TempDir
  Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '#',
      value = {
        "resParam1: u8, life: u8 ~ ab ~ 1",
        "data: u8, value2: u8, res_param: u8, unk0C: u8, params: u8[2] ~ abcdef ~ 0",
        "socket1: u8, value: u8, dataSize: u8, database: u8, reservedSeats: u8 ~ abcde ~ 5",
        "param: Kind ~ a ~ 1",
        "param: Place ~ 1,2 ~ 3",
        "k: u8, param: u8 in things when k == 97 ~ ab ~ 2",
        "k: u8, param: u8 in things when k == 97 ~ bb ~ 1",
        "param: u8, also damage = param ~ a ~ 1",
        "line: text(..) ~ Hello, you two. Buy 1,000 now! ~ 30",
        "line: text(..) ~ http://example.org/?a=1&b=2 ~ 27",
        "line: text(..) ~ chair\t3\tred ~ 0",
        "line: text(..) ~ /client/ ~ 8",
        "line: text(..) ~ 325|Ann ~ 0",
        "line: text(..) ~ 3 5 0.0 ~ 0",
        "line: text(..) ~ /mv 4,6/ ~ 0",
        "line: text(..) ~ a=1&b=2 ~ 0",
        "line: text(..) ~ hd-600-1.ch-210-66 ~ 0",
        "line: text(..) chat ~ 325|Ann ~ 7",
        "line: text(..), also copy = line ~ 4,6 ~ 0",
        "line: text(..), also place: Place = line ~ 4,6 ~ 3",
        "line: text(..), also place: Place = line ~ nowhere ~ 0",
        "let k = 1, all: text(until \"/\")[..], also places: Place = all ~ 4,6/sit/ ~ 4",
        "extra: bytes(..), also place: Place = extra ~ 4,6 ~ 3",
        "extra: bytes(..), also place: Place = extra ~ 466 ~ 0"
      })
  void onlyWhatHasAMeaningIsNamed(String fields, String body, int named) throws IOException {
    Path defs = Files.writeString(folder.resolve("own.wire"), """
        protocol own
        frame { length: u8, id: u8, body: bytes(length) }
        table things
        enum Kind: u8 { a = 97 }
        struct Place { x: text(until ","), y: text(..) }
        message Sample = 1 from server { %s }
        """.formatted(fields));
    String hex = "%02x01".formatted(body.length()) + HexFormat.of().formatHex(body.getBytes(UTF_8));
    Run run = Run.of("check", "--defs=" + defs, "--game=own", "--format=jsonl", "--hex=" + hex);
    assertThat(run.each("/namedBytes")).containsExactly(String.valueOf(named));
    assertThat(run.each("/unknownBytes")).containsExactly(String.valueOf(body.length() - named));
  }
}
