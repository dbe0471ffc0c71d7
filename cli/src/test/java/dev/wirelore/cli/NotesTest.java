package dev.wirelore.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.testing.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Names, second readings, unsent fields and entities, on a protocol of the user's own. */
class NotesTest {
  private static final String WIRE = """
      protocol arena
      frame { length: u8, id: u8, body: bytes(length) }
      table spells { 1 = "Cure", 2 = "Fire" }
      table outcomes { 1, 5..9 = "damage", 2 = "healing", 3 = "spell" }
      flags Updates: u8 { position = 1, name = 2 }
      enum Command: u8 { melee = 0, cast = 1 }
      struct Hit {
        id: u8 in entities
        value: u8
        message: u8
        also damage = value when outcomes(message) == "damage"
        also spell = value in spells when outcomes(message) == "spell" && command == cast
      }
      struct Move { expect "mv ", x: text(until ","), y: text(..) }
      message Update = 1 from server {
        id: u8 in entities
        updates: Updates
        x: u8, y: u8
        if updates.name { name: text(..) player }
        sent x, y when updates.position
        entity { id, .. }
      }
      message Act = 2 from server {
        command: Command
        argument: u16 in spells when command == cast
        also code: text(2) = argument when command == melee
        hits: Hit[prefix u8]
      }
      message Status = 3 from server { actions: text(until "/")[..], also moves: Move = actions }
      message Login = 4 from server { pin: u16 secret in spells, also shown: text(2) = pin }
      """;
  private static final String NAMING = "070107020000476f62";
  private static final String CAST = "0a0201020002071006080103";
  private static final String MELEE = "040200636100";
  private static final String STATUS = "0c0374616c6b2f6d7620342c312f";
  private static final String ALL = CAST + NAMING + CAST + MELEE + STATUS;

  @TempDir
  Path folder;

  private String defs;

  @BeforeEach
  void declare() throws IOException {
    defs = Files.writeString(folder.resolve("arena.wire"), WIRE).toString();
  }

  private Run decode(String hex, String where) {
    return Run.decode("--defs", defs, "--game", "arena", "--hex", hex, "--where", where);
  }

  @Test
  void recordsGainLabelsAndDerivedValuesBesideTheirFields() {
    Run run = decode(ALL, "n > 0");
    assertThat(run.each("/labels/hits[0].id")).containsExactly("", "", "Gob", "", "");
    assertThat(run.each("/labels/argument")).containsExactly("Fire", "", "Fire", "", "");
    assertThat(run.records().get(1).get("unsent")).isEqualTo(Records.parse("[\"x\",\"y\"]"));
    assertThat(run.records().get(2).get("derived"))
        .isEqualTo(Records.parse("{\"hits\":[{\"damage\":16},{\"spell\":1}]}"));
    assertThat(run.each("/derived/code").get(3)).isEqualTo("ca");
    assertThat(run.each("/derived/moves/0/y").get(4)).isEqualTo("1");
    assertThat(Run.withInput(run.bytes(), "encode", "--defs", defs, "-").out().replace("\n", ""))
        .isEqualTo(ALL);
  }

  @Test
  void textShowsThemInPlace() {
    assertThat(Run.of("decode", "--defs", defs, "--game", "arena", "--hex", ALL).out())
        .contains(
            "x        0 (not sent)",
            "argument  2 (Fire)",
            "{id: 7 (Gob), value: 16, message: 6, damage: 16}",
            "spell: 1 (Cure)",
            "code      \"ca\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '#',
      value = {
        "labels.hits.id == 'Gob'; 3",
        "labels['hits[0].id'] == 'Gob'; 3",
        "fields.hits.id == 'Gob'; 3",
        "fields.argument =~ ['Fire', 'Cure']; 13",
        "derived.hits.damage > 10; 13",
        "derived.moves.x == 4; 5",
        "unsent == 'x'; 2"
      })
  void filtersUseThem(String where, String packets) {
    Run run = decode(ALL, where);
    assertThat(String.join("", run.each("/n"))).isEqualTo(packets);
    assertThat(run.err()).doesNotContain("warning");
  }

  @Test
  void eachPacketHasTheNameOfItsOwnMomentOnAnyThread() {
    String hex = IntStream.range(0, 3000)
        .mapToObj(i -> "050107020000%02x".formatted('a' + i % 26) + CAST)
        .collect(Collectors.joining());
    assertThat(decode(hex, "id == 2").each("/labels/hits[0].id"))
        .isEqualTo(IntStream.range(0, 3000)
            .mapToObj(i -> Character.toString('a' + i % 26))
            .toList());
  }

  @Test
  void aNameStaysInItsLog() throws IOException {
    Path first = Files.writeString(folder.resolve("a.txt"), NAMING);
    Path second = Files.writeString(folder.resolve("b.txt"), CAST);
    Run run = Run.decode("--defs", defs, "--game", "arena", first, second);
    assertThat(run.each("/labels/id")).containsExactly("Gob", "");
    assertThat(run.each("/labels/hits[0].id")).containsExactly("", "");
  }

  private Run run(String hex, String... command) {
    return Run.of(Stream.concat(
            Stream.of(command), Stream.of("--defs", defs, "--game", "arena", "--hex", hex))
        .toArray(String[]::new));
  }

  @Test
  void entitiesHaveTheLastValuesThatWereSent() {
    String moved = "040107010509";
    String renamed = "050107020000" + "41";
    Run run = run(moved + NAMING + renamed, "entities", "--format", "jsonl");
    assertThat(run.each("/name")).containsExactly("Gob", "A");
    assertThat(run.each("/id")).containsExactly("7", "7");
    assertThat(run.each("/y")).containsExactly("9", "");
    assertThat(run(moved + NAMING, "entities", "--format", "csv").out().lines())
        .satisfiesExactly(
            headings -> assertThat(headings).startsWith("id,name,x,y,z,"),
            row -> assertThat(row).startsWith("7,Gob,5,9,,"));
    assertThat(run(NAMING + moved, "entities", "--where", "n == 2").out()).contains("Gob");
  }

  @Test
  void fieldsGiveOneRowForEachPacket() {
    Run csv = run(
        NAMING + CAST,
        "decode",
        "--format",
        "csv",
        "--fields",
        "n,name,fields.x,fields.hits.id,labels.argument,size");
    assertThat(csv.out().lines())
        .containsExactly(
            "n,name,fields.x,fields.hits.id,labels.argument,size",
            "1,Update,0,,,9",
            "2,Act,,\"7,8\",Fire,12");
    assertThat(csv.err()).contains("fields.x although it was not sent");
    assertThat(run(CAST, "decode", "--fields", "id,derived.hits.damage").out())
        .isEqualTo("2\t16\n");
    assertThat(run(CAST, "decode", "--fields", "fields.comand").err())
        .contains("did you mean fields.command?");
    assertThat(run(CAST, "decode", "--fields", "command").status()).isEqualTo(2);
  }

  @Test
  void aLineHoldsAWholePacketWithoutItsZeroPadding() {
    assertThat(run("06020063610000" + "00", "decode", "--format", "line").out())
        .isEqualTo(
            "#1  arena any  server  2 Act  8 bytes  command=0 (melee)  argument=24931  hits=[]  code=\"ca\"\n");
    assertThat(run("06020063610000" + "01", "decode").out()).contains("(rest)");
  }

  @Test
  void aSecretGivesNothingAway() {
    assertThat(decode("02040100", "n > 0").out()).doesNotContain("labels", "derived");
  }

  @Test
  void redactLetsNoNameThrough() {
    assertThat(Run.of("redact", "--defs", defs, "--game", "arena", "--hex", ALL).out())
        .contains("Player1")
        .doesNotContain("Gob");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '#',
      value = {
        "x: u8 in spels; did you mean spells?",
        "x: u8, label z in spells; no field is named 'z'",
        "c: Command, x: u8 in spells when c == cats; did you mean cast?",
        "x: u8, also y = x when outcomes(x) == \"damgae\"; did you mean damage?",
        "x: u8, also x = 1; a field is named 'x' too",
        "x: u8, if x > 1 { label x in spells }; give it the condition with 'when'",
        "x: u8, entity { x }; an entity needs an id"
      })
  void aMistakeIsRefusedWithItsPlace(String fields, String advice) throws IOException {
    Files.writeString(Path.of(defs), WIRE + "message Wrong = 9 from server { " + fields + " }");
    Run run = Run.of("check", defs);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("arena.wire:" + (WIRE.lines().count() + 1), advice);
  }

  @Test
  void theNewWordsStayUsableAsNames() throws IOException {
    Files.writeString(
        Path.of(defs),
        WIRE + "struct table { label: u8 also: u8 in: u8 sent: u8 entity: u8 when: u8 }");
    assertThat(Run.of("check", defs).err()).isEmpty();
  }
}
