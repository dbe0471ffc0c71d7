package dev.wirelore.netty;

import dev.wirelore.core.Sender;
import dev.wirelore.core.spi.Framing;
import dev.wirelore.core.spi.Relay;
import dev.wirelore.core.spi.Transport;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One client's TCP connection through the proxy. A side is read only while the other can take more. */
final class StreamForwarder implements Relay.Ends {
  private final Proxy proxy;
  private final Channel client;
  private final InetSocketAddress address;
  private final Transport.Conversation conversation;
  private final Set<Sender> finished = EnumSet.noneOf(Sender.class);
  private @Nullable Relay relay;
  private Channel server;
  private String stream = "";
  private boolean closed;

  /** Runs when the client first speaks. */
  private @Nullable Runnable onArrival;

  StreamForwarder(Proxy proxy, Channel client, InetSocketAddress address, Runnable onArrival) {
    this.proxy = proxy;
    this.client = client;
    this.address = address;
    this.onArrival = onArrival;
    this.server = client;
    this.conversation = proxy.transport.converse();
  }

  void connect() {
    stream = proxy.nameStream(client.remoteAddress(), address);
    relay = proxy.game.relay(proxy.options, this);
    client.pipeline().addLast(new Side(Sender.CLIENT));
    ChannelFuture connecting = new Bootstrap()
        .group(client.eventLoop())
        .channel(NioSocketChannel.class)
        .option(ChannelOption.ALLOW_HALF_CLOSURE, true)
        .handler(new Side(Sender.SERVER))
        .connect(address);
    server = connecting.channel();
    connecting.addListener(result -> {
      if (result.isSuccess()) {
        client.config().setAutoRead(true);
      } else {
        proxy.sink.problem(
            Proxy.now(stream), "cannot reach the server: " + result.cause().getMessage());
        client.close();
      }
    });
  }

  private Channel channel(Sender sender) {
    return sender == Sender.CLIENT ? client : server;
  }

  @Override
  public void forward(Sender sender, byte[] bytes) {
    channel(sender.other()).writeAndFlush(Unpooled.wrappedBuffer(bytes));
  }

  @Override
  public void observe(Sender sender, byte[] bytes) {
    proxy.watch(stream, () -> conversation.data(sender, bytes, 0, bytes.length, Proxy.now(stream)));
  }

  @Override
  public InetSocketAddress handOver(InetSocketAddress next) {
    return proxy.handOvers.redirect(client, next);
  }

  @Override
  public void framedAs(Framing framing) {
    conversation.framedAs(framing);
  }

  private final class Side extends SimpleChannelInboundHandler<ByteBuf> {
    private final Sender sender;

    Side(Sender sender) {
      this.sender = sender;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf buffer) {
      byte[] bytes = ByteBufUtil.getBytes(buffer);
      if (sender == Sender.CLIENT && onArrival != null) {
        onArrival.run();
        onArrival = null;
      }
      if (relay != null) {
        relay.data(sender, bytes);
      } else {
        forward(sender, bytes);
        observe(sender, bytes);
      }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
      channel(sender.other()).config().setAutoRead(context.channel().isWritable());
    }

    /** A side that has finished sending may still wait for an answer. */
    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
      if (event instanceof ChannelInputShutdownEvent) {
        finished.add(sender);
        afterWrites(done -> {
          if (finished.size() == 2) {
            channel(sender.other()).close();
          } else {
            ((SocketChannel) channel(sender.other())).shutdownOutput();
          }
        });
      }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
      afterWrites(ChannelFutureListener.CLOSE);
      if (!closed) {
        proxy.watch(stream, conversation::close);
        proxy.stopGathering();
      }
      closed = true;
    }

    private void afterWrites(ChannelFutureListener then) {
      if (relay != null) {
        relay.close();
      }
      channel(sender.other()).writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(then);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      if (!(cause instanceof IOException)) {
        proxy.sink.problem(Proxy.now(stream), String.valueOf(cause.getMessage()));
      }
      context.close();
    }
  }
}
