package dev.wirelore.capture.internal.net;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.declared.DeclaredGame;
import dev.wirelore.core.internal.frame.PlainCapture;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.io.PacketException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes packets as a capture with no cipher: each in a datagram, or in TCP segments, of its own. */
public final class PlainCaptureWriter {
  /** 10.0.0.0. Each connection has the next address. */
  private static final int CLIENTS = 0x0A00_0000;

  /** Above every server's, since Wireshark asks the dissector of the lower port first. */
  private static final int CLIENT_PORT = 65_535;

  private static final byte[] NOTHING = {};

  private final PcapOutput out;
  private final ReadOptions options;
  private final @Nullable Integer port;
  private final Consumer<String> warnings;
  private final Map<Version, Plan> plans = new HashMap<>();
  private final Map<Key, Stream> streams = new LinkedHashMap<>(16, 0.75f, true);
  private int opened;
  private Instant now = Instant.EPOCH;

  private record Version(String game, @Nullable String patch) {}

  private record Plan(PlainRoute route, @Nullable DeclaredGame frames, Codec codec) {
    StateCheck check() {
      return new StateCheck(frames, codec);
    }
  }

  private record Key(String file, String game, @Nullable String stream) {}

  /** A {@code port} takes the place of each game's usual one. */
  public PlainCaptureWriter(
      Consumer<byte[]> out,
      ReadOptions options,
      @Nullable Integer port,
      Consumer<String> warnings) {
    this.out = new PcapOutput(out);
    this.options = options;
    this.port = port;
    this.warnings = warnings;
  }

  /**
   * Adds a packet. One with no time takes that of the packet before it.
   *
   * @throws PacketException if a capture cannot hold it
   */
  public void write(Packet packet) {
    Origin origin = packet.origin();
    Sender sender = packet.sender();
    if (sender == null) {
      throw new PacketException(
          "a capture needs the sender; give the record a \"from\", or use --from");
    }
    Plan plan =
        plans.computeIfAbsent(new Version(packet.game().name(), origin.patch()), this::plan);
    byte[] wire = packet.framing().wire(packet);
    if (wire.length == 0 || !plan.route.tcp() && wire.length > PcapOutput.LONGEST_DATAGRAM) {
      throw new PacketException("a packet of " + wire.length + " bytes cannot be sent over "
          + (plan.route.tcp() ? "TCP" : "UDP"));
    }
    now = origin.time() == null ? now : instant(origin.time());
    streamFor(packet, sender, wire, plan).send(sender, wire);
  }

  private Plan plan(Version version) {
    Protocol protocol = options.definitions().protocol(version.game);
    PlainRoute usual = PlainRoute.of(
        options.definitions().game(version.game),
        new ReadOptions().definitions(options.definitions()).patch(version.patch));
    return new Plan(
        port == null ? usual : new PlainRoute(usual.tcp(), port),
        DeclaredGame.of(protocol),
        protocol.codec(
            version.patch == null ? protocol.defaultPatch() : protocol.patch(version.patch)));
  }

  private Stream streamFor(Packet packet, Sender sender, byte[] wire, Plan plan) {
    Origin origin = packet.origin();
    var key = new Key(origin.file(), packet.game().name(), origin.stream());
    Stream known = streams.get(key);
    if (known != null && known.check.accepts(packet, sender, wire)) {
      return known;
    }
    StateCheck fresh = plan.check();
    boolean starts = fresh.accepts(packet, sender, wire);
    // A log that names no streams may hold several, one after the other.
    Stream stream =
        known == null || starts && origin.stream() == null ? new Stream(plan.route, fresh) : known;
    if ((stream == known || !starts) && !stream.warned && packet.game() instanceof DeclaredGame) {
      stream.warned = true;
      warnings.accept(
          origin.place()
              + ": warning: the packets before this one do not lead to its \"state\", which a capture cannot hold, so it may be misread there");
    }
    streams.put(key, stream);
    if (streams.size() > Limits.OPEN_STREAMS) {
      streams.remove(streams.keySet().iterator().next());
    }
    return stream;
  }

  /** A time with no zone is taken for UTC, and one with no date for 1 January 1970. */
  private static Instant instant(Temporal time) {
    Temporal dated = time instanceof LocalTime clock ? clock.atDate(LocalDate.EPOCH) : time;
    Instant instant = dated instanceof LocalDateTime local
        ? local.toInstant(ZoneOffset.UTC)
        : Instant.from(dated);
    if (instant.getEpochSecond() >>> Integer.SIZE != 0) {
      throw new PacketException("a capture holds times from 1970 to 2106, not " + time);
    }
    return instant;
  }

  private final class Stream {
    final StateCheck check;
    boolean warned;
    private final boolean tcp;
    private final Address client;
    private final Address server;
    private int clientSequence;
    private int serverSequence;

    Stream(PlainRoute route, StateCheck check) {
      this.check = check;
      tcp = route.tcp();
      client = new Address(
          0,
          CLIENTS + ++opened,
          false,
          route.port() == CLIENT_PORT ? CLIENT_PORT - 1 : CLIENT_PORT);
      server = new Address(0, Integer.toUnsignedLong(PlainCapture.SERVER), false, route.port());
      if (tcp) {
        segment(Sender.CLIENT, Segment.SYN, NOTHING, 0, 0);
        segment(Sender.SERVER, Segment.SYN | Segment.ACK, NOTHING, 0, 0);
        segment(Sender.CLIENT, Segment.ACK, NOTHING, 0, 0);
      }
    }

    void send(Sender sender, byte[] wire) {
      int most = tcp ? PlainCapture.SEGMENT_BYTES : wire.length;
      for (int from = 0; from < wire.length; from += most) {
        int to = Math.min(from + most, wire.length);
        segment(
            sender, to == wire.length ? Segment.ACK | Segment.PSH : Segment.ACK, wire, from, to);
      }
    }

    private void segment(Sender sender, int flags, byte[] bytes, int from, int to) {
      boolean up = sender == Sender.CLIENT;
      out.write(new Segment(
          up ? client : server,
          up ? server : client,
          tcp,
          up ? clientSequence : serverSequence,
          up ? serverSequence : clientSequence,
          flags,
          bytes,
          from,
          to,
          0,
          now.getEpochSecond(),
          now.getNano()));
      int used = (flags & Segment.SYN) != 0 ? 1 : to - from;
      clientSequence += up ? used : 0;
      serverSequence += up ? 0 : used;
    }
  }
}
