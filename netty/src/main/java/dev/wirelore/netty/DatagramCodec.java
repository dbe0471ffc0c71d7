package dev.wirelore.netty;

import dev.wirelore.core.Endpoint;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.spi.Link;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.AddressedEnvelope;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.DefaultAddressedEnvelope;
import io.netty.channel.socket.DatagramPacket;
import io.netty.util.concurrent.PromiseCombiner;
import io.netty.util.concurrent.PromiseNotifier;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Runs one {@link Link} for each peer of a UDP socket. What is written between two flushes shares datagrams. */
final class DatagramCodec extends ChannelDuplexHandler {
  private static final int MOST_PEERS = 4096;
  private final Endpoint endpoint;
  private final Function<Packet, ?> decoder;
  private final Map<SocketAddress, Link> links = new LinkedHashMap<>(16, 0.75f, true);
  private final Map<InetSocketAddress, List<Packet>> unflushed = new LinkedHashMap<>();
  private final List<ChannelPromise> promises = new ArrayList<>();

  DatagramCodec(Endpoint endpoint, Function<Packet, ?> decoder) {
    this.endpoint = endpoint;
    this.decoder = decoder;
  }

  /** A client keeps its one link, and so its key, when it moves to another zone server. */
  private Link link(InetSocketAddress peer) {
    Link link = links.get(key(peer));
    return link != null ? link : endpoint.game().link(endpoint);
  }

  private SocketAddress key(InetSocketAddress peer) {
    return endpoint.side() == Sender.CLIENT ? new InetSocketAddress(0) : peer;
  }

  private void keep(InetSocketAddress peer, Link link) {
    links.put(key(peer), link);
    if (links.size() > MOST_PEERS) {
      links.remove(links.keySet().iterator().next());
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    if (!(message instanceof DatagramPacket datagram)) {
      context.fireChannelRead(message);
      return;
    }
    byte[] bytes = ByteBufUtil.getBytes(datagram.content());
    InetSocketAddress peer = datagram.sender();
    datagram.release();
    Link link = link(peer);
    try {
      // Only a peer that has sent something valid is remembered, so that junk pushes no one out.
      link.receive(
          bytes,
          packet -> {
            keep(peer, link);
            Object decoded = decoder.apply(packet);
            context.fireChannelRead(
                endpoint.side() == Sender.CLIENT
                    ? decoded
                    : new DefaultAddressedEnvelope<>(decoded, datagram.recipient(), peer));
          },
          reply -> context.writeAndFlush(
              new DatagramPacket(Unpooled.wrappedBuffer(reply), peer), context.voidPromise()));
    } catch (PacketException e) {
      context.fireExceptionCaught(e);
    }
  }

  @Override
  public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
    Object content =
        message instanceof AddressedEnvelope<?, ?> envelope ? envelope.content() : message;
    SocketAddress address = message instanceof AddressedEnvelope<?, ?> envelope
        ? envelope.recipient()
        : context.channel().remoteAddress();
    if (!(address instanceof InetSocketAddress peer)) {
      promise.setFailure(
          new PacketException("a message needs an AddressedEnvelope, or a connected channel"));
      return;
    }
    Link link = link(peer);
    Packet packet = GamePipeline.packet(content, link, endpoint.side());
    if (packet == null) {
      context.write(message, promise);
      return;
    }
    keep(peer, link);
    if (link.framing() instanceof Framed) {
      // It has a datagram of its own, and what it sets must hold when the next message is written.
      link.send(
          List.of(packet),
          bytes -> context.write(new DatagramPacket(Unpooled.wrappedBuffer(bytes), peer), promise));
      return;
    }
    unflushed.computeIfAbsent(peer, fresh -> new ArrayList<>()).add(packet);
    promises.add(promise.unvoid());
  }

  @Override
  public void flush(ChannelHandlerContext context) {
    var written = new PromiseCombiner(context.executor());
    unflushed.forEach((peer, packets) -> link(peer)
        .send(
            packets,
            bytes -> written.add(
                context.write(new DatagramPacket(Unpooled.wrappedBuffer(bytes), peer)))));
    unflushed.clear();
    ChannelPromise all = context
        .newPromise()
        .addListener(
            new PromiseNotifier<Void, ChannelFuture>(promises.toArray(new ChannelPromise[0])));
    promises.clear();
    written.finish(all);
    context.flush();
  }
}
