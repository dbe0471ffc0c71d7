package dev.wirelore.netty;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Endpoint;
import dev.wirelore.core.Games;
import dev.wirelore.core.ReadOptions;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class LargeDatagramTest {
  private static final InetSocketAddress ANY_PORT = new InetSocketAddress(Peer.LOOPBACK, 0);

  /** What is left of 65,535 bytes after the headers of IPv4 and UDP. */
  private static final int LARGEST = 65_507;

  /** Returns where the datagram came from. */
  private static SocketAddress assertArrives(
      byte[] bytes, DatagramSocket from, SocketAddress through, DatagramSocket to)
      throws IOException {
    from.send(new DatagramPacket(bytes, bytes.length, through));
    var received = new DatagramPacket(new byte[1 << 16], 1 << 16);
    to.setSoTimeout(Peer.PATIENCE_MILLIS);
    to.receive(received);
    assertThat(Arrays.mismatch(Arrays.copyOf(received.getData(), received.getLength()), bytes))
        .isEqualTo(-1);
    return received.getSocketAddress();
  }

  @ParameterizedTest
  @ValueSource(ints = {2049, LARGEST})
  void theProxyPassesItWholeBothWays(int size) throws IOException {
    byte[] bytes = new byte[size];
    new Random(size).nextBytes(bytes);
    try (var client = new DatagramSocket(ANY_PORT);
        var server = new DatagramSocket(ANY_PORT);
        var proxy = new Proxy(
            ANY_PORT,
            (InetSocketAddress) server.getLocalSocketAddress(),
            ANY_PORT,
            new ReadOptions().game(Games.named("ffxi")),
            packet -> {})) {
      assertArrives(bytes, server, assertArrives(bytes, client, proxy.address(), server), client);
    }
  }

  @Test
  void aPipelineReadsItWhole() throws Exception {
    var group = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    var size = new CompletableFuture<Integer>();
    try (var client = new DatagramSocket(ANY_PORT)) {
      Channel server = new Bootstrap()
          .group(group)
          .channel(NioDatagramChannel.class)
          .handler(new ChannelInitializer<>() {
            @Override
            protected void initChannel(Channel channel) {
              channel
                  .pipeline()
                  .addLast(
                      new SimpleChannelInboundHandler<io.netty.channel.socket.DatagramPacket>() {
                        @Override
                        protected void channelRead0(
                            ChannelHandlerContext context,
                            io.netty.channel.socket.DatagramPacket datagram) {
                          size.complete(datagram.content().readableBytes());
                        }
                      });
              GamePipeline.install(channel.pipeline(), Endpoint.server("ffxi", "retail"));
            }
          })
          .bind(ANY_PORT)
          .sync()
          .channel();
      client.send(new DatagramPacket(new byte[LARGEST], LARGEST, server.localAddress()));
      assertThat(size.get()).isEqualTo(LARGEST);
    } finally {
      group.shutdownGracefully(0, 1, TimeUnit.SECONDS);
    }
  }
}
