package dev.wirelore.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.core.Games;
import dev.wirelore.core.internal.syntax.Parser;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Records;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Packets as working servers and clients build them, which one patch's table once misread in another. */
class AuditTest {
  /** A Conquer server packet of zeros, with bytes given as pairs of an offset and hex. */
  private static JsonNode conquer(String patch, String from, int id, int length, Object... values) {
    byte[] bytes = new byte[length];
    Bytes.put(bytes, 0, 4, false, length | (long) id << 16);
    for (int i = 0; i < values.length; i += 2) {
      byte[] value = HexFormat.of().parseHex((String) values[i + 1]);
      System.arraycopy(value, 0, bytes, (int) values[i], value.length);
    }
    return sure(Run.decode(
        "--game",
        "conquer",
        "--patch",
        patch,
        "--from",
        from,
        "--hex",
        HexFormat.of().formatHex(bytes)));
  }

  private static JsonNode sure(Run run) {
    assertThat(run.one("/error") + run.one("/doubt")).isEmpty();
    return run.records().get(0).get("fields");
  }

  private static List<String> at(JsonNode fields, String... pointers) {
    return Arrays.stream(pointers)
        .map(pointer -> fields.at("/" + pointer).asText())
        .toList();
  }

  private static List<String> leaves(JsonNode node) {
    return node.isContainerNode()
        ? node.valueStream().flatMap(child -> leaves(child).stream()).toList()
        : List.of(node.isBoolean() ? node.asBoolean() ? "1" : "0" : node.asText());
  }

  @ParameterizedTest
  @CsvSource({"5065,1014,52,90,96", "5517,10014,86,218,226", "5619,10014,92,226,233"})
  void aSpawnHasItsPositionAndNamesWhereItsPatchPutsThem(
      String patch, int id, int position, int names, int length) {
    JsonNode fields =
        conquer(patch, "server", id, length, position, "2c01c800", names, "0103416e6e");
    assertThat(at(fields, "x", "y")).containsExactly("300", "200");
    assertThat(leaves(fields)).contains("Ann");
  }

  @Test
  void conquerItemsSpellsAndLogins() {
    assertThat(at(
            conquer("5517", "server", 1008, 68, 24, "0d17", 33, "09"),
            "socket1",
            "socket2",
            "plus"))
        .containsExactly("13", "23", "9");
    assertThat(at(
            conquer("5517", "server", 1105, 84, 16, "02", 20, "0b", 52, "0c"),
            "hits/0/target",
            "hits/1/target"))
        .containsExactly("11", "12");
    assertThat(leaves(conquer("5619", "client", 1028, 16, 4, "64", 10, "01", 12, "07")))
        .containsSubsequence("100", "1", "7");
    assertThat(at(
            conquer("5065", "server", 1055, 34, 4, "01", 12, "312e322e332e34", 28, "b816"),
            "address",
            "port"))
        .containsExactly("1.2.3.4", "5816");
    assertThat(at(conquer("5187", "client", 10010, 36, 4, "2a", 20, "89"), "character", "action"))
        .containsExactly("42", "137");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      r31     | server | {h:229}{i:1}{s:"ADM"}{i:1}{i:1}{s:"ADM"}                          | 1 ADM 1 1 ADM
      origins | server | {h:34}{i:1}{i:0}{i:3}{i:4}{s:"0.0"}{i:2}{i:2}{s:"/mv 3,5,0.0/"}   | 1 0 3 4 0.0 2 2
      origins | client | Outgoing[90] -> AZTAKPAH                                          | -4 3 4 0
      origins | server | Incoming[93] -> A[93]4[2]RBchair[2]KPAIIH0.0[2]0,0,0[2][2]H1[2]HMM | 4 10 chair 3 4
      v14     | server | CtJHIHQCPAJHMHJSFQBHRAHMHHJHHIH                                   | 1 0 13 2 27 9
      """)
  void habboPacketsGiveTheirValuesInOrder(String patch, String from, String text, String values) {
    assertThat(leaves(sure(Run.decode("--patch", patch, "--from", from, "--text", text))))
        .containsSubsequence(values.split(" "));
  }

  @Test
  void aModeratorsBanHasEveryLengthAndItsHours() {
    String ban = "{\"game\":\"habbo\",\"patch\":\"v14\",\"from\":\"client\",\"id\":200,\"fields\":"
        + "{\"target\":0,\"action\":2,\"text\":\"a\",\"notes\":\"b\",\"subject\":\"Ben\"%s}}";
    Run whole = Run.withInput(
        ban.formatted(",\"hours\":2,\"banMachine\":true,\"banAddress\":false"),
        "encode",
        "--format",
        "text",
        "-");
    assertThat(whole.out() + whole.err()).isEqualTo("@@RCHHJ@Aa@Ab@CBenJIH\n");
    assertThat(Run.withInput(ban.formatted(""), "encode", "-").err())
        .contains("earlier release", "'hours' is missing");
  }

  @Test
  void ffxiLanguagesAndPets() {
    Function<String, JsonNode> fields =
        hex -> sure(Run.decode("--game", "ffxi", "--from", "server", "--hex", hex));
    assertThat(at(
            fields.apply("B40C0100 18000000 01000000 00000100 00000100 02000000"),
            "partyLanguages"))
        .containsExactly("2");
    assertThat(at(
            fields.apply("68100100 04070004 01000000 00076464 00000000 00000000 50757000 00000000"),
            "entityIndex",
            "petIndex"))
        .containsExactly("1024", "1792");
  }

  @Test
  void everyValueThatHavanaWroteComesOutInOrder() {
    Path recording = Outside.shared("recordings/havana-r31.jsonl");
    List<JsonNode> written = Outside.lines(recording).stream().map(Records::parse).toList();
    List<JsonNode> read = Run.decode(recording, "--show-secrets").records();
    assertThat(read).hasSameSizeAs(written);
    for (int i = 0; i < read.size(); i++) {
      assertThat(read.get(i).has("error")).as("%s", read.get(i)).isFalse();
      List<String> values = leaves(written.get(i).get("values"));
      if (!values.isEmpty()) {
        assertThat(leaves(read.get(i).get("fields")))
            .as("%s", read.get(i))
            .containsSubsequence(values);
      }
    }
  }

  @Test
  void underOnePercentOfAVisitToKeplerIsInDoubt() {
    Run run = Run.decode(Outside.shared("recordings/kepler-v14-visit.pcap"));
    assertThat(run.each("/patch")).hasSize(1017).containsOnly("v14");
    assertThat(run.each("/doubt")).filteredOn(doubt -> !doubt.isEmpty()).hasSizeLessThan(10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"conquer", "habbo", "ffxi"})
  void everyLayoutSaysWhenItIsSentAndWhoConfirmsIt(String game) {
    List<Syntax.WireFile> files =
        Games.named(game).definitions().stream().map(Parser::parse).toList();
    Set<String> exemplified = files.stream()
        .flatMap(file -> file.examples().stream())
        .map(example -> example.message().text())
        .collect(Collectors.toSet());
    assertThat(files.stream()
            .flatMap(file -> file.messages().stream())
            .filter(message -> message.items() != null))
        .isNotEmpty()
        .allSatisfy(message -> {
          String name = message.name().text();
          assertThat(message.doc()).as(name).isNotEmpty();
          if (!game.equals("ffxi")) {
            assertThat(message.provenance().confirmed()).as(name).isNotNull();
            assertThat(message.provenance().confirmed().isEmpty()
                    || message.items().isEmpty()
                    || exemplified.contains(name))
                .as(name)
                .isTrue();
          }
        });
  }
}
