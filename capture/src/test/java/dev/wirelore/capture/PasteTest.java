package dev.wirelore.capture;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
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

/** Hex and text as people paste them. */
class PasteTest {
  private static final String WALK = Pcap.WALK;
  private static final String WALK_HEX = Pcap.WALK_HEX;

  @Test
  void framingThatAPasteLeftOutIsAdded() {
    assertThat(new Decoding()
            .patch("5517")
            .from("server")
            .hex(WALK.substring(0, 71))
            .one("/hex"))
        .isEqualTo(WALK_HEX);
    assertThat(new Decoding()
            .game("conquer")
            .patch("5517")
            .from("server")
            .id(10005)
            .hex(WALK.substring(12, 71))
            .one("/hex"))
        .isEqualTo(WALK_HEX);
    assertThat(new Decoding().from("client").text("@t@Bhi").one("/hex"))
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
    Decoded run = new Decoding().input(paste);
    assertThat(run.one("/hex")).isEqualTo(WALK_HEX);
    assertThat(run.status()).as(run.err()).isZero();
  }

  @Test
  void aFileSavedAsUtf16IsReadAlike() {
    assertThat(
            new Decoding().input(("\uFEFF" + WALK + "\r\n").getBytes(UTF_16LE)).one("/hex"))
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
      assertThat(new Decoding().patch("5017").input(dump).one("/hex"))
          .as(dump)
          .isEqualTo(HexFormat.of().formatHex(packet));
    }
  }

  @Test
  void aConsoleDumpComesFromTheClient() {
    Decoded run = new Decoding()
        .input(
            "Missing packet 1024, Length 8\n0000:  08 00 00 04 01 00 00 00                           | ........ |\n");
    assertThat(run.one("/from") + " " + run.one("/fields/strength")).isEqualTo("client 1");
  }

  @Test
  void packeteerRowsAreCutByColumn() {
    Decoded run = new Decoding()
        .input(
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
    assertThat(new Decoding().text(paste).one("/hex")).isEqualTo("40585b524368690201");
    assertThat(new Decoding().input(paste + "\n").one("/hex")).isEqualTo("40585b524368690201");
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
      Decoded run = new Decoding()
          .game("habbo")
          .patch(format.equals("flash") ? "flash" : "v14")
          .from(format.endsWith("c2s") ? "client" : "server")
          .text(vector.get("text").asText());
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
      Decoded run = new Decoding().input(String.join(joint, WALK, bad, WALK));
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
    Decoded run = new Decoding().from("server").text("BJPCIJK[1]@F5.0[2][1]");
    assertThat(run.err())
        .contains(
            "Habbo server message 138: 'ids' counts 12 entries, but the body ends inside entry 4 (offset 5)");
    assertThat(run.each("/fields/ids/2")).containsExactly("3", "");
    assertThat(run.status()).isOne();
  }

  @Test
  void anFfxiSizeOfZeroEndsTheWalkAndLosesNoByte() {
    Decoded run = new Decoding().game("ffxi").from("server").hex("f604b30001000000 15000000 aabb");
    assertThat(run.each("/hex")).containsExactly("f604b30001000000", "15000000aabb");
    assertThat(run.err()).contains("size of zero");
  }

  @Test
  void aLaterLoginAnswerDoesNotFitAnEarlyPatch() {
    String answer =
        "34001f0441420f00f7513a9cb8160000000000003139322e302e322e3130" + "00".repeat(22);
    Decoded early = new Decoding().game("conquer").patch("5017").hex(answer);
    assertThat(early.one("/error")).contains("does not fit");
    assertThat(early.out()).doesNotContain("address", "f7513a9c");
    assertThat(new Decoding().hex(answer).one("/fields/address")).isEqualTo("192.0.2.10");
  }
}
