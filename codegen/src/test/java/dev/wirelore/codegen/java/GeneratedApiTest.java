package dev.wirelore.codegen.java;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Expressions as a user writes them, compiled against generated classes. */
class GeneratedApiTest {
  private static final String WIRE = """
      protocol own { var width: u8 = 1, var turn: u8 = 0, var loud: bool = false }
      frame from client { length: u8, id: u8, mark: u8, if mark > 0 { set turn = mark + id }, body: bytes(length) }
      frame from server when !loud { length: u8, id: u8, body: bytes(length) }
      frame from server when loud { length: u8, id: u8, set turn = turn + 1, body: bytes(length) }
      type cell = text(until ",")
      struct Guest { id: cell digits, name: cell }
      struct SpacedGuest { expect " ", include Guest }
      message Guests = 1 from server variant plain { room: u8, kind: u8, guests: Guest[..] }
      message Guests = 1 from server variant spaced { room: u8, kind: text(1), guests: SpacedGuest[..] }
      message Ping = 2 from both variant short { n: u8 }
      message Ping = 2 from both variant long { n: u8, m: u8 }
      message Thing = 3 from server {
        kind: u8, id: u32
        switch kind {
          1 { n: u8, items: u8[n], owner: u32 }
          2 { size: u8, label: text(size - 1, charset "UTF-8"), owner: u32 }
        }
      }
      message Tail = 4 from server { a: u8, if remaining > 0 { b: u8 } else { c: u8 } }
      message Spot = 5 from server { x: cell digits, z: cell decimal, y: cell digits, decimal: cell[..] decimal }
      struct Pair { a: u8, name: text(prefix u8) }
      message Late = 6 from server may end early { a: u8, b: u16, name: text(prefix u8), c: u8, pair: Pair, d: u8 }
      message Wide = 7 from server may end early { cells: u8[width], last: u8 }
      message Knock = 8 from client { set loud = true }
      struct Builder { builder: u8, toBuilder: u8, build: u8, missing: u8 }
      message Decoder = 9 from server may end early { b: Builder, x: u8, hasX: bool, n: cell digits, nAsInt: u8 }
      message AnyPing = 10 from server {}
      """;

  /** An expression, and its value or the message of what it throws. */
  private static final List<List<String>> ROWS =
      """
      ((AnyGuests) server(1, "0741 372c 622c")).guests().get(0).idAsInt() | 7
      ((AnyGuests) server(1, "0741 20 382c 622c")).guests().get(0).name() | b
      server(1, "0741 20 382c 622c").getClass().getSimpleName() | GuestsSpaced
      Arrays.stream(AnyGuests.class.getDeclaredMethods()).map(m -> m.getName()).sorted().toList() | [guests, room]
      ((AnyPing_) ClientMessage.decode(AnyPing_.ID, bytes("0506"), 0, 2, START)).n() | 5
      new AnyPing().wireId() | 10
      hex(Thing.builder().kind(1).id(2).items(List.of(7, 8)).owner(3).build()) | 010200000002070803000000
      Thing.builder().kind(2).id(2).label("\\u00e9").owner(3).build().size() | 3
      Thing.decode(bytes("01 02000000 0107 03000000"), 0, 11).toBuilder().items(List.of()).build().n() | 0
      hex(Thing.builder().kind(1).id(2).n(5).items(List.of()).owner(3).build()) | items does not have the size that its count says
      Thing.builder().owner(3).build() | Thing has no value for kind, id
      hex(Thing.builder().kind(1).id(2).items(List.of()).build()) | Thing.owner must not be null here
      hex(Thing.builder().kind(0).id(2).owner(0).build()) | Thing.owner has a value, but its branch is not taken
      hex(new Thing(1, 2, 0, List.of(), 3L, null, "a")) | Thing.label has a value, but its branch is not taken
      hex(new Tail(1, 2, 3)) | Tail.c has a value, but its branch is not taken
      new Spot("-12", "0.5", "1", List.of()).xAsInt() | -12
      new Spot("1", "1.0E-4", "1", List.of()).zAsDouble() | 1.0E-4
      new Spot("1", "0", "1", List.of("1", ".25")).decimalAsDouble() | [1.0, 0.25]
      new Spot("4294967296", "0", "1", List.of()).xAsLong() | 4294967296
      new Spot("4294967296", "0", "1", List.of()).xAsInt() | Spot.x does not fit an int
      new Spot("9223372036854775808", "0", "1", List.of()).xAsLong() | Spot.x does not fit a long
      new Spot("", "0", "1", List.of()).xAsInt() | Spot.x is empty, not a whole number
      new Spot("\\u0663", "0", "1", List.of()).xAsInt() | Spot.x is not a whole number
      new Spot("1", "1f", "1", List.of()).zAsDouble() | Spot.z is not a decimal number
      new Spot("1", "1e999", "1", List.of()).zAsDouble() | Spot.z does not fit a double
      Spot.builder().x(3).z(1e7).y("4").decimal(List.of()).build() | Spot[x=3, z=10000000.0, y=4, decimal=[]]
      Spot.builder().z(0.0001).x(1).y(1).decimal(List.of()).build().z() | 0.0001
      Spot.builder().z(Double.NaN) | Spot.z must be a finite number
      held("") | ------
      held("00 00") | a-----
      held("00 0000") | ab----
      held("00 0000 026162") | abn---
      held("00 0000 00 00") | abnc--
      held("00 0000 00 00 00") | abnc--
      held("00 0000 00 00 0000") | abncp-
      held("00 0000 00 00 0000 00") | abncpd
      new Late.View().wrap(bytes("0000"), 0, 2).hasB() | false
      new Late.View().wrap(bytes("000000"), 0, 3).hasB() | true
      ((Late) server(6, "00 0000 00")).toBuilder().d(1).build() | Late has no value for c, pair
      ((Wide) server(7, "05")).hasLast(START) | false
      ((Wide) server(7, "0500")).hasLast(START) | true
      Builder.builder_().builder(1).toBuilder(2).build(3).missing(4).build().toBuilder_().build().build() | 3
      ((Decoder_) server(9, "01020304 00")).hasX_() | true
      new Knock().after(START.withMark(2)).variables() | {width=1, turn=10, loud=1}
      new Knock().after(START.withMark(0)).turn() | 0
      new Knock().after(START) | the header field 'mark' is not given
      new AnyPing().after(START).turn() | 0
      new AnyPing().after(START.withLoud(true).withTurn(4)).turn() | 5
      new PingShort(1).after(START.withMark(1)) | either side may send this message, and their frames set different values
      """.lines().map(row -> List.of(row.split(" \\| "))).toList();

  private static final String PROGRAM = """
      package made;

      import dev.wirelore.core.io.WireMessage;
      import java.util.*;

      public class Program {
        static final Context START = Context.initial();

        static byte[] bytes(String hex) { return HexFormat.of().parseHex(hex.replace(" ", "")); }

        static String hex(WireMessage message) { return HexFormat.of().formatHex(message.toBody()); }

        static ServerMessage server(int id, String hex) {
          return ServerMessage.decode(id, bytes(hex), 0, bytes(hex).length, START);
        }

        static String held(String hex) {
          Late late = (Late) server(Late.ID, hex);
          return (late.hasA() ? "a" : "-") + (late.hasB() ? "b" : "-") + (late.hasName() ? "n" : "-")
              + (late.hasC() ? "c" : "-") + (late.hasPair() ? "p" : "-") + (late.hasD() ? "d" : "-");
        }

        public static Object row(int row) {
          try {
            switch (row) {
      %s
              default: throw new AssertionError(row);
            }
          } catch (RuntimeException e) {
            return e.getMessage();
          }
        }
      }
      """;

  private static Compiled made;

  @BeforeAll
  static void compile(@TempDir Path folder) throws Exception {
    made = Compiled.of(
        WIRE,
        PROGRAM.formatted(rows()
            .mapToObj(row -> "case " + row + ": return " + ROWS.get(row).get(0) + ";")
            .collect(Collectors.joining("\n"))),
        folder);
  }

  static IntStream rows() {
    return IntStream.range(0, ROWS.size());
  }

  @ParameterizedTest
  @MethodSource("rows")
  void anExpressionHasItsValue(int row) throws Exception {
    assertThat(made.type("Program").getMethod("row", int.class).invoke(null, row))
        .as(ROWS.get(row).get(0))
        .hasToString(ROWS.get(row).get(1));
  }
}
