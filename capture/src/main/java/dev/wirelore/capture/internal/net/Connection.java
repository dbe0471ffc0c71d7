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
  private final Traffic traffic;
  private final List<Transport> transports;
  private final Reassembler first;
  private final Reassembler second;
  private @Nullable Reassembler server;
  /** What happened before the game was known; null once that is settled, either way. */
  private @Nullable List<Event> held = new ArrayList<>(0);

  private Transport.@Nullable Conversation conversation;
  private String stream = "";
  private int heldBytes;
  private int unfinishedBytes;
  private long frames;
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
    return segment.has(Segment.SYN)
        && (side(segment).contradicts(segment) || closed && !segment.has(Segment.ACK));
  }

  void accept(Segment segment) {
    frames++;
    traffic.foreignFrames += foreign ? 1 : 0;
    Reassembler side = side(segment);
    if (segment.has(Segment.SYN)) {
      server = segment.has(Segment.ACK) ? side : other(side);
    }
    if (closed || foreign && !segment.has(Segment.SYN)) {
      return;
    }
    if (segment.has(Segment.ACK)) {
      other(side).acknowledge(segment.acknowledged(), segment.seconds());
    }
    if (!segment.has(Segment.RST)) {
      side.accept(segment);
    }
    if (segment.has(Segment.RST) || first.finished() && second.finished()) {
      close();
    }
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
      identify(heldBytes > MOST_BYTES_TO_TELL + held.size() * Reassembler.OVERHEAD
          || held.size() > MOST_EVENTS_TO_TELL);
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

  private void identify(boolean lastChance) {
    List<Event> events = Objects.requireNonNull(held);
    boolean fromTheStart = events.stream().allMatch(event -> event.missing == 0);
    // Without a handshake, the lower port is the likelier one to be listened on.
    List<Reassembler> servers = server != null
        ? List.of(server)
        : first.source.port() < second.source.port()
            ? List.of(first, second)
            : List.of(second, first);
    Transport byPort = null;
    Reassembler portSide = servers.get(0);
    for (Reassembler side : servers) {
      for (Transport transport : transports) {
        if (byPort == null && traffic.isCertain(transport, side.source.port())) {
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
        if (transport.recognises(fromClient, fromServer, true)
            || !fromTheStart && transport.recognises(fromClient, fromServer, false)) {
          settle(transport, side);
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

  void close() {
    stopWaiting();
    if (held != null) {
      settle(null, first);
    }
    if (conversation != null) {
      for (Reassembler side : List.of(first, second)) {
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
