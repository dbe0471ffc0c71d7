package dev.wirelore.capture.internal.net;

import dev.wirelore.core.Game;
import dev.wirelore.core.Origin;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.declared.DeclaredGame;
import dev.wirelore.core.internal.declared.Session;
import dev.wirelore.core.internal.frame.PlainCapture;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.spi.Framer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what {@link PlainCaptureWriter} wrote. No cipher is guessed, and the port names the game. */
final class PlainStreams {
  private final Traffic traffic;
  private final ReadOptions options;
  private final List<Game> games;
  private final Map<Ends, Stream> streams = new LinkedHashMap<>(16, 0.75f, true);

  private record Stream(String name, Side client, Side server) {
    void close() {
      client.framer.finish();
      server.framer.finish();
    }
  }

  private static final class Side {
    final Framer framer;
    int next = 1;

    Side(Framer framer) {
      this.framer = framer;
    }
  }

  PlainStreams(Traffic traffic, ReadOptions options, List<Game> games) {
    this.traffic = traffic;
    this.options = options;
    this.games = games;
  }

  private static boolean isServer(Address address) {
    return (int) address.low() == PlainCapture.SERVER && !address.v6();
  }

  /** Returns whether the segment is of a plain capture, and of a known game. */
  boolean accept(Segment segment) {
    boolean fromServer = isServer(segment.source());
    if (!fromServer && !isServer(segment.target())) {
      return false;
    }
    Stream stream = fromServer
        ? stream(segment.target(), segment.source())
        : stream(segment.source(), segment.target());
    if (stream != null && segment.length() > 0) {
      read(
          segment,
          fromServer ? stream.server : stream.client,
          traffic.origin(stream.name, segment.time()));
    }
    return stream != null;
  }

  private void read(Segment segment, Side side, Origin origin) {
    if (segment.tcp()) {
      int missing = segment.sequence() - side.next;
      if (missing != 0) {
        side.framer.finish();
        traffic.problem(
            origin,
            missing > 0
                ? "a gap: " + missing + " bytes are missing from the capture"
                : "the sequence numbers start again, as where two captures were joined");
      }
      side.next = segment.sequence() + segment.length();
    }
    if (segment.missing() > 0) {
      traffic.problem(origin, Connection.SNAPPED);
    }
    side.framer.feed(Arrays.copyOfRange(segment.bytes(), segment.from(), segment.to()), origin);
    if (!segment.tcp() || segment.has(Segment.PSH) || segment.missing() > 0) {
      side.framer.finish();
    }
  }

  private @Nullable Stream stream(Address client, Address server) {
    var ends = new Ends(client, server);
    Stream known = streams.get(ends);
    Game game = known == null ? gameOn(server.port()) : null;
    if (game == null) {
      return known;
    }
    Session session = game instanceof DeclaredGame declared
        ? declared.session(options.patch(game), options.state())
        : null;
    var stream = new Stream(
        traffic.nameStream(client, server),
        side(game, session, Sender.CLIENT),
        side(game, session, Sender.SERVER));
    streams.put(ends, stream);
    if (streams.size() > Limits.OPEN_STREAMS) {
      Traffic.removeFirst(streams.values()).close();
    }
    return stream;
  }

  private Side side(Game game, @Nullable Session session, Sender sender) {
    return new Side(
        session == null
            ? game.framer(options.patch(game), sender, traffic)
            : session.framer(sender, traffic));
  }

  /** The user's own protocols come first, as in any capture. */
  private @Nullable Game gameOn(int port) {
    if (traffic.isNamedPort(port) && options.game() != null) {
      return options.game();
    }
    return games.stream()
        .filter(game -> PlainRoute.leadsTo(game, options, port))
        .min(Comparator.comparing(game -> !(game instanceof DeclaredGame)))
        .orElse(traffic.isNamedPort(port) ? DeclaredGame.onlyOne(games) : null);
  }

  void close() {
    streams.values().forEach(Stream::close);
  }
}
