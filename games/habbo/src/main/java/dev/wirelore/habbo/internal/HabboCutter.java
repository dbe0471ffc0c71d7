package dev.wirelore.habbo.internal;

import dev.wirelore.core.Game;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.internal.stage.BuiltInFrames;
import dev.wirelore.core.internal.stage.Cutter;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.spi.Framing;
import org.jspecify.annotations.Nullable;

/** Cuts the declared frames of one era and sender. */
record HabboCutter(Framing framing, @Nullable Sender sender) implements Cutter {
  private static final int FLASH_IDS = 8192;

  static HabboCutter of(Game game, boolean flash, @Nullable Sender sender) {
    return new HabboCutter(flash ? new FlashFraming(game) : new ShockwaveFraming(game), sender);
  }

  boolean flash() {
    return framing instanceof FlashFraming;
  }

  /** Whether its frames end in a closing byte, and have no length. */
  boolean closes() {
    return !flash() && sender == Sender.SERVER;
  }

  /** How many bytes stand before the body. */
  int header() {
    return flash()
        ? FlashFraming.HEADER
        : ShockwaveFraming.ID + (closes() ? 0 : ShockwaveFraming.LENGTH);
  }

  /** Whether the header of a usual message stands here, for frames that have a length. */
  boolean likeHeader(byte[] bytes, int at, int end) {
    if (end - at < header()) {
      return false;
    }
    // In a Flash body, a small integer passes for a length, and the top of the next one for id 0.
    return flash()
        ? Bytes.u16be(bytes, at) == 0
            && Bytes.u16be(bytes, at + 4) > 0
            && Bytes.u16be(bytes, at + 4) < FLASH_IDS
        : bytes[at] == '@' && bytes[at + 1] <= 'O' && B64.isValid(bytes, at, header());
  }

  /** A header is judged once it is whole, so that the end of a stream counts as cut off. */
  @Override
  public Cut cut(byte[] bytes, int at, int end) {
    if (end - at < header()) {
      return new Cut.Partial(header(), Packet.NO_ID, -1);
    }
    return flash() && Bytes.i32be(bytes, at) > Limits.PACKET_BYTES
        ? new Cut.Broken("the length is over the limit")
        : (flash() ? FlashFraming.FRAMES : ShockwaveFraming.FRAMES).cut(sender, bytes, at, end);
  }

  @Override
  public Packet take(Cut.Frame frame, byte[] bytes, int at, Origin origin) {
    return BuiltInFrames.packet(framing, sender, frame, bytes, at, origin);
  }
}
