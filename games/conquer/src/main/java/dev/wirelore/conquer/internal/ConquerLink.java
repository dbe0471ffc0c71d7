package dev.wirelore.conquer.internal;

import dev.wirelore.core.Endpoint;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.stage.LiveChain;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.spi.Framing;
import dev.wirelore.core.spi.Link;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One side of a connection to an account or game server, under whichever cipher its patch has. */
final class ConquerLink implements Link {
  private final Endpoint endpoint;
  private final Sender side;
  private final ConquerFraming framing;
  private final Era era;
  private final MessageCutter messages;
  private final LiveChain incoming;
  private final KeyExchange exchange = new KeyExchange();
  private StreamCipher opening = StreamCipher.NONE;
  private StreamCipher sealing = StreamCipher.NONE;
  private boolean exchanging;
  private boolean mayChangeKey;
  private BigInteger privateValue = BigInteger.ONE;

  ConquerLink(Endpoint endpoint) {
    this.endpoint = endpoint;
    side = endpoint.side();
    era = Era.of(endpoint.patch());
    boolean footer = !endpoint.accountServer() && endpoint.patch().rank() >= Footer.FIRST_PATCH;
    framing = new ConquerFraming(
        endpoint.game(),
        footer ? ConquerFraming.Footing.PRESENT : ConquerFraming.Footing.ABSENT,
        0,
        Integer.MAX_VALUE,
        endpoint.patch().name());
    exchanging = endpoint.enciphered() && footer;
    mayChangeKey = endpoint.enciphered() && !footer && !endpoint.accountServer();
    messages = new MessageCutter(framing, side.other(), false);
    incoming = new LiveChain(exchanging ? new ExchangeCutter(framing, side.other()) : messages);
    if (endpoint.enciphered()) {
      opening = footer ? era.opening(endpoint.openingKey(), false) : TqCipher.opening(side.other());
      sealing = footer ? era.opening(endpoint.openingKey(), true) : TqCipher.sealing(side);
      incoming.chain().decipherFrameByFrame(opening);
    }
  }

  @Override
  public Framing framing() {
    return framing;
  }

  @Override
  public boolean ready() {
    return !exchanging;
  }

  @Override
  public void open(Consumer<byte[]> wire) {
    if (exchanging && side == Sender.SERVER) {
      privateValue = KeyExchange.privateValue(endpoint.random());
      wire.accept(sealing.applied(exchange.writeOffer(era, privateValue, endpoint.random())));
    }
  }

  @Override
  public void receive(byte[] bytes, Consumer<Packet> packets, Consumer<byte[]> wire) {
    incoming.receive(bytes, packet -> {
      if (exchanging) {
        agree(packet.bytes(), wire);
      } else {
        followConnect(packet);
        packets.accept(packet);
      }
    });
  }

  private void agree(byte[] theirs, Consumer<byte[]> wire) {
    if (!exchange.read(side.other(), theirs) || !exchange.offered()) {
      throw new PacketException("the key exchange record is not valid");
    }
    if (side == Sender.CLIENT) {
      privateValue = KeyExchange.privateValue(endpoint.random());
      wire.accept(sealing.applied(exchange.writeAnswer(privateValue, endpoint.random())));
    }
    byte[] secret = exchange.secret(side.other(), privateValue);
    opening = exchange.session(era, secret, side.other(), false);
    sealing = exchange.session(era, secret, side, true);
    incoming.chain().cutWith(messages);
    incoming.chain().decipher(opening);
    exchanging = false;
  }

  private void followConnect(Packet packet) {
    if (mayChangeKey && TqCipher.changesKey(packet)) {
      mayChangeKey = false;
      ((TqCipher) (side == Sender.CLIENT ? sealing : opening)).switchKey(packet.bytes());
      ((TqCipher) (side == Sender.CLIENT ? opening : sealing)).restart();
    }
  }

  @Override
  public void send(List<Packet> packets, Consumer<byte[]> wire) {
    for (Packet given : packets) {
      Packet packet = framing.frame(given.id(), side, Map.of(), given.body());
      wire.accept(sealing.applied(packet.bytes()));
      followConnect(packet);
    }
  }
}
