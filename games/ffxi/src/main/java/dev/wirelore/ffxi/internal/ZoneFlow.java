package dev.wirelore.ffxi.internal;

import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.Game;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.cipher.Md5;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.spi.Framer;
import dev.wirelore.core.spi.Transport;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The datagrams between one client and one zone server. */
final class ZoneFlow implements Transport.Flow {
  /** After this many datagrams that no guess opens, guessing is too slow to go on with. */
  private static final int WIDE_SEARCHES = 6;

  private final ZoneTransport transport;
  private final Game game;
  private final ReadOptions options;
  private final PacketSink sink;
  private final Map<Sender, Side> sides = new EnumMap<>(Sender.class);
  private @Nullable ZoneKey key;
  private int failures;
  private int searches;
  private int lastSequence = -1;

  /** Datagrams that did not open, and that no message has told of. */
  private long untold;

  private @Nullable Origin place;

  /** One direction: marks the packets that come after lost ones. */
  private final class Side implements PacketSink {
    final Framer framer;
    int newest = -1;

    Side(Sender sender) {
      framer = game.framer(null, sender, this);
    }

    @Override
    public void packet(Packet packet) {
      int sync = packet.id() == Packet.NO_ID ? newest : FfxiFraming.sync(packet.bytes(), 0);
      boolean afterLoss =
          newest >= 0 && packet.id() != Datagram.LOGIN && (short) (sync - newest) > 1;
      newest = packet.id() == Datagram.LOGIN ? sync : newest;
      saw(sync);
      sink.packet(
          afterLoss ? packet.withOrigin(packet.origin().with(Origin.Tag.AFTER_LOSS)) : packet);
    }

    void saw(int sequence) {
      newest = newest < 0 || (short) (sequence - newest) > 0 ? sequence : newest;
    }
  }

  ZoneFlow(ZoneTransport transport, Game game, ReadOptions options, PacketSink sink) {
    this.transport = transport;
    this.game = game;
    this.options = options;
    this.sink = sink;
  }

  @Override
  public @Nullable Sender datagram(
      @Nullable Sender shown, byte[] payload, Function<Sender, Origin> origin) {
    byte[] login = Datagram.openLogin(payload);
    byte[] packets = login == null ? open(payload, shown != null) : login;
    if (packets == null) {
      failures++;
      if (shown != null && (failures == 1 || key != null && failures < WIDE_SEARCHES)) {
        place = origin.apply(shown);
        sink.problem(place, whyClosed());
      } else {
        untold++;
      }
      return shown;
    }
    failures = 0;
    searches = 0;
    Sender sender = login != null ? Sender.CLIENT : shown != null ? shown : likelySender(packets);
    Side side = sides.computeIfAbsent(sender, Side::new);
    place = origin.apply(sender);
    side.framer.feed(packets, place);
    side.framer.finish();
    side.saw(Bytes.u16le(payload, 0));
    return sender;
  }

  @Override
  public void close() {
    if (place != null && untold > 0) {
      sink.problem(
          place,
          "skipped " + untold + (untold == 1 ? " datagram" : " datagrams")
              + " of this FFXI connection that no key was found for");
    }
  }

  private String whyClosed() {
    return key != null
        ? "a datagram fails its MD5 check, so it is damaged or under another key"
        : "no known key opens this FFXI connection. Give its 20-byte session key with --key; your own server keeps it in accounts_sessions.session_key";
  }

  /** {@code certain} says that the port or an earlier datagram has shown the game. */
  private byte @Nullable [] open(byte[] payload, boolean certain) {
    byte[] packets = key == null ? null : Datagram.open(payload, key);
    if (packets != null
        || payload.length <= Datagram.HEADER + Md5.LENGTH
        || !certain && !Datagram.mayBeEnciphered(payload)) {
      return packets;
    }
    int sequence = Bytes.u16le(payload, 0);
    boolean counts = lastSequence >= 0 && sequence == lastSequence + 1;
    lastSequence = sequence;
    boolean widely = searches < WIDE_SEARCHES
        && (certain || counts || Datagram.hasBlankHeader(payload) || transport.sparesSearch());
    searches += widely ? 1 : 0;
    ZoneTransport.Opened opened = transport.open(payload, widely);
    key = opened == null ? key : opened.key();
    return opened == null ? null : opened.packets();
  }

  /** The two sides number their messages apart, so the side whose layouts fit better is the sender. */
  private Sender likelySender(byte[] packets) {
    Protocol protocol = options.definitions().protocol(game.name());
    int[] fit = new int[1];
    for (Sender side : Sender.values()) {
      Framer framer = game.framer(null, side, packet -> {
        Reading reading = protocol.codec(protocol.defaultPatch()).read(packet);
        Outcome outcome = reading.decode(FieldVisitor.NONE);
        int score = reading.layout() == null
            ? 0
            : outcome.restStart() == packet.bodyEnd() && !outcome.endedEarly() ? 2 : 1;
        fit[0] += side == Sender.CLIENT ? score : -score;
      });
      framer.feed(packets, Origin.NONE);
    }
    return fit[0] > 0 ? Sender.CLIENT : Sender.SERVER;
  }
}
