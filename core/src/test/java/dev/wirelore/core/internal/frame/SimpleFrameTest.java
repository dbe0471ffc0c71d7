package dev.wirelore.core.internal.frame;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Definitions;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.io.PacketException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimpleFrameTest {
  private static String shown(Cut cut) {
    return cut instanceof Cut.Frame frame
        ? List.of(
                frame.length(),
                frame.id(),
                frame.bodyStart(),
                frame.bodyEnd(),
                Arrays.toString(frame.context()),
                frame.headerFields())
            .toString()
        : cut.toString();
  }

  private static String built(Supplier<Packet> building) {
    try {
      return HexFormat.of().formatHex(building.get().bytes());
    } catch (PacketException e) {
      return e.getMessage();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "length: u8, id: u8, body: bytes(length - 2), if footed { expect \"\\x01\\x02\" }",
        "id: bits(5), _words: bits(3), let size = _words * 2, sync: i8, body: bytes(_words * 2 - 2)",
        "id: bits(4, msb), flags: bits(4, msb), body: bytes(until 1), expect \"\\x02\"",
        "extra: u8, length: u8, body: bytes(length + extra)"
      })
  void theFastWayGivesWhatThePlainWayGives(String frame) {
    Protocol protocol = Definitions.with(List.of(new WireSource(
            "own.wire", "protocol own { var footed: bool = true }\nframe { " + frame + " }")))
        .protocol("own");
    ProtocolFrames frames = ProtocolFrames.of(protocol.codec(protocol.defaultPatch()));
    var random = new Random(3);
    int whole = 0;
    for (int round = 0; round < 5000; round++) {
      long[] state = {random.nextInt(2)};
      assertThat(frames.side(Sender.SERVER).simple(state)).isNotNull();
      byte[] bytes = new byte[random.nextInt(14)];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = (byte) random.nextInt(random.nextInt(5) == 0 ? 256 : 5);
      }
      Cut cut = frames.cut(Sender.SERVER, state, bytes, 0, bytes.length);
      whole += cut instanceof Cut.Frame ? 1 : 0;
      assertThat(shown(cut))
          .isEqualTo(shown(ProtocolFrames.cutPlainly(
              frames.side(Sender.SERVER), state, bytes, 0, bytes.length)));

      Framed framing = frames.framing(null, state);
      int id = random.nextInt(40) * random.nextInt(2);
      Map<String, Long> header = Map.of(
          "sync", random.nextLong(200), "flags", random.nextLong(20), "extra", random.nextLong(3));
      assertThat(built(() -> framing.frame(id, Sender.SERVER, header, bytes)))
          .isEqualTo(
              built(() -> framing.framePlainly(id, Sender.SERVER, Sender.SERVER, header, bytes)));
    }
    assertThat(whole).isGreaterThan(100);
  }
}
