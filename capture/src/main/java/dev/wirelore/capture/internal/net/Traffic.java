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
import java.util.Iterator;
import java.util.LinkedHashMap;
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
  private final String file;
  private final ReadOptions options;
  private final PacketSink sink;
  private final List<Transport> streamTransports = new ArrayList<>();
  private final List<Transport> datagramTransports = new ArrayList<>();
  private final List<Transport> declaredStreams = new ArrayList<>();
  private final List<Transport> declaredDatagrams = new ArrayList<>();
  private final Map<Ends, Connection> connections = new LinkedHashMap<>(256, 0.75f, true);
  private final Map<Ends, DatagramFlow> flows = new LinkedHashMap<>(16, 0.75f, true);
  private final Set<Integer> strangeLinks = new TreeSet<>();
  private final @Nullable Game ownGame;
  private boolean cutOff;
  private boolean saidFull;
  private int streams;
  long foreignFrames;
  /** Bytes held in segments that wait, over all connections. */
  long waitingBytes;

  /** Bytes held in packets whose end has not come yet, over all connections. */
  long unfinishedBytes;

  public Traffic(String file, ReadOptions options, List<Game> games, PacketSink sink) {
    this.file = file;
    this.options = options;
    this.sink = sink;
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
    connections.values().forEach(Connection::close);
    if (!strangeLinks.isEmpty()) {
      sink.problem(
          Origin.of(file, 0),
          "frames of link type " + strangeLinks
              + " cannot be read; capture on an Ethernet, loopback or 'any' interface");
    }
    if (foreignFrames > 0) {
      sink.note(file + ": skipped " + foreignFrames + (foreignFrames == 1 ? " frame" : " frames")
          + " of foreign traffic"
          + (streams == 0 ? "; if a game is among them, name it with --game and --port" : ""));
    }
  }

  private void frame(CaptureFile capture) {
    Segment segment = Layers.peel(capture);
    if (segment == null
        || !options.ports().isEmpty()
            && !options.ports().contains(segment.source().port())
            && !options.ports().contains(segment.target().port())) {
      foreignFrames++;
      if (!Layers.knows(capture.linkType)) {
        strangeLinks.add(capture.linkType);
      }
    } else if (segment.tcp()) {
      tcp(segment);
    } else {
      flows
          .computeIfAbsent(
              new Ends(segment.source(), segment.target()),
              ends -> new DatagramFlow(this, candidates(segment)))
          .accept(segment);
      if (flows.size() > Limits.OPEN_STREAMS / 16) {
        flows.remove(flows.keySet().iterator().next());
      }
    }
  }

  /** The user's own protocols come first, so that no guess at a built-in game takes their ports. */
  private List<Transport> candidates(Segment first) {
    List<Transport> builtIn = first.tcp() ? streamTransports : datagramTransports;
    List<Transport> declared = first.tcp() ? declaredStreams : declaredDatagrams;
    if (declared.isEmpty()) {
      return builtIn;
    }
    List<Transport> claiming = declared.stream()
        .filter(each -> isCertain(each, first.source().port())
            || isCertain(each, first.target().port()))
        .toList();
    return Stream.concat(claiming.stream(), builtIn.stream()).toList();
  }

  private void tcp(Segment segment) {
    var ends = new Ends(segment.source(), segment.target());
    Connection connection = connections.get(ends);
    if (connection == null || connection.isReplacedBy(segment)) {
      if (connection != null) {
        connection.close();
      }
      connection = new Connection(this, candidates(segment), segment);
      connections.put(ends, connection);
    }
    connection.accept(segment);
    if (connections.size() > Limits.OPEN_STREAMS) {
      Iterator<Connection> byAge = connections.values().iterator();
      Connection idlest = byAge.next();
      byAge.remove();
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

  /** Whether traffic to this port must be this game's, even if it cannot be opened. */
  boolean isCertain(Transport transport, int port) {
    return isServerPort(transport, port)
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

  boolean gameIsNamed() {
    return options.game() != null;
  }

  /** Numbers a new connection, since the same ports may be used again. */
  String nameStream(Address client, Address server) {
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
