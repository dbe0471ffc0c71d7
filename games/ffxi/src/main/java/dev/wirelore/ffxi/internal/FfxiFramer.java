package dev.wirelore.ffxi.internal;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.stage.BuiltInFrames;
import dev.wirelore.core.internal.stage.CipherText;
import dev.wirelore.core.spi.Framer;
import dev.wirelore.core.spi.Framing;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks packets that lie end to end, and marks those that were sent before. */
final class FfxiFramer extends Framer {
  private final Framing framing;
  private final @Nullable Sender sender;
  private final ResendTracker resends = new ResendTracker();
  private final PacketSink sink;
  private final PastedDatagram datagrams;
  private boolean lost;
  private boolean started;
  private boolean decrypted;

  FfxiFramer(Framing framing, @Nullable Sender sender, PacketSink sink, PastedDatagram datagrams) {
    super(sink);
    this.datagrams = datagrams;
    this.framing = framing;
    this.sender = sender;
    this.sink = sink;
  }

  @Override
  protected int cut(byte[] bytes, int at, int end, boolean last) {
    int present = end - at;
    if (present < FfxiFraming.HEADER) {
      return giveUp(framing, sender, bytes, at, end, last, "cut off inside its 4-byte header");
    }
    if (!started
        && (PastedDatagram.mayStart(bytes, at, end, last)
            || CipherText.looksLike(bytes, at, end))) {
      if (!last && present < JUNK_BYTES) {
        return 0;
      }
      int used = last ? encrypted(bytes, at, end) : longRun(bytes, at, end);
      if (used > 0) {
        return used;
      }
    }
    int used = plain(bytes, at, end, last);
    started |= used > 0;
    return used;
  }

  /** No run of real packets looks random both at its start and far into it. */
  private int longRun(byte[] bytes, int at, int end) {
    return CipherText.looksLike(bytes, at, end)
            && CipherText.looksLike(bytes, at + JUNK_BYTES / 2, end)
        ? giveUp(framing, sender, bytes, at, end, true, datagrams.whyClosed())
        : 0;
  }

  /** Takes a whole run that is a datagram or cipher text; 0 if it is neither. */
  private int encrypted(byte[] bytes, int at, int end) {
    boolean wholePackets = isWholePackets(bytes, at, end);
    boolean inStep = PastedDatagram.countersAgree(bytes, at);
    if (wholePackets && !inStep) {
      return 0;
    }
    // Trying keys is slow, and a datagram's header is in the clear.
    boolean headed = end - at > Datagram.HEADER
        && end - at <= PastedDatagram.LONGEST
        && (inStep || !CipherText.looksLike(bytes, at, at + Datagram.HEADER));
    List<Packet> packets = headed
        ? datagrams.open(framing.game(), Arrays.copyOfRange(bytes, at, end), sender, origin())
        : List.of();
    if (!packets.isEmpty()) {
      if (!decrypted) {
        sink.note("these FFXI bytes are a whole datagram; showing the packets in it");
      }
      decrypted = true;
      packets.forEach(packet -> sink.packet(packet.damage() == null ? marked(packet) : packet));
      return end - at;
    }
    // A packet that is only cut off has a size, and zeros or text where a datagram has neither.
    boolean random = CipherText.looksLike(bytes, at, end)
        || inStep && PastedDatagram.hasRandomBody(bytes, at, end);
    return wholePackets || !random
        ? 0
        : giveUp(framing, sender, bytes, at, end, true, datagrams.whyClosed());
  }

  private Packet marked(Packet packet) {
    return resends.repeats(packet) ? packet.withOrigin(origin().with(Origin.Tag.RESEND)) : packet;
  }

  private boolean isWholePackets(byte[] bytes, int from, int end) {
    int at = from;
    while (end - at >= FfxiFraming.HEADER
        && FfxiFraming.FRAMES.cut(sender, bytes, at, end) instanceof Cut.Frame frame) {
      at += frame.length();
    }
    return at == end;
  }

  private int plain(byte[] bytes, int at, int end, boolean last) {
    int present = end - at;
    Cut cut = FfxiFraming.FRAMES.cut(sender, bytes, at, end);
    lost |= cut instanceof Cut.Broken;
    if (!lost && cut instanceof Cut.Partial partial) {
      return last
          ? emit(BuiltInFrames.cutOff(
              framing,
              sender,
              partial,
              Arrays.copyOfRange(bytes, at, end),
              origin(),
              "cut off: the header says " + partial.atLeast() + " bytes, but " + present
                  + " are present"))
          : 0;
    }
    if (lost || !(cut instanceof Cut.Frame frame)) {
      return giveUp(
          framing,
          sender,
          bytes,
          at,
          end,
          last,
          "the header gives a size of zero, so nothing after it can be stepped over");
    }
    return emit(marked(BuiltInFrames.packet(framing, sender, frame, bytes, at, origin())));
  }

  @Override
  protected void restart() {
    lost = false;
    started = false;
  }
}
