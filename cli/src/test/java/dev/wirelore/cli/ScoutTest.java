package dev.wirelore.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.PacketFile;
import dev.wirelore.testing.Records;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScoutTest {
  @TempDir
  Path folder;

  private static String hexLines(int count, IntFunction<byte[]> row) {
    return IntStream.range(0, count)
        .mapToObj(i -> HexFormat.of().formatHex(row.apply(i)) + "\n")
        .collect(Collectors.joining());
  }

  private static Run scout(String input, String... args) {
    return Run.withInput(
        input, Stream.concat(Stream.of("scout", "-"), Arrays.stream(args)).toArray(String[]::new));
  }

  private static String types(JsonNode record) {
    return record
        .get("fields")
        .valueStream()
        .map(field -> field.get("type").asText())
        .collect(Collectors.joining(" "));
  }

  @Test
  void textAfterANumberIsNotTakenForMoreNumbers() {
    assertThat(Run.of("scout", "--text", "@XISelling chairs[2]").out())
        .contains("first packet: 1 \"Selling chairs\"");
  }

  @Test
  void twoCloseReadingsAreBothShown() {
    assertThat(Run.of("scout", "--text", "@XIHabbo Hotel[2]").out())
        .contains("nearly as likely", ": 1 \"Habbo Hotel\"", ": 1 0 \"abbo Hotel\"");
  }

  @Test
  void aCountAndItsGroupsAreFoundInOnePacket() {
    assertThat(
            Run.of("scout", "--format", "wire", "--text", "NDKQAgarden[2]RAkitchen[2]SAcellar[2]")
                .out())
        .contains("count0: vl64", "Server900Entry[count0]", "unknown1: string");
  }

  @ParameterizedTest
  @CsvSource({"scout-truth.jsonl, v14, 0.85, 0.93", "scout-truth-flash.jsonl, flash, 0.93, 0.98"})
  void mostPacketsOfTheTruthFilesAreSplitExactly(
      String file, String patch, double alone, double grouped) {
    List<JsonNode> truth = Outside.lines(Outside.shared("games/habbo/" + file)).stream()
        .map(Records::parse)
        .toList();
    String records = truth.stream()
        .map(line -> "{\"game\":\"habbo\",\"patch\":\"%s\",\"from\":%s,\"id\":%s,\"rest\":%s}\n"
            .formatted(patch, line.get("direction"), line.get("header"), line.get("body")))
        .collect(Collectors.joining());
    for (boolean each : List.of(true, false)) {
      List<JsonNode> guesses = scout(
              records, "--show-secrets", "--format", "jsonl", "--each=" + each)
          .records();
      guesses.forEach(
          guess -> guess.get("fields").forEach(field -> ((ObjectNode) field).remove("value")));
      assertThat(IntStream.range(0, truth.size())
                  .filter(i -> guesses.get(i).get("fields").equals(truth.get(i).get("fields")))
                  .count()
              / (double) truth.size())
          .isGreaterThanOrEqualTo(each ? alone : grouped);
    }
  }

  @Test
  void widthsByteOrderAndEvidenceAreFoundForARawProtocol() {
    var random = new Random(1);
    String rows = hexLines(
        200,
        i -> ByteBuffer.allocate(15)
            .put((byte) random.nextInt(4))
            .putShort((short) (200 + i))
            .putFloat(random.nextFloat() * 90)
            .putInt(70_000_000 + i * 400 + random.nextInt(9))
            .putInt(random.nextInt(900_000))
            .array());
    assertThat(types(scout(rows, "--game", "raw", "--format", "jsonl").records().get(0)))
        .isEqualTo("u8 u16be f32be u32be u32be");
    assertThat(scout(rows, "--game", "raw").out())
        .contains(
            "an enum: 0, 1, 2, 3",
            "a counter: rises by 1 each packet",
            "a timestamp: rises by about 400");
  }

  @Test
  void aFieldThatChangesOnlyLateInALongLogIsSeen() {
    String rows = hexLines(
        5000,
        i -> ByteBuffer.allocate(5)
            .putInt(0xE0000000 + i * 400)
            .put((byte) (i == 4321 ? 7 : 0))
            .array());
    assertThat(scout(rows, "--game", "raw", "--endian", "big").out())
        .contains("u32be", "a timestamp: rises by 400", "an enum: 0, 7")
        .doesNotContain("always");
  }

  @Test
  void anIdThatIsOftenZeroStaysOneField() {
    var random = new Random(1);
    String rows = hexLines(
        30,
        i -> ByteBuffer.allocate(5)
            .putInt(i % 3 == 0 ? 0x02037000 + random.nextInt(3) : 0)
            .put((byte) (i * 7))
            .array());
    assertThat(types(scout(rows, "--game", "raw", "--endian", "big", "--format", "jsonl")
            .records()
            .get(0)))
        .isEqualTo("u32be u8");
  }

  @Test
  void aCountedArrayIsFound() {
    var random = new Random(2);
    String rows = hexLines(60, i -> {
      int count = 1 + random.nextInt(5);
      ByteBuffer row =
          ByteBuffer.allocate(2 + 6 * count).order(ByteOrder.LITTLE_ENDIAN).putShort((short) count);
      IntStream.range(0, count)
          .forEach(
              entry -> row.putShort((short) random.nextInt(900)).putFloat(random.nextFloat() * 50));
      return row.array();
    });
    assertThat(scout(rows, "--game", "raw", "--endian", "little", "--format", "wire")
            .out())
        .contains("count: u16", "[count]", "unknown2: f32");
  }

  @Test
  void randomBytesGiveNoFieldsAndFewSamplesGiveAWarning() {
    for (int seed = 0; seed < 10; seed++) {
      var random = new Random(seed);
      assertThat(types(scout(
                  hexLines(
                          20 + 40 * seed,
                          i -> new BigInteger(319, random).setBit(318).toByteArray())
                      .replaceAll("(?m)^..", ""),
                  "--game",
                  "raw",
                  "--format",
                  "jsonl")
              .records()
              .get(0)))
          .isEqualTo("bytes");
    }
    assertThat(Run.of("scout", "--hex", DecodeTest.WALK).out()).contains("too little evidence");
  }

  @Test
  void theDefinitionsThatScoutWritesDecodeEverySample() throws IOException {
    for (PacketFile input : PacketFile.all().stream()
        .filter(each -> !each.toString().matches(".*(damaged|dh-offer|2019/outgoing).*"))
        .toList()) {
      String records = Run.decodeWithSecrets(input).out();
      Path wire = Files.write(
          folder.resolve("draft.wire"),
          scout(records, "--show-secrets", "--format", "wire").bytes());
      Run decoded = Run.decodeInput(records, "--defs", wire.toString());
      assertThat(decoded.records())
          .as("%s %s", input, decoded.err())
          .hasSize((int) records.lines().count())
          .noneMatch(record -> record.has("error")
              || record.has("rest")
              || !record.get("name").asText().matches("(Client|Server)\\w+"));
    }
  }

  @Test
  void unknownLeavesOutWhatHasALayout() {
    assertThat(Run.of(
                "scout",
                "--unknown",
                "--format",
                "jsonl",
                Outside.ROOT.resolve("examples/conquer.pcap").toString())
            .each("/id"))
        .containsOnly("2900");
  }

  @Test
  void diffNamesNewMessagesAndChangedFieldsAndBytes() {
    assertThat(Run.of(
                "diff", "--text", "@XHhi[2]a[1]@F5[2][1]", "--text", "@XIhi[2]b[1]@DK[1]@F5[2][1]")
            .out())
        .contains("new: server 4 FILM", "roomIndex: 0 -> 1", "byte 4: 61 -> 62")
        .doesNotContain("text:", "CREDIT");
  }
}
