package dev.wirelore.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.layout.Layout;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WireLanguageTest {
  private static List<WireSource> source(String text) {
    return List.of(new WireSource("test.wire", "protocol test\n" + text));
  }

  private static Tree decode(String text, String patch, String hex) {
    Protocol protocol = Definitions.with(source(text)).protocol("test");
    Codec codec = protocol.codec(protocol.patch(patch));
    Layout layout = codec.layouts(Sender.SERVER, 1).get(0);
    byte[] body = HexFormat.of().parseHex(hex.replace(" ", ""));
    Tree tree = Tree.decode(layout, body, 0, body.length, 0);
    if (tree.outcome().error() == null) {
      assertThat(codec.encode(layout, tree.root().fields(), tree))
          .isEqualTo(Arrays.copyOf(body, tree.outcome().restStart()));
    }
    return tree;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "a: i8, b: u16be, c: u64 # ff 0102 ffffffffffffffff # {a=-1, b=258, c=18446744073709551615}",
        "a: f32, b: f64be # 0000c03f 3ff8000000000000 # {a=1.5, b=1.5}",
        "a: bits(3), b: bits(9), c: bit # fd 1a # {a=5, b=351, c=true}",
        "a: text(4), b: text(prefix u8), c: text(until 0), d: text(..) # 6100ffff 0162 6300 64 # {a=a, b=b, c=c, d=d}",
        "n: u8, a: bytes(n), pad 1, b: u8[2][2], c: u16[..] # 01aa ff 01020304 0500 06 # {n=1, a=aa, b=[[1, 2], [3, 4]], c=[5]}",
        "a: u8; @3 b: u8 # 01 ffff 02 # {a=1, b=2}",
        "k: u8 switch k { 1, 2 { a: u8 } else { b: u16 } } # 02 07 # {k=2, a=7}",
        "k: u8 switch k { 1, 2 { a: u8 } else { b: u16 } } # 03 0700 # {k=3, b=7}",
        "a: u8 versions ..4, b: u8 versions 5.., c: u8 # 01 02 # {b=1, c=2}",
        "message: u8, if: u8, secret: u8, versions: u8 # 01020304 # {message=1, if=2, secret=3, versions=4}",
        "protobuf { 1 a: ivarint; 2 b: text(..); 3 c: varint[..] } # 08ffffffffffffffffff01 120178 1801 1802 # {a=-1, b=x, c=[1, 2]}"
      })
  void eachKindOfFieldDecodesAndEncodesBack(String body, String hex, String values) {
    assertThat(decode("message M = 1 from server { " + body + " }", "5", hex)
            .root()
            .fields())
        .hasToString(values);
  }

  @Test
  void aMessageThatMayEndEarlyLacksItsLastFieldsButMustKeepItsCounts() {
    String layout =
        "message M = 1 from server may end early { a: u8, b: u32, c: u8, n: u8, items: u16[n] }";
    assertThat(decode(layout, "1", "01 0203").root().fields()).hasToString("{a=1}");
    assertThat(decode(layout, "1", "01 02000000 03 02 0400").outcome().error())
        .isEqualTo("'items' counts 2 entries, but the body ends inside entry 2 (offset 9)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"text(until 0)", "bytes(until 0)", "u8[until 0]", "Named", "text(until 0)[2]"})
  void aBodyThatMayEndEarlyCanEndBeforeAClosedFieldButNotInsideIt(String type) {
    String layout = "struct Named { name: text(until 0) }\n"
        + "message M = 1 from server may end early { a: u8, closed: " + type + ", z: u8 }";
    Tree before = decode(layout, "1", "07");
    assertThat(before.root().fields()).hasToString("{a=7}");
    assertThat(before.outcome().error()).isNull();
    assertThat(decode(layout, "1", "07 41").outcome().error()).isNotNull();
  }

  @Test
  void anErrorShowsItsLineWithACaretAndASuggestion() {
    assertThat(Definitions.check(source("message M = 1 from both {\n  character: u23\n}"))
            .get(0))
        .hasMessage("""
        test.wire:3:14: unknown type 'u23'
            3 |   character: u23
              |              ^^^ did you mean u32?""");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "mesage M = 1 from both {} # did you mean message?",
        "message M = 1 from both { a: u8 # never closed",
        "message M = 1 from both { count: u8, a: u8[cuont] } # did you mean count?",
        "message M = 1 from both { a: u8 decimal } # only text can be marked 'decimal'",
        "message M = 1 from both { a: text(2) digits decimal } # only one of 'digits' and 'decimal'",
        "message M = 1 from both { a: u8, a: u8 } # declared twice",
        "message M = 1 from both { a: u32, @2 b: u8 } # the next free offset is 4",
        "message M = 1 from both { a: bit, b: u8 } # pad 7 bits",
        "message M = 1 from both { a: u8, if a { b: u8 } c: u8[b] } # no earlier field is named 'b'",
        "message M = 1 from both { a: u8, let b = 1 / a } # divide by zero",
        "message M = 1 from both { a: u8 = raw * 3 } # cannot be undone",
        "message M = 1 from both { a: text(4, charset \"nope\") } # unknown character set",
        "message M = 1 from both versions 9..3 {} # runs backwards",
        "message M = 1 from both {} message M = 1 from server {} # declared twice",
        "message M = 1 from both { a: bool(..) } # for example bool(u32)",
        "message M = 1 from both { a: bool(4) } # expected a type",
        "struct A { b: B } struct B { a: A } # contains itself",
        "struct E {} message M = 1 from both { a: E[..] } # cannot be empty",
        "enum E : u8 { big = 256 } # does not fit 8 bits",
        "message M = 1 from both { a: u8 } example M { a = 1 } = hex \"02\" # they encode to 01"
      })
  void mistakesAreExplained(String text, String explanation) {
    assertThat(Definitions.check(source(text)))
        .first()
        .asString()
        .contains("test.wire:2:", explanation);
  }

  @Test
  void endlessNestingAndStructsThatMultiplyAreRefused() {
    assertThat(
            Definitions.check(source("message M = 1 from both { let a = " + "(".repeat(100_000))))
        .first()
        .asString()
        .contains("nested more than");
    String doubling = IntStream.range(0, 25)
        .mapToObj(
            i -> "struct S%d { if 1 { a: S%d, b: S%2$d, c: text(..) } }\n".formatted(i, i + 1))
        .collect(Collectors.joining());
    assertThat(Definitions.check(source(doubling + "struct S25 { a: text(..) }")))
        .first()
        .asString()
        .contains("once its structs are written out");
  }

  @Test
  void aMessageMayHaveAsManyFieldsAsTheLimitSays() {
    var fields = new StringBuilder();
    for (int i = 0; i < 50_000; i++) {
      fields.append("f").append(i).append(": u8\n");
    }
    String message = "message Wide = 9000 from server {\n" + fields;
    assertThat(Definitions.check(source(message + "}"))).isEmpty();
    assertThat(Definitions.check(source(message + "last: u8 }")))
        .first()
        .asString()
        .contains("50000");
  }
}
