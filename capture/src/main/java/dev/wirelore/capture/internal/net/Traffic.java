package dev.wirelore.capture.internal.net;

import dev.wirelore.core.Game;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.internal.declared.DeclaredGame;
import dev.wirelore.core.internal.declared.DeclaredTransport;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.spi.Transport;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sorts the frames of one capture into connections, and counts those that belong to no game. */
public final class Traffic implements PacketSink {
  private static final int MOST_FLOWS = Limits.OPEN_STREAMS / 16;
  private static final int MOST_RESET = 1024;
  private static final int RESET_SECONDS = 60;
  private static final int FIRST_USER_PORT = 1024;
  private final String file;
  private final ReadOptions options;
  private final PacketSink sink;
  private final List<Transport> streamTransports = new ArrayList<>();
  private final List<Transport> datagramTransports = new ArrayList<>();
  private final List<Transport> declaredStreams = new ArrayList<>();
  private final List<Transport> declaredDatagrams = new ArrayList<>();
  private final Map<Ends, Connection> connections = new LinkedHashMap<>(256, 0.75f, true);
  private final Map<Ends, DatagramFlow> gameFlows = new LinkedHashMap<>(16, 0.75f, true);

  /** Apart from the games' flows, so that a flood of them cannot push one of those out. */
  private final Map<Ends, DatagramFlow> otherFlows = new LinkedHashMap<>(16, 0.75f, true);

  /** The latest pairs of hosts with a game between them. Their ports are 0. */
  private final Set<Ends> gameHosts = new LinkedHashSet<>();

  private final Layers layers = new Layers(this);

  /** The connections that have had a reset and no data since, with its time in seconds. */
  private final Map<Connection, Long> reset = new LinkedHashMap<>();

  private final Set<Integer> strangeLinks = new TreeSet<>();
  private final @Nullable Game ownGame;
  private final PlainStreams plain;
  private boolean cutOff;
  private boolean saidFull;
  private int streams;
  long foreignFrames;
  final @Nullable ForeignPorts foreignPorts;
  /** Bytes held in segments that wait, over all connections. */
  long waitingBytes;

  /** Bytes held in packets whose end has not come yet, over all connections. */
  long unfinishedBytes;

  public Traffic(
      String file,
      ReadOptions options,
      List<Game> games,
      PacketSink sink,
      @Nullable ForeignPorts foreignPorts) {
    this.foreignPorts = foreignPorts;
    this.file = file;
    this.options = options;
    this.sink = sink;
    plain = new PlainStreams(this, options, games);
    ownGame = DeclaredGame.onlyOne(games);
    for (Game game : games) {
      Transport transport = game.transport(options, this);
      if (transport instanceof DeclaredTransport declared) {
        declared
            .kinds()
            .forEach(kind -> (kind.datagrams() ? declaredDatagrams : declaredStreams).add(kind));
      } else if (transport != null) {
        (transport.datagrams() ? datagramTransports : streamTransports).add(transport);
      }
    }
  }

  public void read(CaptureFile capture) throws IOException {
    try {
      while (capture.next()) {
        frame(capture);
      }
    } catch (PacketException e) {
      problem(Origin.of(file, 0), e.getMessage());
      // That every connection then ends abruptly is no further news.
      cutOff = true;
    }
    layers.finish();
    plain.close();
    connections.values().forEach(Connection::close);
    gameFlows.values().forEach(DatagramFlow::close);
    otherFlows.values().forEach(DatagramFlow::countAsForeign);
    if (!strangeLinks.isEmpty()) {
      sink.problem(
          Origin.of(file, 0),
          "frames of link type " + strangeLinks
              + " cannot be read; capture on an Ethernet, loopback or 'any' interface");
    }
    if (foreignFrames > 0) {
      sink.note(file + ": skipped " + foreignFrames + (foreignFrames == 1 ? " frame" : " frames")
          + " of foreign traffic"
          + (streams == 0
              ? "; if a game is among them, name it with --game and --port, or find its frames with scout --frames"
              : ""));
    }
  }

  private void frame(CaptureFile capture) {
    long before = foreignFrames;
    layers.accept(capture);
    if (foreignFrames > before && !Links.knows(capture.linkType)) {
      strangeLinks.add(capture.linkType);
    }
  }

  private boolean isWanted(Segment segment) {
    return options.ports().isEmpty()
        || options.ports().contains(segment.source().port())
        || options.ports().contains(segment.target().port());
  }

  /** Takes what came in so many frames: null if that is neither TCP nor UDP. */
  void accept(@Nullable Segment segment, int frames) {
    if (segment == null || !isWanted(segment)) {
      foreignFrames += frames;
    } else if (!plain.accept(segment)) {
      sort(segment, frames);
    }
  }

  private void sort(Segment segment, int frames) {
    if (segment.tcp()) {
      tcp(segment, frames);
    } else {
      udp(segment, flow -> flow.accept(segment, frames));
    }
  }

  /** Takes a datagram that cannot be reassembled, with its start if that shows the ports. */
  void lost(Fragments.Datagram datagram, @Nullable Segment start) {
    Address source = datagram.key.source();
    Address target = datagram.key.target();
    if (start == null && gameHosts.contains(new Ends(source, target))) {
      problem(
          Origin.of(file, 0),
          "a datagram from " + source.host() + " to " + target.host()
              + ", which may be the game's, is lost: " + datagram.fault);
    } else if (start == null || !isWanted(start)) {
      foreignFrames += datagram.frames;
    } else if (!start.tcp()) {
      udp(
          start,
          flow -> flow.lost(start, datagram.frames, "a datagram is lost: " + datagram.fault));
    } else {
      Connection connection = connections.get(new Ends(start.source(), start.target()));
      if (connection == null || !connection.lost(start, datagram.fault)) {
        foreignFrames += datagram.frames;
      }
    }
  }

  private void udp(Segment datagram, Consumer<DatagramFlow> action) {
    var ends = new Ends(datagram.source(), datagram.target());
    DatagramFlow known = gameFlows.get(ends);
    DatagramFlow flow = known != null
        ? known
        : otherFlows.computeIfAbsent(
            ends, unused -> new DatagramFlow(this, candidates(datagram), ends));
    action.accept(flow);
    if (known == null && flow.isGame()) {
      otherFlows.remove(ends);
      gameFlows.put(ends, flow);
    }
    if (gameFlows.size() > MOST_FLOWS) {
      removeFirst(gameFlows.values()).close();
    }
    if (otherFlows.size() > MOST_FLOWS) {
      removeFirst(otherFlows.values()).countAsForeign();
    }
  }

  static <T> T removeFirst(Collection<T> byAge) {
    Iterator<T> each = byAge.iterator();
    T first = each.next();
    each.remove();
    return first;
  }

  /** The user's own protocols come first, so that no guess at a built-in game takes their ports. */
  private List<Transport> candidates(Segment first) {
    List<Transport> builtIn = first.tcp() ? streamTransports : datagramTransports;
    List<Transport> declared = first.tcp() ? declaredStreams : declaredDatagrams;
    if (declared.isEmpty()) {
      return builtIn;
    }
    List<Transport> claiming = declared.stream()
        .filter(each -> isCertain(each, first.source(), first.target())
            || isCertain(each, first.target(), first.source()))
        .toList();
    return Stream.concat(claiming.stream(), builtIn.stream()).toList();
  }

  private void tcp(Segment segment, int frames) {
    closeThoseReset(segment.seconds());
    var ends = new Ends(segment.source(), segment.target());
    Connection connection = connections.get(ends);
    if (connection == null || connection.isReplacedBy(segment)) {
      Segment syn = connection == null ? null : connection.openingOf(segment);
      if (connection != null) {
        reset.remove(connection);
        connection.close();
      }
      connection = new Connection(this, candidates(segment), segment);
      connections.put(ends, connection);
      if (syn != null) {
        connection.accept(syn, 0);
      }
    }
    connection.accept(segment, frames);
    if (connection.isResetBy(segment)) {
      reset.putIfAbsent(connection, segment.seconds());
    } else if (!reset.isEmpty() && segment.length() > 0) {
      reset.remove(connection);
    }
    if (connections.size() > Limits.OPEN_STREAMS) {
      Connection idlest = removeFirst(connections.values());
      if (idlest.isOpenGame() && !saidFull) {
        saidFull = true;
        sink.note(file + ": more than " + Limits.OPEN_STREAMS
            + " connections are open at once, so the idlest are closed");
      }
      idlest.close();
    }
    if (waitingBytes > Limits.WAITING_BYTES) {
      makeRoom(() -> waitingBytes, Connection::stopWaiting);
    }
    if (unfinishedBytes > Limits.WAITING_BYTES) {
      makeRoom(() -> unfinishedBytes, Connection::dropUnfinished);
    }
  }

  /** Data may be on its way at a reset, and the ends may ignore a forged one, so closing waits a while. */
  private void closeThoseReset(long seconds) {
    while (!reset.isEmpty()
        && (reset.size() > MOST_RESET
            || seconds - reset.values().iterator().next() > RESET_SECONDS)) {
      removeFirst(reset.keySet()).close();
    }
  }

  /** Connections give up what they hold, the idlest first, until half the room is free. */
  private void makeRoom(LongSupplier used, Consumer<Connection> giveUp) {
    for (Iterator<Connection> idlest = connections.values().iterator();
        idlest.hasNext() && used.getAsLong() > Limits.WAITING_BYTES / 2; ) {
      giveUp.accept(idlest.next());
    }
  }

  /** Whether a port is this game's, by the user's word or by custom. */
  private boolean isServerPort(Transport transport, int port) {
    return options.ports().isEmpty()
        ? transport.ports().contains(port)
        : options.ports().contains(port);
  }

  /** Whether this server must be this game's, even if its traffic cannot be opened. */
  boolean isCertain(Transport transport, Address server, Address client) {
    int port = server.port();
    // A client of DNS or HTTPS picks a game's port for itself now and then.
    boolean byChance =
        client.port() < FIRST_USER_PORT && port >= FIRST_USER_PORT && !isNamedPort(port);
    return !byChance
        && isServerPort(transport, port)
        && (options.game() != null
            || transport.ports().contains(port)
            || isMeantByPort(transport, port));
  }

  /** A port that the user names, and that no game usually has, is that of their only own protocol. */
  private boolean isMeantByPort(Transport transport, int port) {
    return transport instanceof DeclaredTransport declared
        && declared.game() == ownGame
        && Stream.of(streamTransports, datagramTransports)
            .flatMap(List::stream)
            .noneMatch(other -> other.ports().contains(port));
  }

  boolean isNamedPort(int port) {
    return options.ports().contains(port);
  }

  boolean gameIsNamed() {
    return options.game() != null;
  }

  /** Numbers a new connection, since the same ports may be used again. */
  String nameStream(Address client, Address server) {
    gameHosts.add(new Ends(client.withPort(0), server.withPort(0)));
    if (gameHosts.size() > MOST_FLOWS) {
      removeFirst(gameHosts);
    }
    return ++streams + " " + client + "-" + server;
  }

  Origin origin(String stream, @Nullable Instant time) {
    return new Origin(file, 0, time, stream, Set.of(), null, null);
  }

  @Override
  public void packet(Packet packet) {
    sink.packet(packet);
  }

  @Override
  public void problem(Origin origin, String message) {
    if (!cutOff || !message.contains("ends inside")) {
      sink.problem(origin, message);
    }
  }

  @Override
  public void note(String message) {
    sink.note(message);
  }
}
