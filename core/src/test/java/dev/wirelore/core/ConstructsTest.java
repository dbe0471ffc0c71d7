package dev.wirelore.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wirelore.core.internal.engine.Zlib;
import dev.wirelore.core.layout.Expr;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Type;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each row is a body, bytes worked out by hand or by another program, and their values. */
class ConstructsTest {
  private static final String STRUCTS = """
      struct Head { size: u8, kind: u8 }
      struct Cell { if wide { value: u16 } else { value: u8 } }
      struct Piece { data: bytes(sizes[index]) }
      struct Shadow { n: u8, data: bytes(parent.n) }
      struct Branching { value: u8, children: Branching[prefix u8] }
      struct Tag { kind: u8, if kind == 1 { list: Tags } }
      struct Tags { count: u8, tags: Tag[count] }
      struct PackedGuid { mask: u8, parts: u8[popcount(mask)] }
      """;

  private static Codec codec(String body) {
    Protocol protocol = Definitions.with(List.of(new WireSource(
            "own.wire", "protocol own\n" + STRUCTS + "message M = 1 from both { " + body + " }")))
        .protocol("own");
    return protocol.codec(protocol.defaultPatch());
  }

  private static Layout layout(Codec codec) {
    return codec.layouts(Sender.SERVER, 1).get(0);
  }

  private static Tree decode(Layout layout, byte[] bytes) {
    return Tree.decode(layout, bytes, 0, bytes.length, 0);
  }

  private static byte[] bytes(String hex) {
    return HexFormat.of().parseHex(hex.replace(" ", ""));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      a: u24, b: i24be                                   | 010203 fffffe     | {a=197121, b=-2}
      a: zigzag, b: zigzag, c: zigzag[prefix zigzag]     | 01 ac02 02 03     | {a=-1, b=150, c=[-2]}
      a: sbits(3), b: sbits(5)                           | 7f                | {a=-1, b=15}
      a: bits(4, msb), b: sbits(9, msb), pad 3 bits      | 3f f0             | {a=3, b=-2}
      a: ipv4, b: ipv4le                                 | c0000207 070200c0 | {a=192.0.2.7, b=192.0.2.7}
      a: ipv6                                            | 20010db8000000000001000000000001 | {a=2001:db8::1:0:0:1}
      a: ipv6                                            | 00000000000000000000000000000001 | {a=::1}
      a: ipv6                                            | 00000000000000000000ffffc0000207 | {a=::ffff:c000:207}
      a: uuid                                            | 00112233445566778899aabbccddeeff | {a=00112233-4455-6677-8899-aabbccddeeff}
      head: Head, data: bytes(head.size)                 | 0209 aabb         | {head={size=2, kind=9}, data=aabb}
      wide: bool, cells: Cell[2]                         | 01 0100 0200      | {wide=true, cells=[{value=1}, {value=2}]}
      sizes: u8[3], pieces: Piece[count(sizes)]          | 010002 aa bbcc    | {sizes=[1, 0, 2], pieces=[{data=aa}, {data=}, {data=bbcc}]}
      sizes: u8[2], data: bytes(sum(sizes) - sizes[1])   | 0105 aa           | {sizes=[1, 5], data=aa}
      n: u8, inner: Shadow                               | 01 09 aa          | {n=1, inner={n=9, data=aa}}
      root: Branching                                    | 01 02 0200 0301 0400 | {root={value=1, children=[{value=2, children=[]}, {value=3, children=[{value=4, children=[]}]}]}}
      tag: Tag                                           | 01 02 00 0100     | {tag={kind=1, list={count=2, tags=[{kind=0}, {kind=1, list={count=0, tags=[]}}]}}}
      guid: PackedGuid                                   | 85 11 22 33       | {guid={mask=133, parts=[17, 34, 51]}}
      n: u8, mask: u32[n], values: u32[popcount(mask)]   | 02 01000000 00000080 07000000 08000000 | {n=2, mask=[1, 2147483648], values=[7, 8]}
      n: u8, let twice = n * 2, data: bytes(twice)       | 01 aabb           | {n=1, data=aabb}
      n: u8, sized(n) { a: u8[..] }, b: u8               | 02 0102 03        | {n=2, a=[1, 2], b=3}
      n: u32, zlib(n) { text: text(..) }, after: u8      | 02000000 789ccbc80400013b00d2 07 | {n=2, text=hi, after=7}
      set: u8, sized: u8, zlib: u8, frame: u8, index: u8 | 0102030405        | {set=1, sized=2, zlib=3, frame=4, index=5}
      """)
  void bytesAndValuesAgreeBothWays(String body, String hex, String values) {
    Codec codec = codec(body);
    Tree tree = decode(layout(codec), bytes(hex));
    assertThat(tree.outcome()).isEqualTo(new Outcome(bytes(hex).length, null, false));
    assertThat(tree.root().fields()).hasToString(values);
    assertThat(codec.encode(layout(codec), tree.root().fields(), null)).isEqualTo(bytes(hex));
    assertThat(codec.encode(layout(codec), tree.root().fields(), tree)).isEqualTo(bytes(hex));
  }

  @Test
  void aLengthGrowsAndMovesWhatFollowsIt() {
    Codec codec = codec(
        "outer: varint, flags: bits(3), words: bits(13), sized(outer - 2) { a: bytes(words * 2 - 2) }, end: u8");
    byte[] body =
        codec.encode(layout(codec), Map.of("flags", 5L, "a", "ab".repeat(200), "end", 9L), null);
    assertThat(decode(layout(codec), body).root().fields())
        .isEqualTo(
            Map.of("outer", 202L, "flags", 5L, "words", 101L, "a", "ab".repeat(200), "end", 9L));
    assertThatThrownBy(
            () -> codec.encode(layout(codec), Map.of("flags", 5L, "a", "ab", "end", 9L), null))
        .hasMessageContaining("holds 1 bytes");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      n: u8, sized(n) { a: u8 }                | 02 0102                 | take 1 of the 2 bytes
      n: u8, sized(n) { a: u16 }, b: u8        | 01 0102                 | needs 2 bytes
      a: u8[1], b: bytes(a[1])                 | 01 01                   | has no entry 1
      zlib { a: u8 }                           | 789ccbc80400013b00d2    | left over
      zlib { a: u16 }                          | 789ccbc80400013b00d3    | damaged
      zlib { a: u16 }                          | 789ccbc804              | needs
      n: u8, zlib(n) { a: u16 }                | 03 789ccbc80400013b00d2 | holds 2 bytes
      """)
  void bytesThatDoNotFitAreAnError(String body, String hex, String error) {
    assertThat(decode(layout(codec(body)), bytes(hex)).outcome().error()).contains(error);
  }

  @Test
  void depthAndInflatedSizeAreBounded() {
    assertThat(decode(layout(codec("root: Branching")), bytes("0101".repeat(5000)))
            .outcome()
            .error())
        .contains("limit of 64 structs");
    assertThat(decode(layout(codec("zlib { a: bytes(..) }")), Zlib.deflate(new byte[3 << 20]))
            .outcome()
            .error())
        .contains("inflated bytes");
  }

  @Test
  void aLayoutBuiltByHandStillDecodes() {
    var number = new Type.Int(Type.Coding.BYTES, 1, false, false, false, null);
    var count = new Field("n", "", number, Field.Mark.NONE, 0, 0, false, true, null);
    var entries = new Field(
        "a",
        "",
        new Type.Array(number, new Extent.Counted(new Expr.Ref("n", 0))),
        Field.Mark.NONE,
        8,
        -1,
        false,
        false,
        null);
    var body = new Type.Struct("Made", "", List.of(count, entries), 1, Type.VARIES, false);
    var layout =
        new Layout("Made", 9, Sender.SERVER, null, List.of(), body, true, false, false, "");
    assertThat(decode(layout, bytes("020708")).root().fields()).hasToString("{n=2, a=[7, 8]}");
    assertThat(codec("").encode(layout, Map.of("a", List.of(5L)), null)).isEqualTo(bytes("0105"));
  }
}
