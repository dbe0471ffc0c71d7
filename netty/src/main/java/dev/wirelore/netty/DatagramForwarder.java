package dev.wirelore.netty;

import dev.wirelore.core.Sender;
import dev.wirelore.core.spi.Transport;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.socket.nio.NioDatagramChannel;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** Passes datagrams on unchanged, through one socket towards the server for each client. */
final class DatagramForwarder extends SimpleChannelInboundHandler<DatagramPacket> {
  private static final int MOST_CLIENTS = 1024;
  private final Proxy proxy;
  private final InetSocketAddress server;
  private final Map<InetSocketAddress, Route> routes = new LinkedHashMap<>(16, 0.75f, true);

  DatagramForwarder(Proxy proxy, InetSocketAddress server) {
    this.proxy = proxy;
    this.server = server;
  }

  @Override
  public void handlerAdded(ChannelHandlerContext context) {
    WholeDatagrams.receiveOn(context.channel());
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, DatagramPacket datagram) {
    Route route =
        routes.computeIfAbsent(datagram.sender(), client -> new Route(context.channel(), client));
    byte[] bytes = ByteBufUtil.getBytes(datagram.content());
    route.upstream.addListener(
        connected -> route.pass(Sender.CLIENT, bytes, route.upstream.channel(), server));
    if (routes.size() > MOST_CLIENTS) {
      Objects.requireNonNull(routes.remove(routes.keySet().iterator().next()))
          .upstream
          .channel()
          .close();
    }
  }

  private final class Route {
    final ChannelFuture upstream;
    private final Transport.Flow flow = proxy.transport.flow();
    private final String stream;

    Route(Channel listener, InetSocketAddress client) {
      stream = proxy.nameStream(client, server);
      upstream = new Bootstrap()
          .group(listener.eventLoop())
          .channel(NioDatagramChannel.class)
          .handler(new SimpleChannelInboundHandler<DatagramPacket>() {
            @Override
            public void handlerAdded(ChannelHandlerContext context) {
              WholeDatagrams.receiveOn(context.channel());
            }

            @Override
            protected void channelRead0(ChannelHandlerContext context, DatagramPacket datagram) {
              pass(Sender.SERVER, ByteBufUtil.getBytes(datagram.content()), listener, client);
            }

            @Override
            public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
              proxy.sink.problem(Proxy.now(stream), "the server does not answer on that port");
            }
          })
          .connect(server);
    }

    /** UDP cannot slow a sender down, so what the socket cannot take is dropped, as a router would. */
    void pass(Sender sender, byte[] bytes, Channel through, InetSocketAddress to) {
      if (through.isWritable()) {
        through.writeAndFlush(new DatagramPacket(Unpooled.wrappedBuffer(bytes), to));
      }
      proxy.watch(stream, () -> flow.datagram(sender, bytes, side -> Proxy.now(stream)));
    }
  }
}
