package dev.wirelore.netty;

import dev.wirelore.core.Game;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Origin;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.spi.Transport;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Sits between clients and the user's own server, and gives every packet that passes to a sink. It
 * has no way to inject or alter packets. The sink is called from one thread.
 */
public final class Proxy implements AutoCloseable {
  private static final int GATHER_MILLIS = 500;
  private static final int BACKLOG = 1024;

  private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
  final Game game;
  final ReadOptions options;
  final Transport transport;
  final PacketSink sink;
  final HandOvers handOvers;
  private final Channel listener;
  private int streams;
  private boolean gathering;

  /**
   * Starts listening.
   *
   * @param options must name the game
   * @param advertise where a client that is handed over is told to find the proxy; port 0 picks one
   *     for each server
   */
  public Proxy(
      InetSocketAddress listen,
      InetSocketAddress server,
      InetSocketAddress advertise,
      ReadOptions options,
      PacketSink sink) {
    this.game = Objects.requireNonNull(options.game(), "the options must name a game");
    this.options = options;
    this.sink = sink;
    this.handOvers = new HandOvers(this, listen.getAddress(), advertise, server);
    try {
      transport = Optional.ofNullable(game.transport(options, sink))
          .orElseThrow(() -> new InputException(game.title() + " has no network transport"));
      listener = transport.datagrams()
          ? bind(
              new Bootstrap()
                  .group(loop)
                  .channel(NioDatagramChannel.class)
                  .handler(new DatagramForwarder(this, server))
                  .bind(listen),
              listen)
          : listen(listen, server);
      if (game.handsOver()) {
        handOvers.open();
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  Channel listen(InetSocketAddress address, InetSocketAddress server) {
    return listen(address, client -> new StreamForwarder(this, client, server, () -> {}));
  }

  /** Binds without the event loop's help, since a hand-over needs the port at once, on that loop. */
  Channel listen(InetSocketAddress address, Function<Channel, StreamForwarder> forwarder) {
    var channel = new NioServerSocketChannel(bind(address));
    ChannelFactory<NioServerSocketChannel> ready = () -> channel;
    new ServerBootstrap()
        .group(loop)
        .channelFactory(ready)
        .childOption(ChannelOption.AUTO_READ, false)
        .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
        .childHandler(new ChannelInitializer<>() {
          @Override
          protected void initChannel(Channel client) {
            forwarder.apply(client).connect();
          }
        })
        .register();
    return channel;
  }

  private static ServerSocketChannel bind(InetSocketAddress address) {
    try {
      ServerSocketChannel socket = ServerSocketChannel.open();
      try {
        return socket.bind(address, BACKLOG);
      } catch (IOException e) {
        socket.close();
        throw e;
      }
    } catch (IOException e) {
      throw cannotListen(address, e);
    }
  }

  private static InputException cannotListen(InetSocketAddress address, Throwable cause) {
    return new InputException("cannot listen on " + text(address) + ": " + cause.getMessage());
  }

  private static Channel bind(ChannelFuture binding, InetSocketAddress address) {
    if (!binding.awaitUninterruptibly().isSuccess()) {
      throw cannotListen(address, binding.cause());
    }
    return binding.channel();
  }

  static String text(SocketAddress address) {
    return address instanceof InetSocketAddress socket
        ? socket.getHostString() + ":" + socket.getPort()
        : String.valueOf(address);
  }

  public InetSocketAddress address() {
    return (InetSocketAddress) listener.localAddress();
  }

  /** Lets the first packets of a new connection gather for a moment, so that its patch is chosen from more than a greeting. */
  private void gather() {
    if (!gathering
        && options.patch(game) == null
        && options.definitions().protocol(game.name()).patches().size() > 1) {
      gathering = true;
      loop.schedule(this::stopGathering, GATHER_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  void stopGathering() {
    gathering = false;
    watch("", () -> {});
  }

  String nameStream(SocketAddress client, SocketAddress server) {
    gather();
    return ++streams + " " + text(client) + "-" + text(server);
  }

  static Origin now(String stream) {
    return new Origin("", 0, Instant.now(), stream, Set.of(), null, null);
  }

  /** Runs some decoding. Whatever goes wrong in it, the traffic must go on. */
  void watch(String stream, Runnable decoding) {
    try {
      decoding.run();
      if (!gathering) {
        sink.flush();
      }
    } catch (InputException | PacketException | UncheckedIOException e) {
      sink.problem(now(stream), String.valueOf(e.getMessage()));
    }
  }

  /** Blocks until the proxy is closed. */
  public void await() throws InterruptedException {
    loop.terminationFuture().await();
  }

  @Override
  public void close() {
    var closing = loop.shutdownGracefully(0, 1, TimeUnit.SECONDS);
    if (!loop.next().inEventLoop()) {
      closing.awaitUninterruptibly();
    }
  }
}
