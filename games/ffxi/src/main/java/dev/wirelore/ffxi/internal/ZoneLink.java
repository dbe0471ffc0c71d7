package dev.wirelore.ffxi.internal;

import dev.wirelore.core.Endpoint;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.spi.Framer;
import dev.wirelore.core.spi.Framing;
import dev.wirelore.core.spi.Link;
import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One side of a zone connection. It numbers datagrams and follows the key; resending is left to its user. */
final class ZoneLink implements Link {
  /** With the longest code at 12 bits a byte, this many plain bytes always fit the emulators' 1300. */
  private static final int MOST_PLAIN_BYTES = 832;

  private static final int MOST_DATAGRAM_BYTES = 1300;
  private final Endpoint endpoint;
  private ZoneKey key;
  private ZoneKey previousKey;
  private int sequence;
  private int acknowledged;

  ZoneLink(Endpoint endpoint) {
    this.endpoint = endpoint;
    byte[] bytes = endpoint.sessionKey() == null
        ? ZoneKey.EMULATOR_DEFAULT
        : endpoint.sessionKey().toBytes();
    if (bytes.length != ZoneKey.LENGTH) {
      throw new InputException(
          "an FFXI session key has " + ZoneKey.LENGTH + " bytes, not " + bytes.length);
    }
    key = new ZoneKey(bytes);
    previousKey = key;
  }

  @Override
  public boolean datagrams() {
    return true;
  }

  @Override
  public Framing framing() {
    return endpoint.game().framing(null);
  }

  @Override
  public void receive(byte[] datagram, Consumer<Packet> packets, Consumer<byte[]> wire) {
    byte[] login = endpoint.side() == Sender.SERVER ? Datagram.openLogin(datagram) : null;
    byte[] current = login != null ? login : Datagram.open(datagram, key);
    // Stragglers from before a change of zone are still under the old key.
    byte[] plain = current != null ? current : Datagram.open(datagram, previousKey);
    if (plain == null) {
      throw new PacketException("the datagram fails its MD5 check");
    }
    acknowledged = Bytes.u16le(datagram, 0);
    sequence = login != null ? 0 : sequence;
    Framer framer = endpoint.game().framer(null, endpoint.side().other(), packet -> {
      if (packet.damage() != null) {
        throw new PacketException(packet.damage());
      }
      if (current != null) {
        follow(packet);
      }
      packets.accept(packet);
    });
    framer.feed(plain, Origin.NONE);
    framer.finish();
  }

  private void follow(Packet packet) {
    if (packet.sender() == Sender.SERVER && packet.id() == Datagram.ZONE_OUT) {
      previousKey = key;
      key = key.plus(ZoneKey.ZONING);
    }
  }

  private boolean isLogin(Packet packet) {
    return endpoint.side() == Sender.CLIENT && packet.id() == Datagram.LOGIN;
  }

  @Override
  public void send(List<Packet> packets, Consumer<byte[]> wire) {
    for (int from = 0, to = 1; from < packets.size(); from = to++) {
      boolean login = isLogin(packets.get(from));
      sequence = login ? 1 : sequence + 1 & 0xFFFF;
      while (!login
          && to < packets.size()
          && !isLogin(packets.get(to))
          && fits(packets.subList(from, to + 1))) {
        to++;
      }
      wire.accept(seal(packets.subList(from, to), login ? null : key));
      packets.subList(from, to).forEach(packet -> follow(packet.withSender(endpoint.side())));
    }
  }

  private boolean fits(List<Packet> packets) {
    return packets.stream().mapToInt(packet -> packet.bytes().length).sum() <= MOST_PLAIN_BYTES
        || seal(packets, key).length <= MOST_DATAGRAM_BYTES;
  }

  private byte[] seal(List<Packet> packets, @Nullable ZoneKey under) {
    var plain = new ByteArrayOutputStream();
    for (Packet packet : packets) {
      byte[] bytes = packet.bytes().clone();
      // A packet that has a sync already is a resend, and keeps it.
      if (FfxiFraming.sync(bytes, 0) == 0) {
        Bytes.put(bytes, 2, 2, false, sequence);
      }
      plain.writeBytes(bytes);
    }
    return Datagram.seal(
        sequence,
        under == null ? 0 : acknowledged,
        endpoint.side() == Sender.SERVER ? Instant.now().getEpochSecond() : 0,
        plain.toByteArray(),
        under);
  }
}
