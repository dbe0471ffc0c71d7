package dev.wirelore.habbo.internal;

import dev.wirelore.core.Endpoint;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.internal.stage.LiveChain;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.spi.Framing;
import dev.wirelore.core.spi.Link;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One side of a Habbo connection. In releases with the classic cipher, the client's stream is enciphered once SECRET_KEY has passed. */
final class HabboLink implements Link {

  private static final int LAST_CLASSIC_RELEASE = 18;
  private final Endpoint endpoint;
  private final LiveChain incoming;
  private @Nullable ClassicCipher clientCipher;

  HabboLink(Endpoint endpoint) {
    this.endpoint = endpoint;
    incoming = new LiveChain(
        HabboCutter.of(
            endpoint.game(),
            FlashFraming.covers(endpoint.patch()),
            endpoint.side().other()),
        why -> "a frame has a broken header, or is over the limit of " + Limits.PACKET_BYTES
            + " bytes");
  }

  @Override
  public Framing framing() {
    return endpoint.game().framing(endpoint.patch());
  }

  @Override
  public void receive(byte[] bytes, Consumer<Packet> packets, Consumer<byte[]> wire) {
    if (clientCipher != null
        && endpoint.side() == Sender.SERVER
        && !ClassicCipher.isCipherText(bytes)) {
      throw new PacketException("the client's data is not the hex text of the cipher");
    }
    incoming.receive(bytes, packet -> {
      follow(packet, endpoint.side().other());
      packets.accept(packet);
    });
  }

  private void follow(Packet packet, Sender sender) {
    if (sender == Sender.SERVER
        && packet.id() == ShockwaveFraming.SECRET_KEY
        && endpoint.enciphered()
        && endpoint.patch().rank() <= LAST_CLASSIC_RELEASE) {
      clientCipher = new ClassicCipher(packet.body());
      if (endpoint.side() == Sender.SERVER) {
        incoming.chain().decipherFromNowOn(clientCipher);
      }
    }
  }

  @Override
  public void send(List<Packet> packets, Consumer<byte[]> wire) {
    for (Packet packet : packets) {
      wire.accept(
          clientCipher != null && endpoint.side() == Sender.CLIENT
              ? clientCipher.seal(packet.bytes())
              : packet.bytes());
      follow(packet, endpoint.side());
    }
  }
}
