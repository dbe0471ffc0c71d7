package dev.wirelore.conquer.internal;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.stage.Cutter;
import java.util.Arrays;

/**
 * Cuts one side's messages by the declared frames. Its packets carry what the connection has shown of
 * the patch.
 *
 * @param eitherFooter accepts the other side's footer too, as on a message that is sent back unchanged
 */
record MessageCutter(ConquerFraming framing, Sender sender, boolean eitherFooter)
    implements Cutter {
  static final Cut NO_FOOTER = new Cut.Broken("a message does not end in its footer");
  private static final Cut NO_HEADER = new Cut.Partial(Header.LENGTH, Packet.NO_ID, -1);

  @Override
  public Cut cut(byte[] bytes, int at, int end) {
    if (end - at < Header.LENGTH) {
      return NO_HEADER;
    }
    Cut cut = framing.frames().cut(sender, bytes, at, end);
    return cut instanceof Cut.Broken ? damaged(bytes, at, end) : cut;
  }

  private Cut damaged(byte[] bytes, int at, int end) {
    if (!(ConquerFrames.cutBare(bytes, at, end) instanceof Cut.Frame bare)) {
      return new Cut.Broken("the length " + Header.claimedLength(bytes, at) + " is impossible");
    }
    if (end - at < bare.length() + Footer.LENGTH) {
      return new Cut.Partial(bare.length() + Footer.LENGTH, bare.id(), bare.bodyStart());
    }
    return eitherFooter
            && framing.frames().cut(sender.other(), bytes, at, end) instanceof Cut.Frame echo
        ? echo
        : NO_FOOTER;
  }

  @Override
  public Packet take(Cut.Frame frame, byte[] bytes, int at, Origin origin) {
    return framing.packet(
        sender, frame, Arrays.copyOfRange(bytes, at, at + frame.length()), origin);
  }
}
