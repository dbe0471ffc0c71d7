package dev.wirelore.conquer.internal;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.stage.Cutter;
import java.util.Arrays;

/** Cuts one side's key exchange record, which comes before the frames and is not one. */
record ExchangeCutter(ConquerFraming framing, Sender sender) implements Cutter {
  private static final Cut NO_RECORD =
      new Cut.Broken("the key exchange does not open; do both sides have the same opening key?");

  @Override
  public Cut cut(byte[] bytes, int at, int end) {
    if (end - at < ExchangeRecord.head(sender)) {
      return new Cut.Partial(ExchangeRecord.head(sender), Packet.NO_ID, 0);
    }
    int length = ExchangeRecord.length(bytes, at, end, sender);
    if (length == 0) {
      return NO_RECORD;
    }
    if (end - at < length) {
      return new Cut.Partial(length, Packet.NO_ID, 0);
    }
    int body = length - Footer.LENGTH;
    return Footer.at(bytes, at + body, end) == sender
        ? new Cut.Frame(length, Packet.NO_ID, 0, body, null, new long[0], 0)
        : MessageCutter.NO_FOOTER;
  }

  @Override
  public Packet take(Cut.Frame frame, byte[] bytes, int at, Origin origin) {
    return framing.packet(
        sender, frame, Arrays.copyOfRange(bytes, at, at + frame.length()), origin);
  }
}
