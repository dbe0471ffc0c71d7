package dev.wirelore.netty;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wirelore.core.Definitions;
import dev.wirelore.core.Endpoint;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.SentByClient;
import dev.wirelore.core.io.SentByServer;
import dev.wirelore.core.io.WireReader;
import dev.wirelore.core.io.WireWriter;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.AddressedEnvelope;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Bodies that do not fit their layout, and messages that do not fit their sender. */
class MisfitTest {
  private static final Definitions DEFINITIONS = Definitions.with(
      List.of(new WireSource("stream.wire", """
          protocol stream { tcp 7000 }
          frame { expect "!", length: u8, id: u8, body: bytes(length) }
          """), new WireSource("loose.wire", """
          protocol loose { udp 7000 }
          frame { length: u8, id: u8, body: bytes(length) }
          """)));

  private record Ask(int wireId, long value) implements SentByClient {
    static Ask decode(int id, byte[] bytes, int from, int to) {
      return new Ask(id, new WireReader(bytes, from, to).unsigned(2, true));
    }

    @Override
    public void encode(WireWriter out) {
      out.integer(value, 2, false, true);
    }
  }

  private record Ping(int wireId) implements SentByClient, SentByServer {
    @Override
    public void encode(WireWriter out) {}
  }

  private static EmbeddedChannel server(String protocol, OnMisfit onMisfit) {
    var channel = new EmbeddedChannel();
    GamePipeline.install(
        channel.pipeline(), Endpoint.server(DEFINITIONS, protocol), Ask::decode, onMisfit);
    return channel;
  }

  private static ByteBuf bytes(String hex) {
    return Unpooled.wrappedBuffer(HexFormat.of().parseHex(hex.replace(" ", "")));
  }

  @Test
  void aMisfitIsPassedOnAndTheNextFrameIsRead() {
    EmbeddedChannel server = server("stream", OnMisfit.PASS_ON);
    server.writeInbound(bytes("21 01 05 aa  21 02 05 0007"));
    Misfit misfit = server.readInbound();
    assertThat(misfit.packet().body()).containsExactly(0xaa);
    assertThat(misfit).hasToString("Misfit[id=5, needs 2 bytes, but the body has 1 left]");
    assertThat(server.<Ask>readInbound()).isEqualTo(new Ask(5, 7));
    assertThat(server.isOpen()).isTrue();
  }

  @Test
  void theRestOfADatagramIsRead() {
    EmbeddedChannel server = server("loose", OnMisfit.PASS_ON);
    var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 7000);
    server.writeInbound(new DatagramPacket(bytes("01 05 aa  02 05 0007"), address, address));
    assertThat(server.<AddressedEnvelope<?, ?>>readInbound().content()).isInstanceOf(Misfit.class);
    assertThat(server.<AddressedEnvelope<?, ?>>readInbound().content()).isEqualTo(new Ask(5, 7));
  }

  @Test
  void otherwiseItEndsTheConnection() {
    EmbeddedChannel server = server("stream", OnMisfit.FAIL);
    assertThatThrownBy(() -> server.writeInbound(bytes("21 01 05 aa")))
        .isInstanceOf(PacketException.class);
    assertThat(server.isOpen()).isFalse();
  }

  @Test
  void aBrokenFrameAlwaysEndsIt() {
    EmbeddedChannel server = server("stream", OnMisfit.PASS_ON);
    assertThatThrownBy(() -> server.writeInbound(bytes("22 02 05 0007")))
        .isInstanceOf(PacketException.class);
    assertThat(server.isOpen()).isFalse();
  }

  @Test
  void theOtherSidesMessageIsNotSent() {
    EmbeddedChannel server = server("stream", OnMisfit.FAIL);
    for (Object message : List.of(new Ask(5, 7), new Ask(5, 7).withHeader(Map.of()))) {
      assertThat(server.writeAndFlush(message).cause())
          .hasMessage("the server cannot send Ask, which is a message of the other side");
    }
    server.writeOutbound(new Ping(6));
    ByteBuf sent = server.readOutbound();
    assertThat(ByteBufUtil.hexDump(sent)).isEqualTo("210006");
    sent.release();
  }
}
