package dev.wirelore.capture.internal.net;

import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.declared.DeclaredConversation;
import dev.wirelore.core.internal.declared.DeclaredTransport;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.spi.Transport;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One TCP connection: held back until its game is known, and then passed to that game. */
final class Connection {
  static final String SNAPPED =
      "the capture's snap length cut frames short, so parts are missing; capture with -s 0";
  private static final int MOST_BYTES_TO_TELL = 8192;
  private static final int MOST_EVENTS_TO_TELL = 1024;

  /** After so many, the bytes must double before the games are asked again. */
  private static final int EAGER_TRIES = 4;

  private static final int HANDSHAKE_REACH = 65_535;
  private final Traffic traffic;
  private final List<Transport> transports;
  private final Reassembler first;
  private final Reassembler second;
  private @Nullable Reassembler server;
  /** What happened before the game was known; null once that is settled, either way. */
  private @Nullable List<Event> held = new ArrayList<>(0);

  private Transport.@Nullable Conversation conversation;
  private String stream = "";

  /** A SYN that does not fit this connection: a stray, or the start of the next on the same ports. */
  private @Nullable Segment strangeSyn;

  private int heldBytes;
  private int heldAtLastTry;
  private int tries;
  private int unfinishedBytes;
  private long frames;
  private long payloadBytes;
  private boolean foreign;
  private boolean closed;
  private boolean saidSnapped;

  /** Data if {@code missing} is 0, else a gap. */
  private record Event(
      Reassembler side, Segment segment, int from, long missing, boolean snapped) {}

  Connection(Traffic traffic, List<Transport> transports, Segment opening) {
    this.traffic = traffic;
    this.transports = transports;
    first = new Reassembler(opening.source(), this, traffic);
    second = new Reassembler(opening.target(), this, traffic);
  }

  private Reassembler side(Segment segment) {
    return segment.source().equals(first.source) ? first : second;
  }

  private Reassembler other(Reassembler side) {
    return side == first ? second : first;
  }

  boolean isOpenGame() {
    return conversation != null;
  }

  /** Whether the same ports are being used for a new connection. */
  boolean isReplacedBy(Segment segment) {
    Reassembler side = side(segment);
    if (!closed && !foreign) {
      return openingOf(segment) != null;
    }
    return segment.has(Segment.SYN)
        ? side.contradicts(segment) || closed && !segment.has(Segment.ACK)
        : !foreign && !segment.has(Segment.RST) && segment.length() > 1 && !side.hasPassed(segment);
  }

  /** The SYN that was set aside, if this segment answers or continues it. */
  @Nullable
  Segment openingOf(Segment segment) {
    Segment syn = strangeSyn;
    if (syn == null || segment.has(Segment.RST)) {
      return null;
    }
    boolean sameSide = side(segment) == side(syn);
    int ahead = (sameSide ? segment.sequence() : segment.acknowledged()) - (syn.sequence() + 1);
    boolean follows = sameSide
        ? ahead < side(segment).distance(segment)
        : segment.has(Segment.SYN) && segment.has(Segment.ACK);
    return follows && ahead >= 0 && ahead <= HANDSHAKE_REACH ? syn : null;
  }

  boolean isResetBy(Segment segment) {
    return segment.has(Segment.RST) && !closed && !foreign && side(segment).isInWindow(segment);
  }

  void accept(Segment segment, int inFrames) {
    frames += inFrames;
    payloadBytes += segment.length();
    traffic.foreignFrames += foreign ? inFrames : 0;
    if (closed || foreign && !segment.has(Segment.SYN) || segment.has(Segment.RST)) {
      return;
    }
    Reassembler side = side(segment);
    if (segment.has(Segment.SYN)) {
      if (side.contradicts(segment)) {
        strangeSyn = segment.withoutPayload();
        return;
      }
      server = conversation != null ? server : segment.has(Segment.ACK) ? side : other(side);
    }
    if (segment.has(Segment.ACK)) {
      other(side).acknowledge(segment.acknowledged(), segment.seconds());
    }
    side.accept(segment);
    if (first.finished() && second.finished()) {
      close();
    }
  }

  /** Takes the start of a segment that could not be reassembled. Returns whether it is a game's. */
  boolean lost(Segment start, String why) {
    if (conversation != null && !side(start).hasPassed(start)) {
      traffic.problem(traffic.origin(stream, start.time()), "a segment is lost: " + why);
    }
    return conversation != null || closed && !foreign;
  }

  void data(Reassembler side, Segment segment, int from) {
    if (conversation instanceof DeclaredConversation declared) {
      declared.behind(other(side).lacksBytesBefore(segment));
    }
    if (conversation != null) {
      conversation.data(
          sender(side),
          segment.bytes(),
          from,
          segment.to(),
          traffic.origin(stream, segment.time()));
      countUnfinished();
    } else if (held != null) {
      hold(new Event(side, segment.kept(), from - segment.from(), 0, false));
      int payload = heldBytes - held.size() * Reassembler.OVERHEAD;
      boolean lastChance = payload > MOST_BYTES_TO_TELL || held.size() > MOST_EVENTS_TO_TELL;
      if (lastChance || ++tries <= EAGER_TRIES || payload >= 2 * heldAtLastTry) {
        heldAtLastTry = payload;
        identify(lastChance);
      }
    }
  }

  void gap(Reassembler side, Segment after, long missing, boolean snapped) {
    if (conversation != null) {
      conversation.gap(sender(side), missing);
      if (snapped ? !saidSnapped : missing > 0) {
        traffic.problem(
            traffic.origin(stream, after.time()), snapped ? SNAPPED : lost(side, missing));
      }
      saidSnapped |= snapped;
    } else if (held != null && held.size() <= MOST_EVENTS_TO_TELL) {
      hold(new Event(side, after.kept(), 0, missing, snapped));
    }
  }

  private String lost(Reassembler side, long missing) {
    return "a gap: " + missing + " bytes from the " + sender(side)
        + " are missing from the capture";
  }

  private void hold(Event event) {
    Objects.requireNonNull(held).add(event);
    heldBytes += event.segment.to() + Reassembler.OVERHEAD;
    traffic.waitingBytes += event.segment.to() + Reassembler.OVERHEAD;
  }

  private Sender sender(Reassembler side) {
    return side == server ? Sender.SERVER : Sender.CLIENT;
  }

  private static byte[] sent(List<Event> events, Reassembler side) {
    var bytes = new ByteArrayOutputStream();
    for (Event event : events) {
      if (event.side == side && event.missing == 0) {
        bytes.write(event.segment.bytes(), event.from, event.segment.to() - event.from);
      }
    }
    return bytes.toByteArray();
  }

  /** Without a handshake, the likelier comes first: a port that the user named, or else the lower. */
  private List<Reassembler> possibleServers() {
    if (server != null) {
      return List.of(server);
    }
    boolean named = traffic.isNamedPort(first.source.port());
    boolean firstIsLikelier = named != traffic.isNamedPort(second.source.port())
        ? named
        : first.source.port() < second.source.port();
    return firstIsLikelier ? List.of(first, second) : List.of(second, first);
  }

  private static boolean recognises(
      Transport transport, byte[] one, byte[] other, boolean fromTheStart) {
    return transport.recognises(one, other, true)
        || !fromTheStart && transport.recognises(one, other, false);
  }

  private void identify(boolean lastChance) {
    List<Event> events = Objects.requireNonNull(held);
    boolean fromTheStart = events.stream().allMatch(event -> event.missing == 0);
    List<Reassembler> servers = possibleServers();
    Transport byPort = null;
    Reassembler portSide = servers.get(0);
    for (Reassembler side : servers) {
      for (Transport transport : transports) {
        if (byPort == null && traffic.isCertain(transport, side.source, other(side).source)) {
          byPort = transport;
          portSide = side;
        }
      }
    }
    if (byPort instanceof DeclaredTransport) {
      settle(byPort, portSide);
      return;
    }
    for (Reassembler side : byPort == null ? servers : List.of(portSide)) {
      byte[] fromClient = sent(events, other(side));
      byte[] fromServer = sent(events, side);
      for (Transport transport : transports) {
        if (recognises(transport, fromClient, fromServer, fromTheStart)) {
          boolean guessed = server == null
              && byPort == null
              && !traffic.isNamedPort(side.source.port())
              && recognises(transport, fromServer, fromClient, fromTheStart);
          settle(transport, side);
          if (guessed) {
            traffic.note(
                traffic.origin(stream, null).place()
                    + ": nothing shows which end is the server, so the lower port is taken; --port names it");
          }
          return;
        }
      }
    }
    if (lastChance || byPort != null && traffic.gameIsNamed()) {
      settle(events.isEmpty() ? null : byPort, portSide);
    }
  }

  private void settle(@Nullable Transport transport, Reassembler serverSide) {
    List<Event> events = Objects.requireNonNull(held);
    held = null;
    traffic.waitingBytes -= heldBytes;
    foreign = transport == null;
    if (transport == null) {
      traffic.foreignFrames += frames;
      return;
    }
    server = serverSide;
    stream = traffic.nameStream(other(serverSide).source, serverSide.source);
    conversation = transport.converse();
    for (Event event : events) {
      if (event.missing == 0) {
        data(event.side, event.segment, event.from);
      } else {
        gap(event.side, event.segment, event.missing, event.snapped);
      }
    }
  }

  void stopWaiting() {
    first.stopWaiting();
    second.stopWaiting();
    if (held != null && !held.isEmpty()) {
      identify(true);
    }
  }

  private void countUnfinished() {
    int now = conversation == null
        ? 0
        : conversation.held(Sender.CLIENT) + conversation.held(Sender.SERVER);
    traffic.unfinishedBytes += now - unfinishedBytes;
    unfinishedBytes = now;
  }

  void dropUnfinished() {
    for (Sender sender : Sender.values()) {
      if (conversation != null && conversation.held(sender) > 0) {
        conversation.gap(sender, 0);
        traffic.problem(
            traffic.origin(stream, null),
            "dropped the " + sender
                + "'s unfinished packet: those of all connections are over the limit of "
                + Limits.WAITING_BYTES + " bytes");
      }
    }
    countUnfinished();
  }

  private void countAsForeign() {
    ForeignPorts ports = traffic.foreignPorts;
    if (ports == null || payloadBytes == 0) {
      return;
    }
    if (server != null) {
      ports.addKnown(server.source.port(), payloadBytes);
    } else {
      ports.addGuessed(true, first.source.port(), second.source.port(), payloadBytes);
    }
  }

  void close() {
    stopWaiting();
    if (held != null) {
      settle(null, first);
    }
    if (foreign && !closed) {
      countAsForeign();
    }
    if (conversation != null) {
      for (Reassembler side : List.of(first, second)) {
        if (side.beforeStart() > 0) {
          traffic.problem(
              traffic.origin(stream, null),
              "skipped " + side.beforeStart() + " bytes from the " + sender(side)
                  + " whose sequence numbers lie before the start of what was read");
        }
        if (side.missingAtEnd() > 0) {
          conversation.gap(sender(side), side.missingAtEnd());
          traffic.problem(traffic.origin(stream, null), lost(side, side.missingAtEnd()));
        }
      }
      conversation.close();
    }
    // The entry stays for a while, so that late retransmissions are not taken for a new connection.
    conversation = null;
    countUnfinished();
    stream = "";
    closed = true;
  }
}
