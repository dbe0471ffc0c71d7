package dev.wirelore.core.internal.declared;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.stage.Chain;
import dev.wirelore.core.internal.stage.Patience;
import dev.wirelore.core.internal.stage.RunSeeker;
import dev.wirelore.core.spi.Framer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Drives the stages over a paste, a log or a datagram. Every byte comes out, as a packet or as damage. */
final class DeclaredFramer extends Framer {
  private static final String LOST = "no frame starts in these bytes";

  private final Session session;
  private final @Nullable Sender sender;
  private final boolean senderMatters;
  private final Patience patience = new Patience();
  private long[] waitedUnder;
  private boolean lost;

  DeclaredFramer(Session session, @Nullable Sender sender, PacketSink sink) {
    super(sink);
    this.session = session;
    this.sender = sender;
    senderMatters = sender == null && session.variables().frames().dependsOnSender();
    waitedUnder = session.variables().values();
  }

  @Override
  protected int cut(byte[] bytes, int at, int end, boolean last) {
    if (lost) {
      return skip(bytes, at, end, last, LOST);
    }
    if (!Arrays.equals(waitedUnder, session.variables().values())) {
      waitedUnder = session.variables().values();
      patience.reset();
    }
    if (!last && !patience.worthTrying(end - at, false)) {
      return 0;
    }
    SenderChoice choice = choose(bytes, at, end, last);
    Cut cut = choice.cut();
    if (cut instanceof Cut.Partial partial && Chain.worthWaitingFor(partial)) {
      patience.waitFor(partial, end - at);
      return last ? cutOff(partial, bytes, at, end) : 0;
    }
    if (!last
        && cut instanceof Cut.Frame frame
        && frame.length() == end - at
        && takesMore(choice.side(), bytes, at, end)) {
      patience.waitFor(new Cut.Partial(end - at + 1, frame.id(), frame.bodyStart()), end - at);
      return 0;
    }
    patience.reset();
    if (!(cut instanceof Cut.Frame frame) || frame.length() == 0) {
      return skip(bytes, at, end, last, Chain.why(cut));
    }
    if (choice.certainty() == SenderChoice.Certainty.UNKNOWN) {
      var framing = new UnknownSender(session.framing());
      int used = giveUp(framing, null, bytes, at, end, true, framing.question());
      lost = !last;
      return used;
    }
    Packet packet = session.cutter(choice.side()).take(frame, bytes, at, session.stamped(origin()));
    emit(choice.certainty() == SenderChoice.Certainty.SHOWN ? packet : packet.withSender(null));
    return frame.length();
  }

  private SenderChoice choose(byte[] bytes, int at, int end, boolean last) {
    if (senderMatters) {
      return SenderChoice.of(session, bytes, at, end, last);
    }
    Sender side = sender == null ? Sender.SERVER : sender;
    return new SenderChoice(
        side,
        session.cutter(side).cut(bytes, at, end),
        sender == null ? SenderChoice.Certainty.IMMATERIAL : SenderChoice.Certainty.SHOWN);
  }

  /** A body that runs to the end of its datagram must not end with one row of a dump. */
  private boolean takesMore(Sender side, byte[] bytes, int at, int end) {
    byte[] longer = Arrays.copyOfRange(bytes, at, end + 1);
    return !(session.cutter(side).cut(longer, 0, longer.length) instanceof Cut.Frame frame
        && frame.length() == end - at);
  }

  private int cutOff(Cut.Partial partial, byte[] bytes, int at, int end) {
    byte[] present = Arrays.copyOfRange(bytes, at, end);
    String damage = "cut off: the frame takes at least " + partial.atLeast() + " bytes, but "
        + present.length + (present.length == 1 ? " is" : " are") + " present";
    Origin origin = session.stamped(origin());
    session.variables().mayBeStale("an earlier frame is cut off");
    return emit(
        senderMatters || partial.id() == Packet.NO_ID || partial.bodyStart() < 0
            ? Packet.junk(session.framing(), sender, present, origin, damage)
            : new Packet(
                session.framing(),
                sender,
                partial.id(),
                present,
                partial.bodyStart(),
                present.length,
                origin,
                damage));
  }

  /** Gives up the bytes before the next sure frame. */
  private int skip(byte[] bytes, int at, int end, boolean last, String damage) {
    if (!last && end - at < JUNK_BYTES) {
      return 0;
    }
    int next = senderMatters
        ? -1
        : new RunSeeker(session.cutter(sender == null ? Sender.SERVER : sender))
            .nextInside(bytes, at + 1, end);
    lost = next < 0;
    session.variables().mayBeStale("earlier bytes are damaged");
    return emit(Packet.junk(
        session.framing(),
        sender,
        Arrays.copyOfRange(bytes, at, lost ? end : next),
        session.stamped(origin()),
        damage));
  }

  @Override
  protected void restart() {
    lost = false;
    patience.reset();
  }
}
