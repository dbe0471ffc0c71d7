package dev.wirelore.scout;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wirelore.core.Codec;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Games;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.spi.Framing;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
import dev.wirelore.testing.Readings;
import dev.wirelore.testing.Records;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScoutTest {
  /** Bare messages of a protocol about which nothing is known. */
  private static List<Reading> rows(int count, IntFunction<byte[]> row) {
    return Readings.of(
        new ReadOptions().game(Games.named("raw")),
        context -> IntStream.range(0, count)
            .forEach(i -> context.packets(row.apply(i), null, Origin.NONE)));
  }

  private static Proposal habbo(String text) {
    String hex = HexFormat.of().formatHex((text + "\1").getBytes(US_ASCII));
    return Scout.propose(Readings.ofHex(Readings.options("habbo", "v14", "server"), hex), null);
  }

  private static String types(Proposal proposal) {
    return proposal.split(0).stream().map(Piece::type).collect(Collectors.joining(" "));
  }

  private static String evidence(Proposal proposal) {
    return proposal.parts().stream()
        .map(part -> part.type() + " " + part.evidence())
        .collect(Collectors.joining("\n"));
  }

  @Test
  void textAfterANumberIsNotTakenForMoreNumbers() {
    assertThat(habbo("@XISelling chairs\2").split(0))
        .map(piece -> piece.value().toString())
        .containsExactly("1", "Selling chairs");
  }

  @Test
  void aCountAndItsGroupsAreFoundInOnePacket() {
    assertThat(WireDraft.file(List.of(habbo("NDKQAgarden\2RAkitchen\2SAcellar\2"))))
        .contains("count0: vl64", "Server900Entry[count0]", "unknown1: string");
  }

  @ParameterizedTest
  @CsvSource({
    "scout-truth.jsonl, v14, true, 0.97, 0.99",
    "scout-truth-flash.jsonl, flash, false, 0.99, 0.99",
    // G-Earth's guesser gets 0.833.
    "scout-truth-flash.jsonl, flash, true, 0.88, 0.89"
  })
  void mostPacketsOfTheTruthFilesAreSplitExactly(
      String file, String patch, boolean zerosCount, double alone, double grouped) {
    List<JsonNode> truth = Outside.lines(Outside.shared("games/habbo/" + file)).stream()
        .map(Records::parse)
        .toList();
    Protocol protocol = Definitions.builtIn().protocol("habbo");
    Codec codec = protocol.codec(protocol.patch(patch));
    Framing framing = Games.named("habbo").framing(codec.patch());
    for (boolean each : List.of(true, false)) {
      var groups = new LinkedHashMap<Object, List<Reading>>();
      for (int i = 0; i < truth.size(); i++) {
        JsonNode line = truth.get(i);
        Packet packet = framing.frame(
            line.get("header").asInt(),
            Sender.named(line.get("direction").asText()),
            Map.of(),
            Pcap.hex(line.get("body")));
        groups
            .computeIfAbsent(
                each ? i : List.of(packet.id(), packet.sender()), fresh -> new ArrayList<>())
            .add(new Reading(i, packet, codec, null));
      }
      int exact = 0;
      for (Proposal proposal : Scout.proposeAll(groups.values(), null)) {
        for (int i = 0; i < proposal.samples().size(); i++) {
          JsonNode guess = Records.JSON.valueToTree(proposal.split(i));
          guess.forEach(field -> ((ObjectNode) field).remove("value"));
          Reading sample = proposal.samples().get(i);
          JsonNode fields = truth.get((int) sample.number()).get("fields");
          boolean same = zerosCount
              ? guess.equals(fields)
              : notZero(guess, sample).equals(notZero(fields, sample));
          exact += same ? 1 : 0;
        }
      }
      assertThat(exact / (double) truth.size()).isGreaterThanOrEqualTo(each ? alone : grouped);
    }
  }

  /** Nothing in a run of zero bytes says how it divides. */
  private static List<JsonNode> notZero(JsonNode fields, Reading sample) {
    byte[] body = sample.packet().body();
    return fields
        .valueStream()
        .filter(field -> IntStream.range(0, field.get("length").asInt())
            .anyMatch(i -> body[field.get("offset").asInt() + i] != 0))
        .toList();
  }

  @Test
  void widthsByteOrderAndEvidenceAreFoundForARawProtocol() {
    var random = new Random(1);
    List<Reading> rows = rows(
        200,
        i -> ByteBuffer.allocate(15)
            .put((byte) random.nextInt(4))
            .putShort((short) (200 + i))
            .putFloat(random.nextFloat() * 90)
            .putInt(70_000_000 + i * 400 + random.nextInt(9))
            .putInt(random.nextInt(900_000))
            .array());
    assertThat(types(Scout.propose(rows, null))).isEqualTo("u8 u16be f32be u32be u32be");
    assertThat(evidence(Scout.propose(rows, null)))
        .contains(
            "an enum: 0, 1, 2, 3",
            "a counter: rises by 1 each packet",
            "a timestamp: rises by about 400");
  }

  @Test
  void aFieldThatChangesOnlyLateInALongLogIsSeen() {
    List<Reading> rows = rows(
        5000,
        i -> ByteBuffer.allocate(5)
            .putInt(0xE0000000 + i * 400)
            .put((byte) (i == 4321 ? 7 : 0))
            .array());
    assertThat(evidence(Scout.propose(rows, ByteOrder.BIG_ENDIAN)))
        .contains("u32be", "a timestamp: rises by 400", "an enum: 0, 7")
        .doesNotContain("always");
  }

  @Test
  void anIdThatIsOftenZeroStaysOneField() {
    var random = new Random(1);
    List<Reading> rows = rows(
        30,
        i -> ByteBuffer.allocate(5)
            .putInt(i % 3 == 0 ? 0x02037000 + random.nextInt(3) : 0)
            .put((byte) (i * 7))
            .array());
    assertThat(types(Scout.propose(rows, ByteOrder.BIG_ENDIAN))).isEqualTo("u32be u8");
  }

  @Test
  void aCountedArrayIsFound() {
    var random = new Random(2);
    List<Reading> rows = rows(60, i -> {
      int count = 1 + random.nextInt(5);
      ByteBuffer row =
          ByteBuffer.allocate(2 + 6 * count).order(ByteOrder.LITTLE_ENDIAN).putShort((short) count);
      IntStream.range(0, count)
          .forEach(
              entry -> row.putShort((short) random.nextInt(900)).putFloat(random.nextFloat() * 50));
      return row.array();
    });
    assertThat(WireDraft.file(List.of(Scout.propose(rows, ByteOrder.LITTLE_ENDIAN))))
        .contains("count: u16", "[count]", "unknown2: f32");
  }

  @Test
  void randomBytesGiveNoFields() {
    for (int seed = 0; seed < 10; seed++) {
      var random = new Random(seed);
      List<Reading> rows = rows(
          20 + 40 * seed,
          i -> Arrays.copyOfRange(new BigInteger(319, random).setBit(318).toByteArray(), 1, 40));
      assertThat(types(Scout.propose(rows, null))).isEqualTo("bytes");
    }
  }
}
