package dev.wirelore.netty;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wirelore.core.Definitions;
import dev.wirelore.core.Endpoint;
import dev.wirelore.core.Packet;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.spi.Link;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Pipelines for a protocol that has frames and no Java. */
class DeclaredPipelineTest {
  private static final Definitions DEFINITIONS = Definitions.with(
      List.of(new WireSource("packed.wire", """
          protocol packed {
            tcp 7000
            var compressed: bool = false
          }
          frame when !compressed { length: u8, id: u8, body: bytes(length - 1) }
          frame when compressed { length: u8, sized(length) { zlib { id: u8, body: bytes(..) } } }
          message Compress = 1 from server { set compressed = true }
          message Say = 2 from both { value: u8 }
          """), new WireSource("loose.wire", """
          protocol loose { udp 7000 }
          frame { length: u8, id: u8, body: bytes(length) }
          """)));

  private static EmbeddedChannel channel(Endpoint endpoint) {
    var channel = new EmbeddedChannel();
    GamePipeline.install(channel.pipeline(), endpoint);
    return channel;
  }

  private static Packet packet(Sender sender, int id, byte... body) {
    return DEFINITIONS.game("packed").framing(null).frame(id, sender, Map.of(), body);
  }

  private static byte[] sent(EmbeddedChannel channel) {
    ByteBuf buffer = channel.readOutbound();
    byte[] bytes = ByteBufUtil.getBytes(buffer);
    buffer.release();
    return bytes;
  }

  @Test
  void whatOneSideSendsChangesTheFramesOfBoth() throws DataFormatException {
    EmbeddedChannel server = channel(Endpoint.server(DEFINITIONS, "packed"));
    EmbeddedChannel client = channel(Endpoint.client(DEFINITIONS, "packed"));
    server.writeOutbound(packet(Sender.SERVER, 1), packet(Sender.SERVER, 2, (byte) 7));
    byte[] first = sent(server);
    byte[] second = sent(server);
    assertThat(first).containsExactly(1, 1);
    var inflater = new Inflater();
    inflater.setInput(second, 1, second[0]);
    byte[] plain = new byte[10];
    assertThat(inflater.inflate(plain)).isEqualTo(2);
    assertThat(plain).startsWith(2, 7);
    assertThat(inflater.finished()).isTrue();

    client.writeInbound(Unpooled.copiedBuffer(first, second));
    assertThat(client.<Packet>readInbound().id()).isEqualTo(1);
    assertThat(client.<Packet>readInbound().body()).containsExactly(7);
    client.writeOutbound(packet(Sender.CLIENT, 2, (byte) 8));
    for (byte each : sent(client)) {
      server.writeInbound(Unpooled.wrappedBuffer(new byte[] {each}));
    }
    assertThat(server.<Packet>readInbound().body()).containsExactly(8);
  }

  @Test
  @Timeout(120)
  void theProxyFollowsTheVariablesToo() throws IOException, InterruptedException {
    var anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    var seen = new LinkedBlockingQueue<Packet>();
    var stream = new ByteArrayOutputStream();
    DEFINITIONS
        .game("packed")
        .link(Endpoint.server(DEFINITIONS, "packed"))
        .send(
            List.of(packet(Sender.SERVER, 1), packet(Sender.SERVER, 2, (byte) 7)),
            stream::writeBytes);
    var options = new ReadOptions().definitions(DEFINITIONS).game(DEFINITIONS.game("packed"));
    try (var listener = new ServerSocket(0, 1, anyPort.getAddress());
        var proxy = new Proxy(
            anyPort,
            (InetSocketAddress) listener.getLocalSocketAddress(),
            anyPort,
            options,
            seen::add);
        var client = new Socket(anyPort.getAddress(), proxy.address().getPort());
        Socket server = listener.accept()) {
      stream.writeTo(server.getOutputStream());
      assertThat(client.getInputStream().readNBytes(stream.size())).isEqualTo(stream.toByteArray());
      assertThat(seen.take().id()).isEqualTo(1);
      assertThat(seen.take().body()).containsExactly(7);
    }
  }

  @Test
  void aBrokenFrameClosesTheConnection() {
    EmbeddedChannel server = channel(Endpoint.server(DEFINITIONS, "packed"));
    assertThatThrownBy(() -> server.writeInbound(Unpooled.wrappedBuffer(new byte[] {0, 2})))
        .isInstanceOf(PacketException.class);
    assertThat(server.isOpen()).isFalse();
  }

  @Test
  void aDatagramMustHoldWholeFrames() {
    Endpoint endpoint = Endpoint.server(DEFINITIONS, "loose");
    Link link = endpoint.game().link(endpoint);
    var ids = new ArrayList<Integer>();
    assertThat(link.datagrams()).isTrue();
    assertThatThrownBy(() -> link.receive(
            HexFormat.of().parseHex("00050106aa0207"), packet -> ids.add(packet.id()), wire -> {}))
        .hasMessageContaining("ends inside a frame");
    link.receive(new byte[] {0, 8}, packet -> ids.add(packet.id()), wire -> {});
    assertThat(ids).containsExactly(5, 6, 8);
  }
}
