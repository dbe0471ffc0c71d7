package dev.wirelore.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.testing.Pcap;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecodeTest {
  static final String WALK = Pcap.WALK;
  static final String WALK_HEX = Pcap.WALK_HEX;

  @Test
  void aWalkGivesTheDocumentedRecord() {
    assertThat(Run.decode("--game", "conquer", "--patch", "5517", "--hex", WALK).out())
        .isEqualTo("""
        {"n":1,"game":"conquer","patch":"5517","from":"server","id":10005,"name":"MsgWalk","header":{"length":24},\
        "fields":{"direction":114,"character":1712169,"mode":0,"timestamp":88026498,"map":0},"hex":"%s"}
        """.formatted(WALK_HEX));
    assertThat(Run.of("decode", "--bytes", "--hex", WALK).out())
        .contains("compass    2 (northWest)", "mode       0 (walk)", "0010  82 2d 3f 05");
  }

  @ParameterizedTest
  @CsvSource({"@XHni[241]o[2][1], ISO-8859-1", "@XHni[195][177]o[2][1], UTF-8"})
  void eitherCharacterSetShowsTheWordAndKeepsItsBytes(String paste, String charset) {
    Run run = Run.decode("--charset", charset, "--text", paste);
    assertThat(run.one("/fields/text")).isEqualTo("niño");
    assertThat(Run.withInput(
                run.out().replaceAll(",\"hex\":\"\\w*\"", ""), "encode", "--format", "text", "-")
            .out())
        .isEqualTo(paste.replace("[241]", "ñ").replace("[195][177]", "Ã±") + "\n");
  }

  @Test
  void secretsAreMaskedEverywhereUnlessAskedFor() {
    for (String paste : List.of("@@P@D@Cpia@Ghunter2", "@@P@D@Cpia@Ghunter")) {
      for (String format : List.of("text", "jsonl", "csv")) {
        assertThat(
                Run.of("decode", "--bytes", "--format", format, "--text", paste).out())
            .contains("pia")
            .doesNotContain("hunter", "68756e74", "68 75 6e");
      }
    }
    Run masked = Run.decode("--text", "@@R@D@Cpia@Ghunter2".replace("@@R", "@@P"));
    assertThat(Run.withInput(masked.bytes(), "encode", "-").err()).contains("masked");
    assertThat(
            Run.decode("--show-secrets", "--text", "@@P@D@Cpia@Ghunter2").one("/fields/password"))
        .isEqualTo("hunter2");
  }

  @Test
  void packetTextNeitherSteersATerminalNorBecomesAFormula() {
    for (String format : List.of("text", "jsonl", "csv")) {
      assertThat(Run.of("decode", "--format", format, "--text", "@XH[27][155]2J[2]")
              .out())
          .contains("2J")
          .doesNotContain("\u001B", "\u009B");
    }
    assertThat(Run.of("decode", "--format", "csv", "--text", "@XM=1+1,\"x\"[2]").out())
        .contains("roomIndex,-1\n", "text,\"'=1+1,\"\"x\"\"\"");
  }

  @Test
  void protobufEntriesMayComeInAnyOrderWithUnknownOnesBetween() {
    Run run = Run.decode(
        "--game",
        "conquer",
        "--patch",
        "6609",
        "--from",
        "client",
        "--id",
        10005,
        "--hex",
        "28ea07 4801 087c");
    assertThat(run.records().get(0).get("fields").toString())
        .isEqualTo("{\"map\":1002,\"direction\":124,\"unknownEntries\":\"4801\"}");
    assertThat(Run.withInput(run.out().replace(":124", ":3"), "encode", "-").out())
        .contains("28ea0748010803");
  }

  @Test
  void ambiguousOrUnreadableInputIsAUsageError() {
    assertThat(List.of(
            Run.of("decode", "no-such-file"),
            Run.of("decode"),
            Run.decode("--game", "quake", "--hex", "00"),
            Run.decode("--patch", "v99x", "--hex", WALK),
            Run.decode("--hex", "hello"),
            Run.decode("--text", "Zz[200]"),
            Run.decode("--charset", "nope", "--hex", WALK)))
        .allSatisfy(run -> assertThat(run.status() + run.err())
            .startsWith("2wirelore: ")
            .doesNotContain("Exception"));
  }

  @Test
  void aClosedPipeEndsTheRunQuietly() {
    var err = new ByteArrayOutputStream();
    var closed = new OutputStream() {
      @Override
      public void write(int b) throws IOException {
        throw new IOException("Broken pipe");
      }
    };
    assertThat(Main.run(
            new String[] {"decode", "--patch", "5517", "--hex", WALK},
            new Terminal(InputStream.nullInputStream(), closed, err, false)))
        .isZero();
    assertThat(err.size()).isZero();
  }

  @Test
  void checkCountsWhatEachLayoutExplains() {
    Run run = Run.of(
        "check",
        "--format",
        "jsonl",
        "--patch",
        "5517",
        "--hex",
        "1a001527 72000000 29201a00 63000000 822d3f05 00000000 aabb 5451536572766572");
    assertThat(run.out())
        .contains(
            "\"packets\":1,\"bodyBytes\":22,\"namedBytes\":20,\"unknownBytes\":0,\"paddingBytes\":0,\"unexplainedBytes\":2,\"overruns\":0",
            "\"outsideEnum\":1");
  }

  @Test
  void aMessageIsFoundByAnyOfItsNamesOrFields() {
    assertThat(Run.of("show", "GP_SERV_COMMAND_CHAR_NPC").out())
        .isEqualTo(Run.of("show", "--game", "ffxi", "NPC Update").out())
        .contains("checked against real bytes")
        .containsPattern("30 +1 +hpPercent");
    assertThat(Run.of("list", "--game", "conquer", "compass").out())
        .contains("MsgWalk")
        .doesNotContain("MsgTalk");
    assertThat(Run.of("show", "MsgWlak").err()).contains("did you mean MsgWalk?");
  }
}
