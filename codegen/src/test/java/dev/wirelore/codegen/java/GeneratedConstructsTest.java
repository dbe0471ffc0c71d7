package dev.wirelore.codegen.java;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wirelore.core.Sender;
import dev.wirelore.core.Tree;
import dev.wirelore.core.io.ByteString;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.WireMessage;
import dev.wirelore.core.layout.Layout;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GeneratedConstructsTest {
  private static final String OTHERS = """
      protocol own
      struct Head { size: u8, kind: u8 }
      struct Cell { if wide { value: u16 } else { value: u8 } }
      struct Piece { data: bytes(sizes[index]) }
      struct Maybe { has: bool, if has { n: u8 } }
      struct Branching { value: u8, children: Branching[prefix u8] }
      struct Tag { kind: u8, if kind == 1 { list: Tags } }
      struct Tags { count: u8, tags: Tag[count] }
      struct Whole { a: u16 }
      message Growing = 1000 from server { a: varint, b: varint, flags: bits(3), c: bits(13), sized(a - 2) { x: bytes(..) }, sized(b) { sized(c) { y: bytes(..) } } }
      message Deep = 1001 from server { root: Branching }
      message Short = 1002 from server may end early { a: u8, n: u8, items: u8[n], whole: Whole }
      message Guarded = 1003 from server { n: u8, if n < 3 { sized(n) { x: bytes(..) } } }
      message Last = 0x7FFFFFFF from server { a: bits(4, msb), b: sbits(12, msb), c: i24be }
      """;

  private static final String LARGE = IntStream.range(0, 5000)
          .mapToObj(i -> "v" + i + " = " + i)
          .collect(Collectors.joining(", ", "enum Many : u16 { ", " }\n"))
      + IntStream.range(0, 256)
          .mapToObj(i -> i + " { a: u8[" + (i + 1) + "] }")
          .collect(Collectors.joining(
              "\n",
              "message Large = 1004 from server { many: Many[2], k: u8, switch k {\n",
              "\n} }\n"));

  /** A body, bytes worked out by hand or by another program, and their values or the error. */
  private static final List<List<String>> ROWS = """
      a: u24, b: i24be                                   | 010203 fffffe     | [a=197121, b=-2]
      a: zigzag, b: zigzag, c: zigzag[prefix zigzag]     | 01 ac02 02 03     | [a=-1, b=150, c=[-2]]
      a: sbits(3), b: sbits(5)                           | 7f                | [a=-1, b=15]
      a: bits(4, msb), b: sbits(9, msb), pad 3 bits      | 3f f0             | [a=3, b=-2]
      a: ipv4, b: ipv4le                                 | c0000207 070200c0 | [a=192.0.2.7, b=192.0.2.7]
      a: ipv6                                            | 20010db8000000000001000000000001 | [a=2001:db8::1:0:0:1]
      a: uuid                                            | 00112233445566778899aabbccddeeff | [a=00112233-4455-6677-8899-aabbccddeeff]
      head: Head, data: bytes(head.size)                 | 0209 aabb         | [head=Head[size=2, kind=9], data=aabb]
      m: Maybe[2], data: bytes(m[0].n + m[1].n)          | 00 0101 aa        | [m=[Maybe[has=false, n=null], Maybe[has=true, n=1]], data=aa]
      wide: bool, cells: Cell[2]                         | 01 0100 0200      | [wide=true, cells=[Cell[value=1], Cell[value=2]]]
      sizes: u8[3], pieces: Piece[count(sizes)]          | 010200 aa bbcc    | [sizes=[1, 2, 0], pieces=[Piece[data=aa], Piece[data=bbcc], Piece[data=]]]
      sizes: u8[2], data: bytes(sum(sizes) - sizes[1])   | 0105 aa           | [sizes=[1, 5], data=aa]
      tags: Tags, data: bytes(tags.count)                | 01 01 01 00 aa    | [tags=Tags[tags=[Tag[kind=1, list=Tags[tags=[Tag[kind=0, list=null]]]]]], data=aa]
      mask: u8, parts: u8[popcount(mask)]                | 85 11 22 33       | [mask=133, parts=[17, 34, 51]]
      n: u8, mask: u16[n], values: u8[popcount(mask)]    | 02 0100 0080 07 08 | [mask=[1, 32768], values=[7, 8]]
      n: u8, sized(n) { a: u8[..] }, b: u8               | 02 0102 03        | [a=[1, 2], b=3]
      n: u32, zlib(n) { text: text(..) }, after: u8      | 02000000 789ccbc80400013b00d2 07 | [text=hi, after=7]
      k: u8, if k == 1 { a: u8 } else if k == 2 { b: u8 } else { c: u8 } | 02 09 | [k=2, a=null, b=9, c=null]
      k: u64, if k == 1 { a: u8 } else if k == 2 { b: u8 } else { c: u8 } | 0100000001000000 09 | [k=4294967297, a=null, b=null, c=9]
      k: u64, if k == 1 { a: u8 } else if k == 0x100000001 { b: u8 } | 0100000001000000 09 | [k=4294967297, a=null, b=9]
      k: u64, if (k & 1) == 1 { a: u8 }                  | 0100000000000040 09 | [k=4611686018427387905, a=9]
      a: text(2, charset "Shift_JIS"), b: text(1, charset "windows-1256") | 93fa c7 | [a=日, b=ا]
      n: u8, sized(n) { a: u8 }                          | 02 0102           | do not take all
      n: u8, sized(n) { a: u16 }, b: u8                  | 01 0102           | needs 2 bytes
      a: u8[1], b: bytes(a[1])                           | 01 01             | has no entry 1
      zlib { a: u8 }                                     | 789ccbc80400013b00d2 | left over
      n: u8, zlib(n) { a: u16 }                          | 03 789ccbc80400013b00d2 | does not have the size
      """.lines()
      .map(row -> Stream.of(row.split("\\|")).map(String::strip).toList())
      .toList();

  private static Compiled made;

  @BeforeAll
  static void generate(@TempDir Path folder) throws Exception {
    made = Compiled.of(
        OTHERS
            + LARGE
            + rows()
                .mapToObj(id -> "message M%d = %d from server { %s }\n"
                    .formatted(id, id, ROWS.get(id).get(0)))
                .collect(Collectors.joining()),
        folder);
  }

  static IntStream rows() {
    return IntStream.range(0, ROWS.size());
  }

  private static WireMessage decode(int id, String hex) throws ReflectiveOperationException {
    return made.decode("ServerMessage", id, Compiled.bytes(hex));
  }

  private static WireMessage create(String name, Object... components)
      throws ReflectiveOperationException {
    return (WireMessage) made.type(name).getConstructors()[0].newInstance(components);
  }

  @ParameterizedTest
  @MethodSource("rows")
  void bytesAndValuesAgreeBothWays(int id) throws Exception {
    String hex = ROWS.get(id).get(1);
    String expected = ROWS.get(id).get(2);
    if (expected.startsWith("[")) {
      assertThat(decode(id, hex)).hasToString("M" + id + expected);
      assertThat(decode(id, hex).toBody()).isEqualTo(Compiled.bytes(hex));
    } else {
      assertThatThrownBy(() -> decode(id, hex))
          .isInstanceOf(PacketException.class)
          .hasMessageContaining(expected);
    }
  }

  @Test
  void lengthsGrowAndMoveWhatFollowsThem() throws Exception {
    WireMessage message =
        create("Growing", 5, ByteString.of(new byte[200]), ByteString.of(new byte[300]));
    assertThat(message.toBody()).isEqualTo(Compiled.bytes("ca01 ac02 6509" + "00".repeat(500)));
  }

  @Test
  void aLengthThatWouldTakeAnotherBranchIsRefused() throws Exception {
    assertThat(create("Guarded", 0, ByteString.of(new byte[2])).toBody())
        .isEqualTo(Compiled.bytes("02 0000"));
    assertThatThrownBy(create("Guarded", 0, ByteString.of(new byte[3]))::toBody)
        .hasMessageContaining("n cannot hold the size");
  }

  @Test
  void recursionStopsAtTheDepthOfTheEngine() throws Exception {
    Layout layout = made.codec().layouts(Sender.SERVER, 1001).get(0);
    byte[] deepest = Compiled.bytes("0101".repeat(63) + "0100");
    byte[] tooDeep = Compiled.bytes("0101".repeat(64) + "0100");
    assertThat(Tree.decode(layout, deepest, 0, deepest.length, 0).outcome().error())
        .isNull();
    assertThat(Tree.decode(layout, tooDeep, 0, tooDeep.length, 0).outcome().error())
        .isNotNull();
    assertThat(made.decode("ServerMessage", 1001, deepest).toBody()).isEqualTo(deepest);
    assertThatThrownBy(() -> made.decode("ServerMessage", 1001, tooDeep))
        .hasMessageContaining("limit of 64 structs");
  }

  @Test
  void anEnumOfThousandsAndASwitchOfHundredsCompile() throws Exception {
    assertThat(decode(1004, "8713 8813 01 0708"))
        .hasToString("Large[many=[v4999, 5000], k=1, a=[7, 8]]");
  }

  @Test
  void aStructPastAnEarlyEndIsNotRead() throws Exception {
    assertThat(decode(1002, "07").toString())
        .endsWith("[a=7, items=[], whole=Whole[a=0], bodyLength=1]");
    assertThat(decode(1002, "07").toBody()).containsExactly(7);
  }

  @Test
  void theGreatestIdHasAViewOfSignedAndHighestFirstBits() throws Exception {
    byte[] body = Compiled.bytes("ff 3ffe fffffd");
    assertThat(decode(Integer.MAX_VALUE, "3ffe fffffd")).hasToString("Last[a=3, b=-2, c=-3]");
    Class<?> type = made.type("Last$View");
    Object view = type.getMethod("wrap", byte[].class, int.class, int.class)
        .invoke(type.getConstructor().newInstance(), body, 1, body.length);
    assertThat(List.of(
            type.getMethod("a").invoke(view),
            type.getMethod("b").invoke(view),
            type.getMethod("c").invoke(view)))
        .containsExactly(3, -2, -3);
  }
}
