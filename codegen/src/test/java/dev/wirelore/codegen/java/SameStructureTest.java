package dev.wirelore.codegen.java;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.io.WireMessage;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SameStructureTest {
  private static Compiled made;

  @BeforeAll
  static void generate(@TempDir Path folder) throws Exception {
    made = Compiled.of("""
        protocol own
        struct Pos from client { x: f32le }
        struct Pos from server { x: f32be }
        struct Label from client { text: text(.., charset "GBK") }
        struct Label from server { text: text(.., charset "UTF-8") }
        struct Key from client { value: u8 = raw ^ 1 }
        struct Key from server { value: u8 = raw ^ 2 }
        struct Ring { key: Key }
        struct Plain { a: u8 }
        struct Tag { kind: u8, if kind == 1 { list: Tags } }
        struct Tags { tags: Tag[prefix u8] }
        message Move = 1 from both { at: Pos }
        message Say = 2 from both { label: Label }
        message Open = 3 from both { ring: Ring }
        message Same = 4 from both { plain: Plain }
        message Cycle = 5 from both { tag: Tag, tags: Tags }
        """, folder);
  }

  @ParameterizedTest
  @CsvSource({
    "ClientMessage, 1, 0000c03f, x=1.5]",
    "ServerMessage, 1, 3fc00000, x=1.5]",
    "ClientMessage, 2, c4e3bac3, text=你好]",
    "ServerMessage, 2, e4bda0e5a5bd, text=你好]",
    "ClientMessage, 3, 05, value=4]",
    "ServerMessage, 3, 05, value=7]"
  })
  void eachSideIsReadByItsOwnLayout(String side, int id, String hex, String shown)
      throws Exception {
    WireMessage message = made.decode(side, id, Compiled.bytes(hex));
    assertThat(message.toString()).contains(shown);
    assertThat(message.toBody()).isEqualTo(Compiled.bytes(hex));
  }

  @Test
  void oneStructureIsOneClass() throws Exception {
    assertThat(made.decode("ClientMessage", 4, new byte[] {1}))
        .isEqualTo(made.decode("ServerMessage", 4, new byte[] {1}));
  }

  @Test
  void aCycleHasTheSameClassesWhereverItIsEntered() throws Exception {
    assertThat(made.type("Cycle").getMethod("tags").getReturnType())
        .isEqualTo(made.type("Tag").getMethod("list").getReturnType());
  }
}
