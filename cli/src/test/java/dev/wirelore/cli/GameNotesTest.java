package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Records;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the notes in Conquer's and Habbo's layouts give. */
class GameNotesTest {
  private static final int ROWAN = 1_000_777;
  private static final int PHEASANT = 400_123;

  private static String visit() {
    return Outside.shared("recordings/kepler-v14-visit.pcap").toString();
  }

  private static Run entities(String... input) {
    return Run.of(Stream.concat(Stream.of("entities", "--format", "jsonl"), Stream.of(input))
        .toArray(String[]::new));
  }

  private static List<String> rows(Run run, String... pointers) {
    return run.records().stream()
        .map(row -> String.join(
                " ", Stream.of(pointers).map(at -> row.at(at).asText()).toList())
            .strip())
        .toList();
  }

  @Test
  void habboUsersStandWhereTheirLastPacketPutThem() {
    var last = new HashMap<String, String>();
    var names = new HashMap<String, String>();
    for (var packet : Run.decode(visit(), "--where", "id == 28 || id == 34").records()) {
      for (var user : packet.at("/fields/users")) {
        String key = packet.get("stream").asText() + " " + user.get("roomIndex").asText();
        if (user.has("name")) {
          names.put(key, user.get("name").asText().replaceAll(".*\4", ""));
          last.put(key, user.get("location").asText());
        } else {
          last.put(
              key,
              user.get("x").asText() + " " + user.get("y").asText() + " "
                  + user.get("z").asText());
        }
      }
    }
    assertThat(names.values()).contains("Alice", "Bob", "Rex", "Xenia");
    assertThat(rows(entities(visit()), "/seen/stream", "/id", "/name", "/x", "/y", "/z"))
        .containsExactlyInAnyOrderElementsOf(last.keySet().stream()
            .map(key -> key + " " + names.get(key) + " " + last.get(key))
            .toList());
  }

  @Test
  void everyProductStatusAndHandItemOfTheVisitIsSplit() {
    int products = 0;
    for (var page : Run.decode(visit(), "--where", "name == 'CATALOGUE_PAGE'").records()) {
      for (int i = 0; i < page.at("/fields/entries").size(); i++) {
        var entry = page.at("/fields/entries/" + i);
        if (entry.get("key").asText().equals("p")) {
          String[] cells = entry.get("value").asText().split("\t");
          var product = page.at("/derived/entries/" + i + "/product");
          assertThat(product.path("price").asText()).isEqualTo(cells[2]);
          assertThat(product.path("saleCode").asText()).isEqualTo(cells[8]);
          products++;
        }
      }
    }
    assertThat(products).isPositive();
    Run statuses = Run.decode(visit(), "--where", "name == 'USER_STATUSES'");
    assertThat(statuses.records().stream()
            .map(each -> each.at("/derived/users/0/doing").size()))
        .isEqualTo(statuses.records().stream()
            .map(each -> each.at("/fields/users/0/actions").size())
            .toList());
    Run hands = Run.decode(visit(), "--where", "name == 'INVENTORY'");
    assertThat(hands.each("/derived/items/0/state"))
        .isEqualTo(hands.records().stream()
            .map(hand -> hand.at("/fields/items/0"))
            .map(item -> item.path("details").path(item.path("kind").asText().equals("S") ? 2 : 0))
            .map(state -> state.asText())
            .toList())
        .contains("Alice\t26-12-2026\tWell/done");
  }

  @Test
  void redactLeavesNoNameOfTheVisit() {
    assertRedacted(List.of("Alice", "Bob", "Rex"), visit());
  }

  private static void assertRedacted(List<String> names, String... input) {
    assertThat(entities(input).out()).contains(names);
    Run redacted =
        Run.of(Stream.concat(Stream.of("redact"), Stream.of(input)).toArray(String[]::new));
    Run decoded = Run.withInput(redacted.bytes(), "decode", "--format", "jsonl", "-");
    assertThat(decoded.records())
        .anyMatch(record -> record.path("labels").toString().contains("Player"));
    for (Run run : List.of(redacted, decoded, Run.withInput(redacted.bytes(), "entities", "-"))) {
      assertThat(run.out()).contains("Player").doesNotContain(names);
    }
  }

  /** Pia has the user id 3 and the room index 2. She steps, index 3 talks, and then she does. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '#',
      value = {
        "v14; @\\i:2[13]a:3[13]n:Pia[13]s:F[13]l:1 1 0.0[13][1]"
            + "@b2 4,5,1.0,2,2/sit 1.5/mv 4,6,0.0/[13][1]@XKa[2][1]@XJb[2][1]",
        "r39; @\\IKPia[2][2]f[2]JII0.0[2]HIF[2]MMM[2][1]"
            + "@bIJPAQA1.0[2]JJ/sit 1.5/mv 4,6,0.0/[2][1]@XKa[2]H[1]@XJb[2]H[1]",
        "origins; @\\IJPia[2]f[2]F[2][2]II0.0[2][2][2]I[1]"
            + "@bIJPAQA1.0[2]JJ/sit 1.5/mv 4,6,0.0/[2][1]@XKa[2][1]@XJb[2][1]",
        "flash; {h:374}{i:1}{i:3}{s:\"Pia\"}{s:\"\"}{s:\"f\"}{i:2}{i:1}{i:1}{s:\"0.0\"}{i:0}{i:3}|"
            + "{h:1640}{i:1}{i:2}{i:4}{i:5}{s:\"1.0\"}{i:2}{i:2}{s:\"/sit 1.5/mv 4,6,0.0/\"}|"
            + "{h:1446}{i:3}{s:\"a\"}{i:0}{i:0}{i:0}{i:0}|{h:1446}{i:2}{s:\"b\"}{i:0}{i:0}{i:0}{i:0}"
      })
  void habboKnowsUsersByRoomIndexInEveryEra(String patch, String packets) {
    String text = packets.replace("|", "\n").replace("[1]", "[1]\n");
    String[] as = {"--game=habbo", "--from=server", "--patch=" + patch, "--format=jsonl", "-"};
    Map<String, Run> runs = new HashMap<>();
    for (String command : List.of("decode", "entities")) {
      runs.put(
          command,
          Run.withInput(
              text, Stream.concat(Stream.of(command), Stream.of(as)).toArray(String[]::new)));
    }
    assertThat(rows(runs.get("entities"), "/id", "/name", "/x", "/y", "/z"))
        .containsExactly("2 Pia 4 5 1.0");
    assertThat(rows(runs.get("decode"), "/labels/roomIndex", "/labels/index").subList(2, 4))
        .containsExactly("", "Pia");
    assertThat(runs.get("decode").records().get(1).at("/derived/users/0/doing"))
        .isEqualTo(Records.parse("""
            [{"verb":"sit","height":"1.5"},{"verb":"mv","x":"4","y":"6","z":"0.0"}]"""));
  }

  private static ByteBuffer packet(int id, int length) {
    return ByteBuffer.allocate(length)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putShort((short) length)
        .putShort((short) id);
  }

  private static ByteBuffer spawn(int character, String name, int x, int y) {
    return packet(1014, 94 + name.length())
        .putInt(4, character)
        .putInt(52, x | y << 16)
        .put(90, (byte) 1)
        .put(91, (byte) name.length())
        .put(92, name.getBytes(US_ASCII));
  }

  private static ByteBuffer action(int action, int data, int x, int y) {
    return packet(1010, 24)
        .putInt(8, ROWAN)
        .putInt(12, data)
        .putInt(16, x | y << 16)
        .putShort(22, (short) action);
  }

  /** In patch 5065: two spawns, an arrival in the market, a jump, a step and a blow. */
  private static String[] hunt() {
    List<String> packets = Stream.of(
            spawn(ROWAN, "Rowan", 430, 380),
            spawn(PHEASANT, "Pheasant", 441, 390),
            action(86, 1036, 211, 196),
            action(133, 215 | 199 << 16, 211, 196),
            packet(1005, 12).putInt(4, ROWAN).put(8, (byte) 3),
            packet(1022, 28).putInt(8, ROWAN).putInt(12, PHEASANT).putInt(20, 2))
        .map(each -> HexFormat.of().formatHex(each.array()) + "5451536572766572")
        .toList();
    return new String[] {"--game=conquer", "--patch=5065", "--hex=" + String.join("", packets)};
  }

  @Test
  void aConquerCharacterEndsWhereItJumpedTo() {
    assertThat(rows(entities(hunt()), "/id", "/name", "/x", "/y", "/labels/map"))
        .containsExactly(ROWAN + " Rowan 215 199 Market", PHEASANT + " Pheasant 441 390");
    assertThat(rows(Run.decode((Object[]) hunt()), "/labels/sender", "/labels/target"))
        .endsWith("Rowan Pheasant");
    assertRedacted(List.of("Rowan"), hunt());
  }

  @Test
  void theExampleCaptureListsItsCharacter() {
    String capture = Outside.ROOT.resolve("examples/conquer.pcap").toString();
    List<String> jumps = rows(
        Run.decode(capture, "--where", "name == 'MsgAction'"),
        "/fields/character",
        "/fields/x",
        "/fields/y");
    assertThat(rows(entities(capture), "/id", "/x", "/y", "/labels/map"))
        .containsExactly(jumps.get(jumps.size() - 1) + " Twin City");
  }
}
