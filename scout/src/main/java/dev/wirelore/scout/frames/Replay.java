package dev.wirelore.scout.frames;

import dev.wirelore.core.Definitions;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.spi.Transport;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Cuts segments into packets by the drafted frames, as {@code decode} will. */
final class Replay implements PacketSink {
  private static final int MOST_CONNECTIONS = 4096;

  private final FrameFinder finder;
  private final Interpreter interpreter;
  private final Transport fromTheStart;
  private final Transport late;

  /** The two sides share a conversation until one of them loses bytes. */
  private final Map<List<Object>, Transport.Conversation[]> connections =
      new LinkedHashMap<>(16, 0.75f, true);

  private long faults;

  Replay(FrameFinder finder, String name, String wire, Consumer<Reading> each) {
    this.finder = finder;
    var options =
        new ReadOptions().definitions(Definitions.with(List.of(new WireSource("frames", wire))));
    interpreter = new Interpreter(options, each::accept);
    var game = options.definitions().game(name);
    fromTheStart = Objects.requireNonNull(game.transport(options, this));
    late =
        Objects.requireNonNull(game.transport(options.copy().state(finder.afterGreetings()), this));
  }

  /** The places at which the frames did not fit. */
  long faults() {
    return faults;
  }

  @Override
  public void packet(Packet packet) {
    if (packet.damage() == null) {
      interpreter.packet(packet);
    } else {
      faults++;
    }
  }

  @Override
  public void problem(Origin origin, String message) {
    faults++;
  }

  void add(Segments.Arrival arrival) {
    Packet segment = arrival.segment();
    Sender sender = arrival.sender();
    if (!finder.cuts(sender)) {
      return;
    }
    if (fromTheStart.datagrams()) {
      fromTheStart.flow().datagram(sender, segment.bytes(), side -> segment.origin());
      return;
    }
    Transport.Conversation[] sides =
        connections.computeIfAbsent(Segments.connection(segment), fresh -> {
          Transport.Conversation both = fromTheStart.converse();
          return new Transport.Conversation[] {both, both};
        });
    if (Segments.followsGap(segment) && arrival.stretch() >= 0) {
      sides[sender.ordinal()] = late.converse();
    } else if (Segments.followsGap(segment)) {
      sides[sender.ordinal()].gap(sender, Transport.Conversation.UNKNOWN);
    }
    if (arrival.stretch() < 0 || arrival.offset() >= finder.firstFrame(sender, arrival.stretch())) {
      sides[sender.ordinal()].data(
          sender, segment.bytes(), 0, segment.bytes().length, segment.origin());
    }
    if (connections.size() > MOST_CONNECTIONS) {
      connections.remove(connections.keySet().iterator().next());
    }
  }

  void finish() {
    interpreter.flush();
  }
}
