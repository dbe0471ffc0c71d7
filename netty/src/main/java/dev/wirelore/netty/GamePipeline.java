package dev.wirelore.netty;

import dev.wirelore.core.Endpoint;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.SentByClient;
import dev.wirelore.core.io.SentByServer;
import dev.wirelore.core.io.WireMessage;
import dev.wirelore.core.spi.Framing;
import dev.wirelore.core.spi.Link;
import io.netty.channel.ChannelPipeline;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Adds a game's framing, cipher and key exchange to the end of a pipeline. Handlers after it may write
 * a {@link Packet} or a generated message at any time; writes wait for the key exchange. The write
 * of a message that only the other side sends fails.
 *
 * <p>A peer that breaks the protocol fires {@code exceptionCaught}, and its connection is closed. On
 * a datagram server nothing is closed, and messages both ways are in an {@code AddressedEnvelope}.
 */
public final class GamePipeline {
  private GamePipeline() {}

  /** Later handlers read {@link Packet}s. */
  public static void install(ChannelPipeline pipeline, Endpoint endpoint) {
    install(pipeline, endpoint, packet -> packet);
  }

  /** Later handlers read generated messages, such as those of {@code ClientMessage::decode}. */
  public static void install(
      ChannelPipeline pipeline, Endpoint endpoint, WireMessage.Decoder<?> decoder) {
    install(pipeline, endpoint, decoder, OnMisfit.FAIL);
  }

  /** The same, with a choice of what becomes of a body that does not fit its layout. */
  public static void install(
      ChannelPipeline pipeline,
      Endpoint endpoint,
      WireMessage.Decoder<?> decoder,
      OnMisfit onMisfit) {
    install(
        pipeline,
        endpoint,
        packet -> decoder.decode(packet.id(), packet.bytes(), packet.bodyStart(), packet.bodyEnd()),
        onMisfit);
  }

  /**
   * Later handlers read what a function makes of each packet. Where messages depend on the connection's
   * variables or on their frame's header, the generated {@code ClientMessage::decode} is such a function.
   */
  public static void install(
      ChannelPipeline pipeline, Endpoint endpoint, Function<Packet, ?> decoder) {
    install(pipeline, endpoint, decoder, OnMisfit.FAIL);
  }

  /** The same, with a choice of what becomes of a packet for which the function throws {@link PacketException}. */
  public static void install(
      ChannelPipeline pipeline, Endpoint endpoint, Function<Packet, ?> decoder, OnMisfit onMisfit) {
    Function<Packet, ?> reader =
        onMisfit == OnMisfit.PASS_ON ? packet -> orMisfit(decoder, packet) : decoder;
    Link link = endpoint.game().link(endpoint);
    WholeDatagrams.receiveOn(pipeline.channel());
    pipeline.addLast(
        "wirelore",
        link.datagrams()
            ? new DatagramCodec(endpoint, reader)
            : new StreamCodec(endpoint, link, reader));
  }

  private static Object orMisfit(Function<Packet, ?> decoder, Packet packet) {
    try {
      return decoder.apply(packet);
    } catch (PacketException e) {
      return new Misfit(packet, e);
    }
  }

  /** The packet for something that a handler wrote; null if it is neither packet nor message. */
  static @Nullable Packet packet(Object written, Link link, Sender side) {
    if (written instanceof WireMessage.WithHeader headed) {
      return frame(headed.message(), headed.header(), link.framing(), side);
    }
    if (written instanceof WireMessage message) {
      return frame(message, Map.of(), link.framing(), side);
    }
    return written instanceof Packet packet ? packet : null;
  }

  private static Packet frame(
      WireMessage message, Map<String, Long> header, Framing framing, Sender side) {
    // Its id would mean another message to the peer. One that is not generated names no side.
    boolean fromClient = message instanceof SentByClient;
    if (fromClient != message instanceof SentByServer && fromClient != (side == Sender.CLIENT)) {
      throw new PacketException("the " + side + " cannot send "
          + message.getClass().getSimpleName() + ", which is a message of the other side");
    }
    Map<String, Long> variables = framing instanceof Framed framed ? framed.variables() : Map.of();
    return framing.frame(message.wireId(), side, header, message.toBody(variables, header));
  }
}
