package dev.wirelore.ffxi.internal;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.stage.BuiltInFrames;
import dev.wirelore.core.spi.Framer;
import dev.wirelore.core.spi.Framing;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Walks packets that lie end to end, and marks those that were sent before. */
final class FfxiFramer extends Framer {
  private final Framing framing;
  private final @Nullable Sender sender;
  private final ResendTracker resends = new ResendTracker();
  private boolean lost;

  FfxiFramer(Framing framing, @Nullable Sender sender, PacketSink sink) {
    super(sink);
    this.framing = framing;
    this.sender = sender;
  }

  @Override
  protected int cut(byte[] bytes, int at, int end, boolean last) {
    int present = end - at;
    if (present < FfxiFraming.HEADER) {
      return giveUp(framing, sender, bytes, at, end, last, "cut off inside its 4-byte header");
    }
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
    Packet packet = BuiltInFrames.packet(framing, sender, frame, bytes, at, origin());
    return emit(
        resends.repeats(packet) ? packet.withOrigin(origin().with(Origin.Tag.RESEND)) : packet);
  }

  @Override
  protected void restart() {
    lost = false;
  }
}
