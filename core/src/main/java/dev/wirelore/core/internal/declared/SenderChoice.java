package dev.wirelore.core.internal.declared;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.frame.Frames;
import dev.wirelore.core.internal.frame.Headers;
import dev.wirelore.core.internal.stage.Fitness;
import dev.wirelore.core.internal.stage.FrameCutter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Who sent a frame, where the input does not say and the two sides' frames or {@code set}s differ.
 *
 * @param side whose cut it is
 */
record SenderChoice(Sender side, Cut cut, Certainty certainty) {
  /** A frame that fits is not held back for longer by one of the other side that has no end yet. */
  private static final int ENOUGH_TO_TELL = 4096;

  enum Certainty {
    /** Only this side can have sent it. */
    SHOWN,
    /** Either side gives the same packet and the same variables, or none gives a packet. */
    IMMATERIAL,
    /** The user must say. */
    UNKNOWN
  }

  private record Attempt(Sender side, Cut cut, @Nullable Packet packet, boolean fits) {
    static Attempt of(FrameCutter cutter, byte[] bytes, int at, int end) {
      Cut cut = cutter.cut(bytes, at, end);
      Packet packet =
          cut instanceof Cut.Frame frame ? cutter.peek(frame, bytes, at, Origin.NONE) : null;
      Codec codec = cutter.variables().frames().codec();
      return new Attempt(
          cutter.sender(),
          cut,
          packet,
          packet != null && Fitness.of(codec, packet) == Fitness.EXACT);
    }

    SenderChoice as(Certainty certainty) {
      return new SenderChoice(side, cut, certainty);
    }
  }

  /** Its cut is partial while more bytes may change the choice. */
  static SenderChoice of(Session session, byte[] bytes, int at, int end, boolean last) {
    if (end - at > ENOUGH_TO_TELL) {
      SenderChoice early = within(session, bytes, at, at + ENOUGH_TO_TELL, false);
      // A body that runs to the end of the bytes would have been cut short.
      if (early.cut instanceof Cut.Frame frame && frame.length() < ENOUGH_TO_TELL) {
        return early;
      }
    }
    return within(session, bytes, at, end, last);
  }

  private static SenderChoice within(Session session, byte[] bytes, int at, int end, boolean last) {
    Attempt client = Attempt.of(session.cutter(Sender.CLIENT), bytes, at, end);
    Attempt server = Attempt.of(session.cutter(Sender.SERVER), bytes, at, end);
    Attempt best = rank(client) >= rank(server) ? client : server;
    Attempt other = best.side == Sender.CLIENT ? server : client;
    if (!(best.cut instanceof Cut.Frame frame)) {
      boolean sooner = best.cut instanceof Cut.Partial one
          && other.cut instanceof Cut.Partial two
          && two.atLeast() < one.atLeast();
      return (sooner ? other : best).as(Certainty.IMMATERIAL);
    }
    if (other.cut instanceof Cut.Partial) {
      if (!last && !(best.fits && end - at >= ENOUGH_TO_TELL)) {
        return new SenderChoice(
            other.side, new Cut.Partial(end - at + 1, Packet.NO_ID, -1), Certainty.IMMATERIAL);
      }
      return best.as(best.fits || frame.length() == end - at ? Certainty.SHOWN : Certainty.UNKNOWN);
    }
    if (best.packet == null || other.packet == null) {
      return best.as(Certainty.SHOWN);
    }
    if (alike(session.variables().frames(), best.packet, other.packet)) {
      return best.as(Certainty.IMMATERIAL);
    }
    return best.as(best.fits && !other.fits ? Certainty.SHOWN : Certainty.UNKNOWN);
  }

  private static int rank(Attempt attempt) {
    return attempt.fits
        ? 3
        : attempt.packet != null ? 2 : attempt.cut instanceof Cut.Partial ? 1 : 0;
  }

  private static boolean alike(Frames frames, Packet one, Packet other) {
    return one.id() == other.id()
        && one.bodyStart() == other.bodyStart()
        && one.bodyEnd() == other.bodyEnd()
        && Arrays.equals(one.bytes(), other.bytes())
        && Headers.of(one).equals(Headers.of(other))
        && Arrays.equals(frames.stateAfter(one), frames.stateAfter(other));
  }
}
