package dev.wirelore.conquer.internal;

import dev.wirelore.core.Endpoint;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.stage.Backlog;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.spi.Framing;
import dev.wirelore.core.spi.Link;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One side of a connection to an account or game server, under whichever cipher its patch has. */
final class ConquerLink implements Link {
  private static final int HEADER = ConquerFraming.HEADER;
  private final Endpoint endpoint;
  private final Sender side;
  private final ConquerFraming framing;
  private final Era era;
  /** What has been deciphered of the next record. Nothing beyond it is, as the cipher may change there. */
  private final Backlog record = new Backlog();

  private StreamCipher opening = StreamCipher.NONE;
  private StreamCipher sealing = StreamCipher.NONE;
  private boolean exchanging;
  private boolean mayChangeKey;
  private final KeyExchange exchange = new KeyExchange();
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
    if (endpoint.enciphered()) {
      opening = footer ? era.opening(endpoint.openingKey(), false) : TqCipher.opening(side.other());
      sealing = footer ? era.opening(endpoint.openingKey(), true) : TqCipher.sealing(side);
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

  /** The length of the record being read, or of as much as is needed to tell that. */
  private int wanted() {
    int head = exchanging ? ExchangeRecord.head(side.other()) : HEADER;
    if (record.size() < head) {
      return head;
    }
    int length = exchanging
        ? ExchangeRecord.length(record.bytes(), record.start(), record.end(), side.other())
        : Bytes.u16le(record.bytes(), record.start());
    if (length < head) {
      throw new PacketException(
          exchanging
              ? "the key exchange does not open; do both sides have the same opening key?"
              : "the length " + length + " is impossible");
    }
    return length
        + (!exchanging && framing.footing() == ConquerFraming.Footing.PRESENT ? Footer.LENGTH : 0);
  }

  @Override
  public void receive(byte[] bytes, Consumer<Packet> packets, Consumer<byte[]> wire) {
    for (int at = 0; at < bytes.length; ) {
      int to = Math.min(bytes.length, at + wanted() - record.size());
      opening.apply(bytes, at, to);
      record.add(bytes, at, to);
      at = to;
      if (record.size() == wanted()) {
        byte[] whole = record.take(record.size());
        if (framing.footing() == ConquerFraming.Footing.PRESENT
            && Footer.at(whole, whole.length - Footer.LENGTH, whole.length) != side.other()) {
          throw new PacketException("a message does not end in its footer");
        }
        if (exchanging) {
          agree(whole, wire);
        } else {
          followConnect(whole, side.other());
          packets.accept(framing.packet(side.other(), whole, Origin.NONE));
        }
      }
    }
  }

  private void agree(byte[] theirs, Consumer<byte[]> wire) {
    if (!exchange.read(side.other(), theirs)) {
      throw new PacketException("the key exchange record is not valid");
    }
    if (side == Sender.CLIENT) {
      privateValue = KeyExchange.privateValue(endpoint.random());
      wire.accept(sealing.applied(exchange.writeAnswer(privateValue, endpoint.random())));
    }
    byte[] secret = exchange.secret(side.other(), privateValue);
    opening = exchange.session(era, secret, side.other(), false);
    sealing = exchange.session(era, secret, side, true);
    exchanging = false;
  }

  private void followConnect(byte[] message, Sender sender) {
    if (mayChangeKey
        && sender == Sender.CLIENT
        && Bytes.u16le(message, 2) == ConquerFraming.CONNECT
        && message.length >= 12) {
      mayChangeKey = false;
      ((TqCipher) (side == Sender.CLIENT ? sealing : opening)).switchKey(message);
      ((TqCipher) (side == Sender.CLIENT ? opening : sealing)).restart();
    }
  }

  @Override
  public void send(List<Packet> packets, Consumer<byte[]> wire) {
    for (Packet packet : packets) {
      byte[] message = framing.frame(packet.id(), side, Map.of(), packet.body()).bytes();
      wire.accept(sealing.applied(message));
      followConnect(message, side);
    }
  }
}
