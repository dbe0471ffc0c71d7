package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.core.io.TextCodec;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

  @Test
  void framingThatAPasteLeftOutIsAdded() {
    assertThat(Run.decode("--patch", "5517", "--from", "server", "--hex", WALK.substring(0, 71))
            .one("/hex"))
        .isEqualTo(WALK_HEX);
    assertThat(Run.decode(
                "--game",
                "conquer",
                "--patch",
                "5517",
                "--from",
                "server",
                "--id",
                10005,
                "--hex",
                WALK.substring(12, 71))
            .one("/hex"))
        .isEqualTo(WALK_HEX);
    assertThat(Run.decode("--from", "client", "--text", "@t@Bhi").one("/hex"))
        .isEqualTo("404046407440426869");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "180015277200000029201a0000000000822d3f05000000005451536572766572",
        "[18-00-15-27-72-00-00-00-29-20-1A-00-00-00-00-00-82-2D-3F-05-00-00-00-00-54-51-53-65-72-76-65-72]",
        "byte[] p = new byte[] { 0x18, 0, 21, 39, 114, 0, 0, 0, 41, 32, 26, 0, 0, 0, 0, 0,\n 130, 45, 63, 5, 0, 0, 0, 0, 84, 81, 83, 101, 114, 118, 101, 114 };",
        "24 0 21 39 114 0 0 0 41 32 26 0 0 0 0 0 130 45 63 5 0 0 0 0 84 81 83 101 114 118 101 114",
        "\\x18\\x00\\x15\\x27\\x72\\x00\\x00\\x00\\x29\\x20\\x1a\\x00\\x00\\x00\\x00\\x00\\x82\\x2d\\x3f\\x05\\x00\\x00\\x00\\x00\\x54\\x51\\x53\\x65\\x72\\x76\\x65\\x72",
        "00000000: 1800 1527 7200 0000 2920 1a00 0000 0000  ...'r...) ......\r\n00000010: 822d 3f05 0000 0000 5451 5365 7276 6572  .-?.....TQServer\r\n",
        "00000000  18 00 15 27 72 00 00 00  29 20 1a 00 00 00 00 00  |...'r...) ......|\n00000010  82 2d 3f 05 00 00 00 00  54 51 53 65 72 76 65 72  |.-?.....TQServer|\n00000020\n",
        "0000   18 00 15 27 72 00 00 00 29 20 1a 00 00 00 00 00   ab cd ef 12 34 5\n0010   82 2d 3f 05 00 00 00 00 54 51 53 65 72 76 65 72   .-?.....TQServer",
        "\uFEFFMy walk packet:\n\n// 18 00 15 27\n// 72 00 00 00 29 20 1A 00 00 00 00 00\n// 82 2D 3F 05 00 00 00 00 54 51 53 65 72 76 65 72\n"
      })
  void everyWayOfWritingHexGivesTheSamePacket(String paste) {
    Run run = Run.decodeInput(paste);
    assertThat(run.one("/hex")).isEqualTo(WALK_HEX);
    assertThat(run.status()).as(run.err()).isZero();
  }

  @Test
  void aFileSavedAsUtf16IsReadAlike() {
    assertThat(Run.withInput(
                ("\uFEFF" + WALK + "\r\n").getBytes(UTF_16LE), "decode", "--format", "jsonl", "-")
            .one("/hex"))
        .isEqualTo(WALK_HEX);
  }

  @Test
  void rowsThatHexdumpLeftOutAreRestored(@TempDir Path folder) throws Exception {
    byte[] packet = Arrays.copyOf(HexFormat.of().parseHex("5400f10380d51700"), 84);
    Path raw = Files.write(folder.resolve("item.bin"), packet);
    for (String dump : List.of(
        Outside.run("hexdump", "-C", raw),
        Outside.run("xxd", raw),
        Outside.run("xxd", "-p", raw),
        Outside.run("xxd", "-i", raw).replaceAll("unsigned int.*", ""))) {
      assertThat(Run.decodeInput(dump, "--patch", "5017").one("/hex"))
          .as(dump)
          .isEqualTo(HexFormat.of().formatHex(packet));
    }
  }

  @Test
  void aConsoleDumpComesFromTheClient() {
    Run run = Run.decodeInput(
        "Missing packet 1024, Length 8\n0000:  08 00 00 04 01 00 00 00                           | ........ |\n");
    assertThat(run.one("/from") + " " + run.one("/fields/strength")).isEqualTo("client 1");
  }

  @Test
  void packeteerRowsAreCutByColumn() {
    Run run = Run.decodeInput(
        "[C->S] Id: 005B | Size: 20\n    5B 0A F4 00 0F F2 04 01 01 00 00 00 0F 02 00 00  AB CD EF 01 23 4\n    4F 00 95 00                                      12 3\n\n[S->C] PacketId: 00F6 | Size: 8\n    F6 04 B3 00 01 00 00 00                          ........\n");
    assertThat(run.each("/hex"))
        .containsExactly("5b0af4000ff20401010000000f0200004f009500", "f604b30001000000");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@X[91]RChi[2]",
        "@X[RChi[2][1]",
        "@X[RChi{2}{1}",
        "\"@X[RChi\" & Chr(2) & Chr(1)",
        "@X[RChi + Convert.ToChar(2) + (char)1",
        "\"@X[RChi\\u0002\"",
        "@X[RChi\\x02\\x01",
        "{in:Chat}{i:843}{s:\"hi\"}",
        "Incoming[24] -> @X[91]RChi[2]",
        "INCOMING (h:24, l:8) --> @X[91]RChi[2]",
        "[10:00:00:123] [room.say] > [1] @X[RChi\u0002\u0001",
        "2026-01-02T10:00:00.000 INFO  [x] - SENT: 24 / @X[RChi{2}{1}"
      })
  void everyHabboNotationGivesTheSamePacket(String paste) {
    assertThat(Run.decode("--text", paste).one("/hex")).isEqualTo("40585b524368690201");
    assertThat(Run.decodeInput(paste + "\n").one("/hex")).isEqualTo("40585b524368690201");
  }

  @Test
  void expressionsGiveWhatGEarthGives() {
    for (JsonNode vector : Outside.vectors("habbo").at("/expressions/cases")) {
      String format = vector.get("format").asText();
      String expected = vector.get("result_hex").asText();
      // Left out: G-Earth's own faults, its unresolved names, and old forms that only it rejects.
      if (vector.size() > 3
          || expected.contains("ffff0") && !expected.contains("ffffff")
          || expected.startsWith("ffff")
          || vector.get("text").asText().startsWith("{l}")) {
        continue;
      }
      Run run = Run.decode(
          "--game",
          "habbo",
          "--patch",
          format.equals("flash") ? "flash" : "v14",
          "--from",
          format.endsWith("c2s") ? "client" : "server",
          "--text",
          vector.get("text").asText());
      if (expected.startsWith("!")) {
        assertThat(run.status()).as("%s", vector).isOne();
      } else {
        assertThat(run.one("/hex")).as("%s", vector).contains(expected);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "18 00 15 27 72 00 00 00 29 20|cut off",
        "00 00 15 27 72 00|length 0 is impossible",
        "18 00 15 27 7 00|odd number of hex digits",
        "18 00 15 27 7G 00 00|is not hex"
      })
  void theGoodPacketsAroundABadOneComeOut(String bad, String error) {
    for (String joint : List.of("\n", " ")) {
      Run run = Run.decodeInput(String.join(joint, WALK, bad, WALK));
      assertThat(run.records().stream()
              .filter(record -> !record.has("error"))
              .map(record -> record.get("hex").asText()))
          .as(run.err())
          .containsExactly(WALK_HEX, WALK_HEX);
      assertThat(run.err()).contains(error, joint.equals(" ") ? "line 1" : "line 2");
      assertThat(run.status()).isOne();
    }
  }

  @Test
  void aCountLargerThanTheBodyIsAnErrorWithThePartThatWasRead() {
    Run run = Run.decode("--from", "server", "--text", "BJPCIJK[1]@F5.0[2][1]");
    assertThat(run.err())
        .contains(
            "Habbo server message 138: 'ids' counts 12 entries, but the body ends inside entry 4 (offset 5)");
    assertThat(run.each("/fields/ids/2")).containsExactly("3", "");
    assertThat(run.status()).isOne();
  }

  @Test
  void anFfxiSizeOfZeroEndsTheWalkAndLosesNoByte() {
    Run run =
        Run.decode("--game", "ffxi", "--from", "server", "--hex", "f604b30001000000 15000000 aabb");
    assertThat(run.each("/hex")).containsExactly("f604b30001000000", "15000000aabb");
    assertThat(run.err()).contains("size of zero");
  }

  @Test
  void theSecondByteOfAKanaIsNoBackslashAndAPhraseIsOneUnit() {
    assertThat(Run.decode(
                "--game",
                "ffxi",
                "--from",
                "client",
                "--hex",
                "B5 08 02 00 00 00 83 5C FD 02 02 01 0B FD 00 00")
            .one("/fields/text"))
        .isEqualTo("ソ⟨phrase 0202010B⟩");
    assertThat(Run.decode(
                "--game",
                "ffxi",
                "--from",
                "client",
                "--hex",
                "B5 08 02 00 00 00 FD 07 02 00 0B FD 41 00 42 42")
            .one("/fields/text"))
        .isEqualTo("⟨item 0702000B⟩A");
  }

  @Test
  void packedNamesMatchTheGameAndLoseNoLetter() {
    for (JsonNode vector : Outside.vectors("ffxi").get("packed_names")) {
      TextCodec codec = TextCodec.named(vector.get("alphabet").asText());
      byte[] packed = HexFormat.of().parseHex(vector.get("hex").asText());
      assertThat(codec.decode(packed, 0, codec.end(packed, 0, packed.length)))
          .isEqualTo(vector.get("text").asText());
      assertThat(Arrays.copyOf(codec.encode(vector.get("text").asText()), packed.length))
          .isEqualTo(packed);
    }
    TextCodec linkshell = TextCodec.named("linkshell");
    assertThat(linkshell.encode("iqpaKupo")).contains((byte) '%', (byte) 0x14);
    byte[] withZero = linkshell.encode("apFcdbx");
    byte[] zeroInside = TextCodec.named("signature").encode("0F0A");
    assertThat(linkshell.decode(withZero, 0, withZero.length)).isEqualTo("apFcdbx");
    assertThat(zeroInside[1]).isZero();
    assertThat(TextCodec.named("signature")
            .decode(zeroInside, 0, TextCodec.named("signature").end(zeroInside, 0, 3)))
        .isEqualTo("0F0A");
  }

  @Test
  void aLaterLoginAnswerDoesNotFitAnEarlyPatch() {
    String answer =
        "34001f0441420f00f7513a9cb8160000000000003139322e302e322e3130" + "00".repeat(22);
    Run early = Run.decode("--game", "conquer", "--patch", "5017", "--hex", answer);
    assertThat(early.one("/error")).contains("does not fit");
    assertThat(early.out()).doesNotContain("address", "f7513a9c");
    assertThat(Run.decode("--hex", answer).one("/fields/address")).isEqualTo("192.0.2.10");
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
