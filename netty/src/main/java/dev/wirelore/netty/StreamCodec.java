package dev.wirelore.netty;

import dev.wirelore.core.Endpoint;
import dev.wirelore.core.Packet;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.spi.Link;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Function;

/** Runs a {@link Link} over one TCP connection. */
final class StreamCodec extends ChannelDuplexHandler {
  /** A peer that never finishes the key exchange must not make writes pile up without end. */
  private static final int MOST_WAITING = 4096;

  private final Endpoint endpoint;
  private final Link link;
  private final Function<Packet, ?> decoder;
  private final Queue<Map.Entry<Packet, ChannelPromise>> waiting = new ArrayDeque<>();
  private boolean opened;
  private boolean broken;

  StreamCodec(Endpoint endpoint, Link link, Function<Packet, ?> decoder) {
    this.endpoint = endpoint;
    this.link = link;
    this.decoder = decoder;
  }

  @Override
  public void handlerAdded(ChannelHandlerContext context) {
    if (context.channel().isActive()) {
      open(context);
    }
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    open(context);
    context.fireChannelActive();
  }

  private void open(ChannelHandlerContext context) {
    if (!opened) {
      opened = true;
      link.open(
          bytes -> context.writeAndFlush(Unpooled.wrappedBuffer(bytes), context.voidPromise()));
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    if (!(message instanceof ByteBuf buffer)) {
      context.fireChannelRead(message);
      return;
    }
    byte[] bytes = ByteBufUtil.getBytes(buffer);
    buffer.release();
    try {
      if (!broken) {
        link.receive(
            bytes,
            packet -> {
              sendWaiting(context);
              context.fireChannelRead(decoder.apply(packet));
            },
            reply -> context.writeAndFlush(Unpooled.wrappedBuffer(reply), context.voidPromise()));
      }
      sendWaiting(context);
    } catch (PacketException e) {
      broken = true;
      context.fireExceptionCaught(e).close();
    }
  }

  private void sendWaiting(ChannelHandlerContext context) {
    while (link.ready() && !waiting.isEmpty()) {
      Map.Entry<Packet, ChannelPromise> next = waiting.remove();
      send(context, next.getKey(), next.getValue());
      context.flush();
    }
  }

  @Override
  public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
    Packet packet = GamePipeline.packet(message, link, endpoint.side());
    if (packet == null) {
      context.write(message, promise);
    } else if (link.ready() && waiting.isEmpty()) {
      send(context, packet, promise);
    } else if (waiting.size() < MOST_WAITING) {
      waiting.add(Map.entry(packet, promise));
    } else {
      promise.setFailure(
          new PacketException("more than " + MOST_WAITING + " messages wait for the key exchange"));
    }
  }

  private void send(ChannelHandlerContext context, Packet packet, ChannelPromise promise) {
    link.send(List.of(packet), bytes -> context.write(Unpooled.wrappedBuffer(bytes), promise));
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    waiting.forEach(write -> write.getValue().tryFailure(new ClosedChannelException()));
    waiting.clear();
    context.fireChannelInactive();
  }
}
