package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code --names}, on files in each form that users have. */
class NamesTest {
  private static final String WIRE = """
      frame { length: u8, id: u8, body: bytes(length) }
      table loot aka "drop_list"
      message Drop = 1 from server { item: u8 in loot, owner: u8 in entities }
      """;
  private static final String DROP = "02011007";

  @TempDir
  Path folder;

  private Path defs;

  @BeforeEach
  void declare() throws IOException {
    defs = write("defs/arena.wire", "protocol arena\n" + WIRE).getParent();
  }

  private Path write(String name, String text) throws IOException {
    return write(name, text, UTF_8);
  }

  private Path write(String name, String text, Charset charset) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text, charset);
  }

  private Run decode(Path... names) {
    var args = new ArrayList<Object>(List.of("--defs", defs, "--game", "arena", "--hex", DROP));
    Stream.of(names).forEach(path -> args.addAll(List.of("--names", path)));
    return Run.decode(args.toArray());
  }

  static Stream<Arguments> forms() {
    return Stream.of(
        arguments("loot.csv", "1,Stick\n16,Axe", "Axe"),
        arguments("Drop-List.CSV", "\uFEFFID,Name\r\n0x10, Axe \r\n,\r\n", "Axe"),
        arguments("loot.csv", "My loot;;\n\nName;Price;Item ID\n\"Axe; old\";1,5;16.0", "Axe; old"),
        arguments("loot.csv", "#,kind,name\n16,weapon,Axe", "Axe"),
        arguments("loot.csv", "sep=;\n# by me\n16;Axe", "Axe"),
        arguments("loot.tsv", "id\tja\ten\n16\t斧\tAxe, old", "Axe, old"),
        arguments("loot.csv", "16,Axe\n16,Axe\n16,Pick", "Axe / Pick"),
        arguments(
            "loot.txt", "name;icon\nrem;a\n$10;\"\\\"\"A\\\"\" Axe\";remark\nprose;", "\"A\" Axe"),
        arguments("loot.txt", "Amount=1\n16 Old~Axe 0 3 Sharp,;~too\n", "Old Axe"),
        arguments("loot.lua", "-- mine\rreturn { [16] = 'Axe' }", "Axe"),
        arguments("loot.dat", "16@@Old Axe@@0@@@@\n", "Old Axe"),
        arguments("loot.lua", "return { [0x10] = 'Caf\\195\\169' }", "Café"),
        arguments("loot.lua", """
            --[[ return {} ]]
            return {
              [-1] = {id=-1}, -- [16] = {en="Pick"}
              [16] = {id=16,levels={[1]={en="No"}},ja="}",en="\\"A\\" Axe",enl="axe"},
            }, {"id", "en"}
            """, "\"A\" Axe"));
  }

  @ParameterizedTest
  @MethodSource("forms")
  void eachFormGivesTheNameAlsoInUtf16(String file, String text, String name) throws IOException {
    assertThat(decode(write(file, text)).each("/labels/item")).containsExactly(name);
    assertThat(decode(write(file, text.replace("\uFEFF", ""), UTF_16)).each("/labels/item"))
        .containsExactly(name);
  }

  @Test
  void aClientsTableIsGbk() throws IOException {
    assertThat(decode(write("loot.txt", "16 斧头 0 0", Charset.forName("GBK"))).each("/labels/item"))
        .containsExactly("斧头");
  }

  @Test
  void aDestroyedNameInAClientsTableIsSkippedAndSaidSo() throws IOException {
    Run run = decode(write("loot.txt", "1 \uFFFD\uFFFD 0 0\n16 斧头 0 0"));
    assertThat(run.each("/labels/item")).containsExactly("斧头");
    assertThat(run.err()).contains("loot.txt:1: skipped 1 line");
  }

  static Stream<Arguments> mistakes() {
    return Stream.of(
        arguments("loot.csv", "1,Stick\n\n1O,Axe", "loot.csv:3: \"1O\" is no id"),
        arguments("loot.csv", "id;name\n1.000;Axe", "loot.csv:2: \"1.000\" is no id"),
        arguments("loot.csv", "id,name\n16,Axe, old", "loot.csv:2: the row has 3 columns"),
        arguments("loot.csv", "1,Stick\n16", "loot.csv:2: expected an id and a name"),
        arguments("loot.csv", "1,Stick\n2,\"Axe\n3,Pick", "loot.csv:2: a quote is not closed"),
        arguments("loot.csv", "1,\"Axe\n3,Pick\"", "loot.csv:1: the name runs over"),
        arguments("loot.csv", "16,Café", "loot.csv:1: the name is not UTF-8"),
        arguments("loot.csv", "16,2,Axe", "the column of names holds numbers"),
        arguments("loot.csv", "itemId,shopId,name\n1,2,Axe", "which column is the id"),
        arguments("loot.txt", "1 Stick 0 0\n16 Old Axe 0", "loot.txt:2: expected a number"),
        arguments("loot.dat", "\u0093\u0002ø\u0011", "decrypt it"),
        arguments("loot.lua", "return {\n[16] = {en=os.exit()} }", "loot.lua:2: expected a name"),
        arguments("loot.lua", "return {\n[16] = {en='A' .. 'B'} }", "loot.lua:2: expected , or }"),
        arguments("loot.lua", "return { [16] = {x={", "the end of the file"),
        arguments("lot.csv", "16,Axe", "did you mean loot?"));
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void aMistakeIsRefusedWithItsPlace(String file, String text, String message) throws IOException {
    Run run = decode(write(file, text, ISO_8859_1));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message);
  }

  @Test
  void aFirstRowInOtherDigitsIsNotTakenForHeadings() throws IOException {
    assertThat(decode(write("loot.csv", "１６,Axe\n1,Stick")).err())
        .contains("loot.csv:1", "is no id");
  }

  @Test
  void tooManyNamesAreRefused() throws IOException {
    String rows =
        IntStream.rangeClosed(0, 200_000).mapToObj(i -> i + ",a\n").collect(Collectors.joining());
    assertThat(decode(write("loot.csv", rows)).err()).contains("loot.csv:200001", "limit");
  }

  @Test
  void aFolderSkipsOtherFilesAndALaterPathWins() throws IOException {
    write("res/readme.md", "hello");
    write("res/entities.csv", "7,Gob");
    Path res = write("res/loot.csv", "16,Axe").getParent();
    Run run = decode(res, write("loot.csv", "16,Pick"));
    assertThat(run.each("/labels/item")).containsExactly("Pick");
    assertThat(run.each("/labels/owner")).containsExactly("Gob");
    assertThat(run.err()).contains("skipped 1 of 3 files");
    write("res/drop_list.txt", "16;Saw");
    assertThat(decode(res).err()).contains("are both the table loot");
  }

  @Test
  void twoGamesKeepTheirTablesApartOrWarn() throws IOException {
    write("defs/duel.wire", "protocol duel\n" + WIRE);
    Path both = write(
        "both.jsonl",
        decode().out()
            + Run.decode("--defs", defs, "--game", "duel", "--hex", DROP).out());
    Run apart = Run.decode("--defs", defs, "--names", write("duel/loot.csv", "16,Axe"), both);
    assertThat(apart.each("/labels/item")).containsExactly("", "Axe");
    assertThat(apart.err()).doesNotContain("warning");
    assertThat(Run.decode("--defs", defs, "--names", write("loot.csv", "16,Axe"), both)
            .err())
        .contains("has named the numbers of arena and duel");
  }

  @Test
  void redactLetsNoSuppliedNameThrough() throws IOException {
    String names = write("entities.csv", "7,Gob").toString();
    assertThat(Run.of(
                "redact",
                "--defs",
                defs.toString(),
                "--game",
                "arena",
                "--hex",
                DROP,
                "--names",
                names)
            .out())
        .contains("Drop")
        .doesNotContain("Gob");
  }

  @Test
  void autoTranslatePhrasesShowTheirWording() throws IOException {
    write("res/auto_translates.csv", "267,Hello!");
    write("res/items.csv", "4096,Fire Crystal\n4351,Not This\n24,$ Table");
    Path res = write("res/key_items.csv", "8,Pass").getParent();
    Run run = Run.decode(
        "--game",
        "ffxi",
        "--from",
        "client",
        "--names",
        res,
        "--hex",
        "B51402000000 FD0202010BFD 21 FD0A0210FFFD FD0902FF18FD FD1502FF08FD FD02020909FD 000000",
        "--hex",
        "B50603000000 323637000000");
    assertThat(run.each("/labels/text"))
        .containsExactly("⟦Hello!⟧!⟦Fire Crystal⟧⟦$ Table⟧⟦Pass⟧⟨phrase 02020909⟩", "");
  }
}
