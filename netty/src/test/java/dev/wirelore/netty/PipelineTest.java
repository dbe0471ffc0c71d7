package dev.wirelore.netty;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.core.Endpoint;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.spi.Framer;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.socket.DatagramPacket;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Netty pipelines against the vectors. */
class PipelineTest {
  private static EmbeddedChannel channel(Endpoint endpoint) {
    var channel = new EmbeddedChannel() {
      @Override
      protected SocketAddress remoteAddress0() {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), 54230);
      }
    };
    GamePipeline.install(channel.pipeline(), endpoint);
    return channel;
  }

  private static String sent(EmbeddedChannel channel) {
    var hex = new StringBuilder();
    for (Object out = channel.readOutbound(); out != null; out = channel.readOutbound()) {
      hex.append(ByteBufUtil.hexDump(
          out instanceof DatagramPacket datagram ? datagram.content() : (ByteBuf) out));
      ReferenceCountUtil.release(out);
    }
    return hex.toString();
  }

  private static Packet packet(Endpoint endpoint, String hex) {
    var packets = new ArrayList<Packet>();
    Framer framer = endpoint.game().framer(endpoint.patch(), endpoint.side(), packets::add);
    framer.feed(HexFormat.of().parseHex(hex), Origin.NONE);
    framer.finish();
    return packets.get(0);
  }

  /** Gives the values that the vectors' author drew, in the order in which a link draws them. */
  private static RandomGenerator replaying(JsonNode exchange, Sender side) {
    byte[] record = Pcap.hex(exchange.get(side == Sender.SERVER ? "offer_plain" : "answer_plain"));
    int filler = side == Sender.SERVER ? 11 : 7;
    int junk = Bytes.i32le(record, filler + 4);
    String own = exchange.get(side + "_private").asText();
    ByteBuffer draws = ByteBuffer.wrap(HexFormat.of()
        .parseHex("0".repeat(64 - own.length())
            + own
            + (side == Sender.SERVER
                ? exchange.get("iv_s2c").asText() + exchange.get("iv_c2s").asText()
                : "")
            + HexFormat.of().formatHex(record, 0, filler)
            + HexFormat.of().formatHex(record, filler + 8, filler + 8 + junk)));
    return new Random() {
      @Override
      public void nextBytes(byte[] bytes) {
        draws.get(bytes);
      }

      @Override
      public int nextInt(int least, int bound) {
        return junk;
      }
    };
  }

  @Test
  void bothSidesReproduceEveryConquerConversationByteForByte() {
    for (JsonNode conversation : Outside.vectors("conquer").get("conversations")) {
      var endpoints = new EnumMap<Sender, Endpoint>(Sender.class);
      var channels = new EnumMap<Sender, EmbeddedChannel>(Sender.class);
      Map<Sender, StringBuilder> wire =
          Map.of(Sender.CLIENT, new StringBuilder(), Sender.SERVER, new StringBuilder());
      for (Sender side : Sender.values()) {
        Endpoint endpoint = side == Sender.SERVER
            ? Endpoint.server("conquer", conversation.get("patch").asText())
            : Endpoint.client("conquer", conversation.get("patch").asText());
        endpoints.put(
            side,
            conversation.has("exchange")
                ? endpoint.withRandom(replaying(conversation.get("exchange"), side))
                : conversation.get("server").asText().equals("account")
                    ? endpoint.account()
                    : endpoint);
        channels.put(side, channel(endpoints.get(side)));
      }
      for (JsonNode message : conversation.get("messages")) {
        Sender sender = Sender.named(message.get("direction").asText());
        Packet packet = packet(endpoints.get(sender), message.get("plain").asText());
        channels.get(sender).writeAndFlush(packet);
        for (Sender side : List.of(Sender.SERVER, Sender.CLIENT)) {
          String hex = sent(channels.get(side));
          wire.get(side).append(hex);
          for (byte each : HexFormat.of().parseHex(hex)) {
            channels.get(side.other()).writeInbound(Unpooled.wrappedBuffer(new byte[] {each}));
          }
        }
        assertThat(channels.get(sender.other()).<Packet>readInbound().body())
            .isEqualTo(packet.body());
      }
      assertThat(wire.get(Sender.CLIENT)).hasToString(conversation.get("c2s").asText());
      assertThat(wire.get(Sender.SERVER)).hasToString(conversation.get("s2c").asText());
    }
  }

  @Test
  void ffxiDatagramsAreSealedAsInTheVectors() {
    for (JsonNode vector : Outside.vectors("ffxi").get("datagrams")) {
      Endpoint side = vector.get("direction").asText().equals("s2c")
          ? Endpoint.server("ffxi", "retail")
          : Endpoint.client("ffxi", "retail");
      Endpoint endpoint = vector.get("session_key").isNull()
          ? side
          : side.withSessionKey(Pcap.hex(vector.get("session_key")));
      EmbeddedChannel channel = channel(endpoint);
      vector
          .get("packets")
          .forEach(each -> channel.write(packet(endpoint, each.get("hex").asText())));
      channel.flush();
      assertThat(sent(channel).substring(56))
          .as(vector.get("name").asText())
          .isEqualTo(vector.get("datagram").asText().substring(56));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"c2s", "s2c"})
  void keplersBytesSurviveBeingReadAsGeneratedMessagesAndWrittenAgain(String direction)
      throws IOException {
    byte[] bytes =
        Files.readAllBytes(Outside.shared("games/habbo/data/made/kepler-" + direction + ".bin"));
    boolean fromClient = direction.equals("c2s");
    var reader = new EmbeddedChannel();
    GamePipeline.install(
        reader.pipeline(),
        fromClient ? Endpoint.server("habbo", "v14") : Endpoint.client("habbo", "v14"),
        fromClient
            ? dev.wirelore.habbo.v14.ClientMessage::decode
            : dev.wirelore.habbo.v14.ServerMessage::decode);
    reader.writeInbound(Unpooled.wrappedBuffer(bytes));
    EmbeddedChannel writer =
        channel(fromClient ? Endpoint.client("habbo", "v14") : Endpoint.server("habbo", "v14"));
    reader.inboundMessages().forEach(writer::writeAndFlush);
    assertThat(sent(writer)).isEqualTo(HexFormat.of().formatHex(bytes));
  }

  @Test
  void aClientSealsWithTheClassicCipherOnceTheKeyHasCome() {
    for (JsonNode vector : Outside.vectors("habbo").at("/rc4_hex_v14/cases")) {
      Endpoint endpoint = Endpoint.client("habbo", "v14");
      EmbeddedChannel client = channel(endpoint);
      client.writeInbound(
          Unpooled.copiedBuffer("@A" + vector.get("secret_key_body").asText() + "\1", ISO_8859_1));
      for (int i = 0; i < 3; i++) {
        client.writeAndFlush(packet(
            endpoint,
            HexFormat.of().formatHex(vector.get("frames").get(i).asText().getBytes(ISO_8859_1))));
        assertThat(new String(HexFormat.of().parseHex(sent(client)), US_ASCII))
            .isEqualTo(vector.get("wire").get(i).asText());
      }
    }
  }

  @Test
  void anOversizedFrameClosesItsConnection() {
    EmbeddedChannel server = channel(Endpoint.server("habbo", "flash"));
    assertThatThrownBy(() ->
            server.writeInbound(Unpooled.wrappedBuffer(HexFormat.of().parseHex("7fffffff0001"))))
        .isInstanceOf(PacketException.class);
    assertThat(server.isOpen()).isFalse();
  }
}
