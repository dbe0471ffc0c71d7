package dev.wirelore.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wirelore.analysis.MessageKind;
import dev.wirelore.capture.PacketReader;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.Node;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.internal.source.FieldWriter.Change;
import dev.wirelore.testing.Outside;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutEditsTest {
  private static final String HEAD =
      "protocol pond\nframe { size: u8, id: u8, body: bytes(size) }\n";
  private static final String EIGHT_BYTES = "0801 0102030405060708";

  @TempDir
  Path folder;

  private final List<Reading> readings = new ArrayList<>();
  private Layouts layouts;

  private ReadOptions load() {
    var options = new ReadOptions().definitions(Definitions.with(WireSource.read(folder)));
    layouts = new Layouts(List.of(folder), options);
    return options;
  }

  private String named(String body, String hex, int offset, int length, String type)
      throws IOException {
    Files.writeString(folder.resolve("pond.wire"), HEAD + "message M = 1 from both " + body);
    ReadOptions options = load();
    options.game(options.definitions().game("pond")).sender(Sender.SERVER);
    new PacketReader(options, new Interpreter(options, readings::add)).readHex(hex);
    return new LayoutEdits(layouts, readings.get(0))
        .withField(offset + 2, length, "hp", type, readings)
        .text()
        .substring(HEAD.length() + "message M = 1 from both ".length())
        .replaceAll("\\s+", " ");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      { a: u8, pad 6, z: u8 }                     | 2 | { a: u8, pad 1, hp: u16, pad 3, z: u8 }
      { a: u8, @1, pad 1, @7, z: u8 }             | 3 | { a: u8, @1, pad 1, pad 1, hp: u16, @7, z: u8 }
      { unknown0: u32 secret, z: u32 }            | 1 | { unknown0: bytes(1) secret, hp: u16 secret, unknown3: bytes(1) secret, z: u32 }
      { unknown0: u8, unknown1: u8, z: u8 }       | 0 | { hp: u16, z: u8 }
      { a: u8, unknown1: bytes(..) }              | 2 | { a: u8, unknown1: bytes(1), hp: u16, unknown4: bytes(..) }
      { a: u8 }                                   | 3 | { a: u8 unknown1: bytes(2) hp: u16 }
      { a: bits(4), unknown0: bits(28), z: u8 }   | 1 | { a: bits(4), unknown0: bits(4), hp: u16, unknown3: bytes(1), z: u8 }
      { a: u8, if a == 2 { pad 2 } else { pad 2 } } | 1 | { a: u8, if a == 2 { pad 2 } else { hp: u16 } }
      { s: S[2] } struct S { a: u8, pad 3 }       | 5 | { s: S[2] } struct S { a: u8, hp: u16, pad 1 }
      { include S } struct S { a: u8, pad 2 }     | 1 | { include S } struct S { a: u8, hp: u16 }
      aka "N"                                     | 0 | aka "N" { hp: u16 }
      """)
  void aFieldTakesThePlaceOfWhatItCovers(String before, int offset, String after)
      throws IOException {
    assertThat(named(before, EIGHT_BYTES, offset, 2, "u16")).isEqualTo(after);
  }

  @Test
  void aGapThatOtherVersionsFillGetsItsFieldInThisVersionAlone() throws IOException {
    Files.writeString(folder.resolve("a.wire"), "protocol pond { versions 1, 2 }");
    assertThat(named("{ old: u32 versions 1; @4, z: u32 }", "0801 0000000005060708", 1, 2, "u16"))
        .endsWith("versions 1; versions 2 { pad 1, hp: u16 }, @4, z: u32 }");
  }

  @Test
  void aFieldThatShorterPacketsLackIsReadOnlyWhereItFits() throws IOException {
    assertThat(named("{ a: u8 }", EIGHT_BYTES + "0101 09", 1, 2, "u16"))
        .isEqualTo("{ a: u8 if remaining >= 2 { hp: u16 } }");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      { a: u16, pad 2 }                  | 1  | u16 | overlap 'a'
      { pad 8 }                          | 1  | u32 | does not take exactly the 2 selected bytes
      { pad 8 }                          | -1 | u16 | not in its frame
      { hp: u8, pad 7 }                  | 1  | u16 | named 'hp' already
      { unknown0: bytes(prefix u8), z: u8 } | 0  | u16 | move or break other fields of packet 2
      """)
  void whatCannotBeDoneIsRefusedWithItsReason(String body, int offset, String type, String reason) {
    assertThatThrownBy(() -> named(body, EIGHT_BYTES + "0801 0202030405060708", offset, 2, type))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void aByteOfABuiltInMessagesUnknownFieldCanBeNamed() {
    ReadOptions options = load();
    new PacketReader(options, new Interpreter(options, readings::add))
        .read(Outside.ROOT.resolve("examples/ffxi.log"));
    var seen = new HashSet<MessageKind>();
    for (Reading reading : readings) {
      for (Node node : reading.tree().root().children()) {
        if (node.name().startsWith("unknown")
            && node.type().aligned()
            && node.type().bits() >= 8
            && seen.size() < 8
            && seen.add(MessageKind.of(reading))) {
          int last = node.end() / 8 - 1;
          Change change =
              new LayoutEdits(layouts, reading).withField(last, 1, "found", "u8", List.of(reading));
          assertThat(layouts.draft(change.file(), "", change.text())).isEmpty();
          var fields = layouts.apply(reading).tree().root().fields();
          var others = reading.tree().root().fields();
          others.remove(node.name());
          assertThat(fields)
              .containsAllEntriesOf(others)
              .containsEntry("found", reading.packet().bytes()[last] & 0xFFL);
        }
      }
    }
    assertThat(seen).isNotEmpty();
  }

  @Test
  void aProposalNeverReplacesTheNamesAndMarksOfABuiltInLayout() {
    ReadOptions options = load();
    options.game(options.definitions().game("conquer")).patch("5017").sender(Sender.CLIENT);
    new PacketReader(options, new Interpreter(options, readings::add))
        .readHex("34001b04" + ("416e6e" + "00".repeat(13)).repeat(3));
    Reading login = readings.get(0);
    String guess = "message Guess = " + login.packet().id() + " from both { all: bytes(..) }";
    Change change = new LayoutEdits(layouts, login).accepted(guess);
    assertThat(layouts.draft(change.file(), "", change.text())).isEmpty();
    assertThat(change.text()).contains("// " + guess, " secret");
    assertThat(layouts.apply(login).tree().root().fields())
        .isEqualTo(login.tree().root().fields());
  }

  @Test
  void savingKeepsAFilesLineEndsAndByteOrderMark() throws IOException {
    Path file = Files.writeString(folder.resolve("a.wire"), "\uFEFFprotocol conquer\r\n// one\r\n");
    load();
    String base = layouts.files.read(file.toString());
    layouts.save(file.toString(), base, base + "// two\n");
    assertThat(Files.readString(file)).isEqualTo("\uFEFFprotocol conquer\r\n// one\r\n// two\r\n");
  }

  @Test
  void aRefusedSaveNamesTheFileAndTheCause() throws IOException {
    Path file = Files.writeString(
        folder.resolve("a.wire"), "protocol conquer // 名字", Charset.forName("GBK"));
    load();
    String name = file.toString();
    String base = layouts.files.read(name);
    assertThatThrownBy(() -> layouts.save(name, base, base + "\nstruct S { a: u23 }"))
        .hasMessageContainingAll(name + ":2", "unknown type 'u23'");
    assertThatThrownBy(() -> layouts.save(name, base, base + "\n"))
        .hasMessageContainingAll(name, "not all UTF-8");
    Files.delete(file);
    Files.delete(folder);
    assertThatThrownBy(() -> layouts.save(name, "", "protocol conquer"))
        .hasMessageContainingAll(name, "its folder is gone");
  }

  @Test
  void aNewMessageNeverLandsInAnotherGamesFile() throws IOException {
    Files.writeString(folder.resolve("conquer.wire"), "protocol habbo");
    load();
    assertThat(layouts.fileFor("conquer")).endsWith("conquer-2.wire");
    assertThat(layouts.fileFor("habbo")).endsWith("conquer.wire");
  }
}
