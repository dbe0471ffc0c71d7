package dev.wirelore.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.internal.catalogue.Catalogue;
import dev.wirelore.core.internal.catalogue.OffsetTable;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.internal.source.Clashes;
import dev.wirelore.core.internal.source.Excerpt;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.testing.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShowWireTest {
  @TempDir
  Path folder;

  private String write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  @ParameterizedTest
  @CsvSource({"ffxi,retail", "conquer,5017", "conquer,6609", "habbo,v14", "habbo,flash"})
  void everyBuiltInMessageLoadsAsAFileOfItsOwnAndStaysTheSameLayout(String game, String version) {
    Protocol builtIn = Definitions.builtIn().protocol(game);
    Patch patch = builtIn.patch(version);
    Definitions copies =
        Definitions.with(Catalogue.of(builtIn, List.of(patch), layout -> true).stream()
            .collect(Collectors.groupingBy(entry -> entry.layout().id()))
            .entrySet()
            .stream()
            .map(id -> new WireSource(id.getKey() + ".wire", Excerpt.file(id.getValue())))
            .toList());
    assertThat(Clashes.warnings(copies)).isEmpty();
    for (Sender sender : Sender.values()) {
      Codec codec = copies.protocol(game).codec(patch);
      assertThat(codec.layouts(sender))
          .isNotEmpty()
          .allMatch(layout -> CodecInternals.get().declared(codec, layout).own());
      for (Patch each : List.of(patch, builtIn.defaultPatch())) {
        assertThat(described(copies.protocol(game).codec(each), sender))
            .isEqualTo(described(builtIn.codec(each), sender));
      }
    }
  }

  private static List<List<Object>> described(Codec codec, Sender sender) {
    return codec.layouts(sender).stream()
        .map(layout -> described(codec, layout))
        .toList();
  }

  private static List<Object> described(Codec codec, Layout layout) {
    Declared declared = CodecInternals.get().declared(codec, layout);
    return Arrays.asList(
        layout.title(),
        layout.aliases(),
        layout.secrets(),
        declared.confirmedIn(),
        declared.glossary() == null,
        OffsetTable.of(layout, codec.origin()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"conquer.pcap", "ffxi.log", "habbo.txt"})
  void theCopiesOfAnExamplesMessagesDecodeItAsBefore(String example) throws IOException {
    Path input = Outside.ROOT.resolve("examples").resolve(example);
    String game = example.split("\\.")[0];
    String names = Run.of("decode", "--fields", "name", input.toString()).out();
    for (String name :
        names.lines().filter(line -> line.matches("\\w+")).distinct().toList()) {
      write(
          name + ".wire",
          Run.of("show", "--format", "wire", "--game", game, name).out());
    }
    assertThat(folder).isNotEmptyDirectory();
    assertThat(Run.decode("--defs", folder, input).out())
        .isEqualTo(Run.decode(input).out());
  }

  @Test
  void aMessageOfOnesOwnProtocolComesWithItsFramesAndTables() throws IOException {
    write("a.wire", "protocol pond { endian big }\nframe { size: u8, id: u8, body: bytes(size) }");
    write("b.wire", """
        protocol pond
        table fish { 258 = "pike" }
        struct Unused { a: u8 }
        message Bite = 3 from server { kind: u16 in fish }
        """);
    String text = Run.of(
            "show", "--format", "wire", "--defs", folder.toString(), "Bite", "--game", "pond")
        .out();
    assertThat(text).doesNotContain("Unused");
    assertThat(Run.decode("--defs", write("c.wire", text), "--game", "pond", "--hex", "02030102")
            .out())
        .contains("258", "pike");
  }

  @Test
  void aCopyThatWouldUseAnotherTypeOfTheSameNameSaysSo() throws IOException {
    String defs = write("a.wire", "protocol ffxi\nstruct Position { tile: u16 }");
    assertThat(
            Run.of("show", "--format", "wire", "--defs", defs, "StandardClient").out())
        .contains("Caution: here Position is your own type");
  }

  @Test
  void aCopyLeavesOutTheVersionsThatTheUserHasReplaced() throws IOException {
    write("a.wire", "protocol conquer\nmessage Mine = 10005 from client versions 5517 { a: u8 }");
    String defs = folder.toString();
    write(
        "b.wire",
        Run.of(
                "show",
                "--format",
                "wire",
                "--defs",
                defs,
                "--game",
                "conquer",
                "--patch",
                "5165",
                "10005")
            .out());
    Protocol both = Definitions.with(WireSource.read(folder)).protocol("conquer");
    Codec codec = both.codec(both.patch("5517"));
    assertThat(codec.layouts(Sender.CLIENT, 10005))
        .extracting(Layout::name)
        .containsExactly("Mine");
    assertThat(codec.layouts(Sender.SERVER, 10005))
        .extracting(Layout::name)
        .containsExactly("MsgWalk");
  }

  @Test
  void checkAndDecodeWarnOfTwoFilesThatDeclareOneId() throws IOException {
    write("a.wire", "protocol conquer\nmessage Old = 2901 from both versions ..5517 { a: u32 }");
    write(
        "b.wire", "protocol conquer\n\nmessage New = 2901 from client versions 5517.. { b: u32 }");
    write(
        "c.wire", "protocol conquer\nmessage Apart = 2901 from server versions 5518.. { c: u32 }");
    for (Run run : List.of(
        Run.of("check", folder.toString()),
        Run.decode(
            "--defs",
            folder,
            "--game",
            "conquer",
            "--from",
            "client",
            "--hex",
            "0800550b01000000"))) {
      assertThat(run.status()).isZero();
      assertThat(run.err())
          .containsOnlyOnce("b.wire:3: warning: New has the same id, 2901, as Old in ")
          .doesNotContain("Apart");
    }
  }

  @Test
  void aHalfWrittenLayoutDoesNotDriveTheGuessToAPatchThatIgnoresIt() throws IOException {
    Path input = Outside.ROOT.resolve("examples/conquer.pcap");
    String patch = Run.of("decode", "--fields", "patch", "--where", "id == 10010", input.toString())
        .out()
        .lines()
        .findFirst()
        .orElseThrow();
    write(
        "a.wire",
        "protocol conquer\nmessage Mine = 10010 from both versions " + patch + " { a: u8 }");
    assertThat(Run.of(
                "decode",
                "--defs",
                folder.toString(),
                "--fields",
                "name",
                "--where",
                "id == 10010",
                input.toString())
            .out()
            .lines())
        .containsOnly("Mine");
  }
}
