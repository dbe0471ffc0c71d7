package dev.wirelore.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.frame.Frames;
import dev.wirelore.core.internal.frame.Headers;
import dev.wirelore.core.internal.frame.ProtocolFrames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FramesTest {
  private static final HexFormat HEX = HexFormat.of();
  private static final Game GAME = (Game) java.lang.reflect.Proxy.newProxyInstance(
      Game.class.getClassLoader(), new Class<?>[] {Game.class}, (self, method, arguments) -> null);

  private static Frames frames(String source) {
    Protocol protocol =
        Definitions.with(List.of(new WireSource("own.wire", source))).protocol("own");
    return ProtocolFrames.of(protocol.codec(protocol.defaultPatch()));
  }

  /** Cuts a stream, and checks that every shorter start of a frame asks for more, and that each frame is built back. */
  private static List<Reading> read(Frames frames, String hex) {
    byte[] bytes = HEX.parseHex(hex.replace(" ", ""));
    var readings = new ArrayList<Reading>();
    long[] state = frames.initialState();
    for (int at = 0; at < bytes.length; ) {
      var frame = (Cut.Frame) frames.cut(Sender.CLIENT, state, bytes, at, bytes.length);
      for (int end = at; end < at + frame.length(); end++) {
        var partial = (Cut.Partial) frames.cut(Sender.CLIENT, state, bytes, at, end);
        assertThat(partial.atLeast()).isBetween(end - at + 1, frame.length());
      }
      Packet packet = frames.packet(GAME, Sender.CLIENT, frame, bytes, at, Origin.NONE);
      Packet built = frames
          .framing(GAME, state)
          .frame(packet.id(), Sender.CLIENT, Headers.of(packet), packet.body());
      assertThat(built.framing().wire(built))
          .isEqualTo(Arrays.copyOfRange(bytes, at, at + frame.length()));
      readings.add(frames.codec().read(packet));
      state = frames.stateAfter(packet);
      at += frame.length();
    }
    return readings;
  }

  private static String shown(Reading reading) {
    return reading.layout().name() + reading.tree().root().value();
  }

  @Test
  void aVariableChoosesTheMessageFromTheNextFrameOn() {
    Frames frames = frames("""
        protocol own { endian big, tcp 7000, 7001, var playing: bool = false }
        frame { length: u16, id: u8, body: bytes(length - 3) }
        message Join = 1 from client when !playing { name: text(prefix u8), set playing = true }
        message Move = 1 from client when playing { x: i16, y: i16 }
        """);
    assertThat(read(frames, "0007 01 03416e6e  0007 01 fffe0005").stream().map(FramesTest::shown))
        .containsExactly("Join{name=Ann}", "Move{x=-2, y=5}");
    assertThat(frames.cut(Sender.CLIENT, frames.initialState(), HEX.parseHex("000101"), 0, 3))
        .isInstanceOf(Cut.Broken.class);
  }

  @Test
  void aMessageCanTakeBackWhatItsFrameSets() {
    Frames frames = frames("""
        protocol own { var seen: u8 = 0 }
        frame { id: u8, body: bytes(1), set seen = seen + 1 }
        message Idle = 2 from client { set seen = seen }
        """);
    assertThat(read(frames, "0100 0200 0200 0100 0100").stream()
            .map(each -> frames.stateOf(each.packet())[0]))
        .containsExactly(0L, 1L, 1L, 1L, 2L);
  }

  @Test
  void withNoLengthEachIdsLayoutGivesTheEnd() {
    // Ragnarok Online's way: most messages have one size, and the others carry their own.
    Frames frames = frames("""
        protocol own
        frame { id: u16, body: message }
        message Tick = 0x7E from client { time: u32, pad 2 }
        message Say = 0x8C from client { length: u16, sized(length - 4) { text: text(..) } }
        """);
    assertThat(read(frames, "7e00 10000000 0000  8c00 0600 6869  7e00 11000000 0000").stream()
            .map(FramesTest::shown))
        .containsExactly("Tick{time=16}", "Say{length=6, text=hi}", "Tick{time=17}");
    assertThat(frames.cut(Sender.CLIENT, frames.initialState(), HEX.parseHex("990001"), 0, 3))
        .isInstanceOfSatisfying(
            Cut.Broken.class, broken -> assertThat(broken.why()).contains("153 has no layout"));
  }

  @Test
  void aMessageReadsItsFramesHeader() {
    Frames frames = frames("""
        protocol own { endian big; bits msb }
        frame { id: bits(4), duplicate: bit, qos: bits(2), retain: bit, length: varint, body: bytes(length) }
        message Publish = 3 from both { topic: text(prefix u16), if qos > 0 { packetId: u16 } }
        example Publish given { qos = 1 } { topic = "a", packetId = 7 } = hex "0001 61 0007"
        """);
    List<Reading> readings = read(frames, "3103 000161  3205 0001610007");
    assertThat(readings.stream().map(FramesTest::shown))
        .containsExactly("Publish{topic=a}", "Publish{topic=a, packetId=7}");
    assertThat(Headers.of(readings.get(0).packet()))
        .isEqualTo(Map.of("duplicate", 0L, "qos", 0L, "retain", 1L, "length", 3L));
  }

  private static final String COMPRESSED = """
      protocol own
      frame {
        length: varint
        sized(length) {
          inflated: varint
          if inflated == 0 { id: varint, body: bytes(..) } else { zlib(inflated) { id: varint, body: bytes(..) } }
        }
      }
      message Note = 70000 from both { text: text(..) }
      """;

  @Test
  void lengthsAreWorkedOutAroundACompressedBody() {
    Frames frames = frames(COMPRESSED);
    byte[] body = new byte[300];
    new Random(1).nextBytes(body);
    for (long inflated : new long[] {0, 1}) {
      Packet packet = frames
          .framing(GAME, new long[0])
          .frame(70_000, Sender.CLIENT, Map.of("inflated", inflated), body);
      assertThat(read(frames, HEX.formatHex(packet.framing().wire(packet)))
              .get(0)
              .packet()
              .body())
          .isEqualTo(body);
      assertThat(Headers.of(packet)).containsEntry("inflated", inflated * 303);
    }
  }

  @Test
  void anotherCompressorsBytesAreKeptUntilTheBodyChanges() {
    Frames frames = frames(COMPRESSED);
    // The id and "hi" in a stored block, with their Adler-32.
    byte[] wire = HEX.parseHex("1105" + "7801010500faff" + "f0a2046869" + "08820268");
    Packet packet = frames.packet(
        GAME,
        Sender.CLIENT,
        (Cut.Frame) frames.cut(Sender.CLIENT, new long[0], wire, 0, wire.length),
        wire,
        0,
        Origin.NONE);
    Packet same =
        packet.framing().frame(packet.id(), Sender.CLIENT, Headers.of(packet), packet.body());
    assertThat(same.framing().wire(same)).isEqualTo(wire);
    Packet edited = packet
        .framing()
        .frame(packet.id(), Sender.CLIENT, Headers.of(packet), "bye".getBytes(UTF_8));
    assertThat(shown(read(frames, HEX.formatHex(edited.framing().wire(edited))).get(0)))
        .isEqualTo("Note{text=bye}");
  }

  @Test
  void aBodyThatWouldEndItsFrameEarlyIsRefused() {
    Frames frames = frames("protocol own\nframe { id: u8, body: bytes(until 10) }");
    assertThatThrownBy(() ->
            frames.framing(GAME, new long[0]).frame(1, Sender.CLIENT, Map.of(), new byte[] {10}))
        .hasMessageContaining("would end it");
    assertThatThrownBy(() ->
            frames.framing(GAME, new long[0]).frame(256, Sender.CLIENT, Map.of(), new byte[0]))
        .hasMessageContaining("does not fit");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      frame { id: u8 }                                   | has no body
      frame { n: u8, if n > 0 { body: bytes(n) } }       | not in every branch
      frame { id: text(2), body: bytes(..) }             | must be a whole number
      frame { key: u8 secret, body: bytes(..) }          | cannot be masked
      message A = 1 from both { set playng = 1 }         | no variable is named
      message A = 1 from both when nothing { }           | no earlier field
      """)
  void mistakesAreNamed(String declaration, String message) {
    assertThatThrownBy(() -> frames("protocol own\n" + declaration))
        .isInstanceOf(WireException.class)
        .hasMessageContaining(message);
  }
}
