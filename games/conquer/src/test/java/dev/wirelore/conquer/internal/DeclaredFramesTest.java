package dev.wirelore.conquer.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Game;
import dev.wirelore.core.Games;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.frame.ProtocolFrames;
import dev.wirelore.core.internal.stage.FrameCutter;
import dev.wirelore.core.internal.stage.LiveChain;
import dev.wirelore.core.internal.stage.Variables;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The declarations alone, with none of the game's Java, as a generated dissector uses them. */
class DeclaredFramesTest {
  private static final Game GAME = Games.named("conquer");
  private static final String TQ_SERVER = "5451536572766572";
  private static final String TQ_CLIENT = "5451436c69656e74";
  private static final String CONNECT = "0c001c040100000002000000";
  private static final String WALK = "060015270102";

  private static Codec codec(String patch) {
    Protocol protocol = Definitions.builtIn().protocol("conquer");
    return protocol.codec(protocol.patch(patch));
  }

  private static List<String> frames(String patch, Sender sender, String... parts) {
    var found = new ArrayList<String>();
    new LiveChain(new FrameCutter(GAME, sender, new Variables(ProtocolFrames.of(codec(patch)))))
        .receive(
            HexFormat.of().parseHex(String.join("", parts)),
            packet -> found.add(HexFormat.of().formatHex(packet.bytes())));
    return found;
  }

  @Test
  void aGameConnectionHasFootersFromPatch5018On() {
    assertThat(frames("5017", Sender.CLIENT, CONNECT, WALK)).containsExactly(CONNECT, WALK);
    assertThat(frames("5065", Sender.CLIENT, CONNECT, TQ_CLIENT, WALK, TQ_CLIENT))
        .containsExactly(CONNECT + TQ_CLIENT, WALK + TQ_CLIENT);
    assertThat(frames("6609", Sender.SERVER, WALK, TQ_SERVER)).containsExactly(WALK + TQ_SERVER);
  }

  @Test
  void anAccountConnectionHasNoneEvenOnTheIdThatBothUse() {
    String login = "06003e040102";
    assertThat(frames("5517", Sender.CLIENT, login, CONNECT)).containsExactly(login, CONNECT);
  }

  @Test
  void aRememberedHeaderIsCutAsTheEngineCutsIt() {
    var random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      Sender writer = random.nextBoolean() ? Sender.CLIENT : Sender.SERVER;
      byte[] bytes = ConquerFrames.FOOTED
          .blank(1001 + random.nextInt(200), writer, random.nextInt(30))
          .bytes()
          .clone();
      bytes[random.nextInt(bytes.length)] ^= (byte) random.nextInt(2);
      int end = bytes.length - random.nextInt(2) * random.nextInt(bytes.length);
      for (ConquerFrames frames : List.of(ConquerFrames.BARE, ConquerFrames.FOOTED)) {
        assertThat(whole(frames.cut(Sender.SERVER, bytes, 0, end)))
            .isEqualTo(whole(frames.cutAnew(Sender.SERVER, bytes, 0, end)));
      }
    }
  }

  private static List<Integer> whole(Cut cut) {
    return cut instanceof Cut.Frame frame
        ? List.of(frame.length(), frame.id(), frame.bodyStart(), frame.bodyEnd())
        : List.of();
  }

  @Test
  void theTransportHasTheDeclaredPorts() {
    assertThat(GAME.transport(new ReadOptions(), packet -> {}).ports())
        .isEqualTo(CodecInternals.get().ports(codec("5517")).tcp());
  }
}
