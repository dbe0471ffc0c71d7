package dev.wirelore.netty;

import dev.wirelore.core.Endpoint;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.io.WireMessage;
import dev.wirelore.core.spi.Link;
import io.netty.channel.ChannelPipeline;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Adds a game's framing, cipher and key exchange to the end of a pipeline. Handlers after it may write
 * a {@link Packet} or a generated message at any time; writes wait for the key exchange.
 *
 * <p>A peer that breaks the protocol fires {@code exceptionCaught}, and its connection is closed. On
 * a datagram server nothing is closed, and messages both ways are in an {@code AddressedEnvelope}.
 */
public final class GamePipeline {
  private GamePipeline() {}

  /** Later handlers read {@link Packet}s. */
  public static void install(ChannelPipeline pipeline, Endpoint endpoint) {
    add(pipeline, endpoint, packet -> packet);
  }

  /** Later handlers read generated messages, such as those of {@code ClientMessage::decode}. */
  public static void install(
      ChannelPipeline pipeline, Endpoint endpoint, WireMessage.Decoder<?> decoder) {
    add(
        pipeline,
        endpoint,
        packet ->
            decoder.decode(packet.id(), packet.bytes(), packet.bodyStart(), packet.bodyEnd()));
  }

  private static void add(
      ChannelPipeline pipeline, Endpoint endpoint, Function<Packet, Object> decoder) {
    Link link = endpoint.game().link(endpoint);
    WholeDatagrams.receiveOn(pipeline.channel());
    pipeline.addLast(
        "wirelore",
        link.datagrams()
            ? new DatagramCodec(endpoint, decoder)
            : new StreamCodec(endpoint, link, decoder));
  }

  /** The packet for something that a handler wrote; null if it is neither packet nor message. */
  static @Nullable Packet packet(Object written, Link link, Sender side) {
    if (written instanceof WireMessage message) {
      return link.framing().frame(message.wireId(), side, Map.of(), message.toBody());
    }
    return written instanceof Packet packet ? packet : null;
  }
}
