package dev.wirelore.examples;

import dev.wirelore.core.Endpoint;
import dev.wirelore.core.io.WireMessage;
import dev.wirelore.netty.GamePipeline;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/** The Netty set-up that the three examples share. Servers listen on loopback only. */
final class Sockets implements AutoCloseable {
  private final EventLoopGroup group =
      new MultiThreadIoEventLoopGroup(2, NioIoHandler.newFactory());

  static InetSocketAddress loopback(int port) {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
  }

  /** {@code handlers} gives each connection a function that is called with every message. */
  static ChannelInitializer<Channel> pipeline(
      Endpoint endpoint,
      WireMessage.Decoder<?> decoder,
      Function<Channel, Consumer<Object>> handlers) {
    return new ChannelInitializer<>() {
      @Override
      protected void initChannel(Channel channel) {
        GamePipeline.install(channel.pipeline(), endpoint, decoder);
        Consumer<Object> handler = handlers.apply(channel);
        channel.pipeline().addLast(new SimpleChannelInboundHandler<>() {
          @Override
          protected void channelRead0(ChannelHandlerContext context, Object message) {
            handler.accept(message);
          }
        });
      }
    };
  }

  InetSocketAddress listen(int port, ChannelInitializer<Channel> pipeline) {
    return (InetSocketAddress) new ServerBootstrap()
        .group(group)
        .channel(NioServerSocketChannel.class)
        .childHandler(pipeline)
        .bind(loopback(port))
        .syncUninterruptibly()
        .channel()
        .localAddress();
  }

  InetSocketAddress listenForDatagrams(int port, ChannelInitializer<Channel> pipeline) {
    return (InetSocketAddress) new Bootstrap()
        .group(group)
        .channel(NioDatagramChannel.class)
        .handler(pipeline)
        .bind(loopback(port))
        .syncUninterruptibly()
        .channel()
        .localAddress();
  }

  Channel connect(
      Class<? extends Channel> kind,
      InetSocketAddress server,
      ChannelInitializer<Channel> pipeline) {
    return new Bootstrap()
        .group(group)
        .channel(kind)
        .handler(pipeline)
        .connect(server)
        .syncUninterruptibly()
        .channel();
  }

  @Override
  public void close() {
    group.shutdownGracefully(0, 1, TimeUnit.SECONDS);
  }
}
