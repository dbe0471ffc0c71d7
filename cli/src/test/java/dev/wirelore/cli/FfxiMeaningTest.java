package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Records;
import java.math.BigInteger;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The notes of FFXI's layouts, on packets that are packed here. */
class FfxiMeaningTest {
  private static final String RESULT = "/targets/0/results/0";
  private static final String MIRA = "5edda5";

  /** A packet from pairs of a bit's offset and a value. */
  private static String packet(int id, int size, long... pairs) {
    BigInteger bits = BigInteger.valueOf(id | size / 4 << 9);
    for (int i = 0; i < pairs.length; i += 2) {
      bits = bits.or(BigInteger.valueOf(pairs[i + 1]).shiftLeft((int) pairs[i]));
    }
    byte[] bytes = new byte[size];
    for (int i = 0; i < size; i++) {
      bytes[i] = bits.shiftRight(8 * i).byteValue();
    }
    return HexFormat.of().formatHex(bytes);
  }

  private static JsonNode decode(String from, String hex) {
    Run run = Run.of("decode", "--game", "ffxi", "--from", from, "--format", "jsonl", "--hex", hex);
    return Records.parse(new String(run.bytes(), UTF_8));
  }

  private static JsonNode action(int command, long argument, int message, int value) {
    return decode(
        "server",
        packet(0x028, 36, 72, 1, 82, command, 86, argument, 182, 1, 213, value, 230, message));
  }

  private static String json(JsonNode node) {
    return node.toString().replace("\"", "");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      1 | 1   | 42  | {damage:42}
      4 | 7   | 30  | {healing:30}
      4 | 227 | 90  | {damage:90}
      4 | 228 | 25  | {mpDrained:25}
      1 | 31  | 1   | {shadows:1}
      8 | 327 | 144 | {spell:144}
      4 | 230 | 40  | {buff:40}
      7 | 43  | 32  | {weaponSkill:32}
      7 | 43  | 300 | {monsterSkill:300}
      9 | 28  | 4112 | {item:4112}
      5 | 28  | 50  | ''
      4 | 230 | 0   | ''
      6 | 420 | 11  | ''
      """)
  void aValueHasTheKindOfItsMessage(int command, int message, int value, String derived) {
    assertThat(json(action(command, 1, message, value).at("/derived" + RESULT))).isEqualTo(derived);
  }

  @ParameterizedTest
  @CsvSource({
    "4, 144, 2, Fire",
    "6, 35, 119, Provoke",
    "3, 32, 185, Fast Blade",
    "3, 66, 317, Jump",
    "3, 41, 125, Steal",
    "3, 41, 0, ''",
    "4, 32, 78, ''",
    "11, 300, 185, ''"
  })
  void anArgumentIsNamedByItsCommandAndMessage(int command, int id, int message, String name) {
    assertThat(action(command, id, message, 0).at("/labels/argument").asText()).isEqualTo(name);
  }

  @Test
  void addedEffectsAndReactionsHaveKindsOfTheirOwn() {
    String hex =
        packet(0x028, 48, 72, 1, 82, 1, 182, 1, 271, 1, 282, 9, 299, 161, 309, 1, 320, 5, 334, 44);
    assertThat(json(decode("server", hex).at("/derived" + RESULT)))
        .isEqualTo("{addedEffect:{hpDrained:9},reaction:{damage:5}}");
  }

  @Test
  void theArgumentOfAStartIsText() {
    assertThat(action(8, 1752654179, 327, 1).at("/derived/tag").asText()).isEqualTo("cawh");
  }

  @Test
  void requestsAndBattleLinesNameWhatTheyAreAbout() {
    assertThat(json(decode("client", packet(0x01A, 28, 80, 3, 96, 1)).at("/labels")))
        .isEqualTo("{spell:Cure}");
    assertThat(json(decode("server", packet(0x029, 28, 96, 33, 192, 206)).at("/labels")))
        .isEqualTo("{parameter1:Haste}");
  }

  @Test
  void aStructOnSeveralLinesIsMarkedAsNotSentToo() {
    String hex = packet(0x00E, 56, 80, 1, 256, 0xFFFFFFFFL);
    Run run = Run.of("decode", "--game", "ffxi", "--from", "server", "--hex", hex);
    assertThat(new String(run.bytes(), UTF_8).lines()).contains("  state (not sent)");
  }

  @Test
  void aMoveSendsNoHitPoints() {
    assertThat(decode("server", packet(0x00E, 56, 80, 1)).at("/unsent"))
        .map(JsonNode::asText)
        .contains("hpPercent", "claimerId")
        .doesNotContain("x");
    assertThat(decode("server", packet(0x00E, 56, 80, 4)).at("/unsent"))
        .map(JsonNode::asText)
        .contains("x")
        .doesNotContain("hpPercent");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      12345 | 000000000000000000000000 MIRA | {signature:{name:Mira}}
      4381  | 000000000000000000000000 MIRA | {signature:{name:Mira}}
      5414  | 1e0001000000000001020304 MIRA | ''
      216   | 000000000000000000000000 MIRA | ''
      12345 | 00                            | ''
      17000 | 0280191000                    | ''
      15840 | 010700d0 01000000 02000000    | {enchantment:{charges:7,usable:true,nextUseTime:1,activationTime:2}}
      17000 | 0283 0000 0100 3c00           | {augmentation:{kind:2,system:131,path:1,rank:15}}
      17000 | 0243 1910 0000 0000 0000 2c81 | {augmentation:{kind:2,system:67,augments:[{id:25,step:2},{id:0,step:0},{id:0,step:0},{id:0,step:0}],trial:300,trialComplete:true}}
      515   | 00                            | ''
      515   | 09000000 0000 21f3 03 9cf3cefc | {linkshell:{id:9,red:1,green:2,blue:3,kind:3,name:Moon}}
      """)
  void extraDataIsUnpackedWhereTheItemShowsItsForm(int item, String extra, String derived) {
    String bytes = extra.replace("MIRA", MIRA).replace(" ", "");
    String hex =
        packet(0x020, 44, 96, item).substring(0, 34) + bytes + "0".repeat(54 - bytes.length());
    assertThat(json(decode("server", hex).at("/derived"))).isEqualTo(derived);
  }

  @Test
  void theRealLogsNameTheSpellsAndTheBuffsThatTheyGive() {
    Run run = Run.of(
        "decode",
        "--fields",
        "labels.argument,labels.targets.results.buff",
        Outside.shared("games/ffxi/data/packetviewer-2022/incoming/0x028.log").toString());
    assertThat(new String(run.bytes(), UTF_8).lines())
        .contains("Protect III\tProtect", "Shell\tShell", "Refresh\tRefresh", "Sneak\tSneak");
  }
}
