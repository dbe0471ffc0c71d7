package dev.wirelore.conquer.internal;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.stage.StreamReport;
import dev.wirelore.core.spi.Framing;
import dev.wirelore.core.spi.Transport;
import org.jspecify.annotations.Nullable;

/** What the two directions of one connection share: the key exchange and the key switch. */
final class ConquerConversation implements Transport.Conversation {
  final ConquerTransport transport;
  final StreamReport report;
  private final ConquerStream client;
  private final ConquerStream server;

  final KeyExchange exchange = new KeyExchange();

  /** The framing after the exchange, if a relay has deciphered that part and knows it. */
  @Nullable
  ConquerFraming relayed;

  ConquerConversation(ConquerTransport transport) {
    this.transport = transport;
    this.report = new StreamReport(transport.sink);
    this.client = new ConquerStream(this, Sender.CLIENT);
    this.server = new ConquerStream(this, Sender.SERVER);
  }

  ConquerStream stream(Sender sender) {
    return sender == Sender.CLIENT ? client : server;
  }

  @Override
  public void data(Sender sender, byte[] bytes, int from, int to, Origin origin) {
    stream(sender).data(bytes, from, to, origin);
  }

  @Override
  public void gap(Sender sender, long missing) {
    stream(sender).gap(missing);
  }

  @Override
  public void framedAs(Framing framing) {
    relayed = framing instanceof ConquerFraming own ? own : null;
  }

  @Override
  public int held(Sender sender) {
    return stream(sender).held();
  }

  @Override
  public void close() {
    server.close();
    client.close();
  }
}
