package dev.wirelore.capture.internal.input;

import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.Game;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.spi.Framer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tries a reader on the start of an input, and scores what comes out. */
final class Trial implements PacketSink {
  private static final int SAMPLE = 16;
  private static final int PADDING = 4;

  private final List<Packet> packets = new ArrayList<>();
  private int problems;
  private boolean senderGiven;

  @Override
  public void packet(Packet packet) {
    packets.add(packet);
  }

  @Override
  public void problem(Origin origin, String message) {
    problems++;
  }

  /** How a game's framer cuts some bytes. Unless they are {@code whole}, more may follow. */
  static Trial framing(
      Game game, ReadOptions options, @Nullable Sender sender, byte[] bytes, boolean whole) {
    var trial = new Trial();
    trial.senderGiven = sender != null;
    Framer framer = game.framers(options, trial).apply(sender);
    framer.feed(bytes, Origin.NONE);
    if (whole) {
      framer.finish();
    }
    return trial;
  }

  /** Whether there were packets and nothing else. */
  boolean clean() {
    return !packets.isEmpty()
        && problems == 0
        && packets.stream().allMatch(packet -> packet.damage() == null);
  }

  /** From 0 to 3: whole packets count more than damaged ones, and known ids more than unknown ones. */
  double score(ReadOptions options) {
    double sum = 0;
    long bytes = 1;
    for (Packet packet : packets.subList(0, Math.min(packets.size(), 50))) {
      bytes += packet.bytes().length;
      sum += packet.bytes().length
          * ((packet.damage() == null ? 1.5 : 0)
              + (known(packet, options) ? 1 : 0)
              + (packet.sender() != null && packet.damage() == null ? 0.5 : 0));
    }
    return sum / bytes;
  }

  /** Whether the first packets could hardly have come about by chance, as they do in any file under a lax framing. */
  boolean convinces(ReadOptions options) {
    List<Packet> first = packets.subList(0, Math.min(packets.size(), SAMPLE));
    return !first.isEmpty()
        && first.stream().filter(packet -> isSure(packet, options)).count() * 4 >= first.size();
  }

  /** Whether there are several packets, and neither frames nor layouts speak for them. */
  boolean looksLikeChance(ReadOptions options) {
    return packets.size() >= 4
        && packets.stream().allMatch(packet -> packet.sender() == null)
        && !convinces(options);
  }

  /** Whether the very first bytes are a packet: it is a sure one, and the next few are whole too. */
  boolean startsSurely(ReadOptions options) {
    List<Packet> first = packets.subList(0, Math.min(packets.size(), 3));
    return !first.isEmpty()
        && first.stream().allMatch(packet -> packet.damage() == null && known(packet, options))
        && isSure(first.get(0), options);
  }

  /** It is whole and known, and its frame showed the sender or a layout explains it to its end. */
  private boolean isSure(Packet packet, ReadOptions options) {
    if (packet.damage() != null || !known(packet, options)) {
      return false;
    }
    if (packet.id() == Packet.NO_ID
        || packet.sender() != null && !senderGiven && options.sender() == null) {
      return true;
    }
    Protocol protocol = options.definitions().protocol(packet.game().name());
    for (Patch patch : protocol.patches()) {
      for (Sender sender :
          packet.sender() == null ? Sender.values() : new Sender[] {packet.sender()}) {
        Reading reading = protocol.codec(patch).read(packet.withSender(sender));
        Outcome outcome = reading.decode(FieldVisitor.NONE);
        if (reading.layout() != null
            && outcome.error() == null
            && !outcome.endedEarly()
            && packet.bodyEnd() - outcome.restStart() < PADDING) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean known(Packet packet, ReadOptions options) {
    if (packet.id() == Packet.NO_ID) {
      return packet.damage() == null;
    }
    Protocol protocol = options.definitions().protocol(packet.game().name());
    return protocol.hasId(packet.id());
  }
}
