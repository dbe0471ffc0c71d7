package dev.wirelore.habbo.internal;

import dev.wirelore.core.Game;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.Bytes;

/** Where the frames of a live or captured stream begin and end, for one era and sender. */
record HabboFrames(boolean flash, Sender sender) {
  private static final int ID = ShockwaveFraming.ID;
  private static final int LENGTH = ShockwaveFraming.LENGTH;

  /** The length of the frame at {@code at}; 0 if it is not whole yet, and -1 if none can start there. */
  int length(byte[] bytes, int at, int end) {
    int header = flash ? FlashFraming.HEADER : sender == Sender.CLIENT ? LENGTH + ID : ID;
    if (end - at < header) {
      return 0;
    }
    if (!flash && !B64.isValid(bytes, at, header)) {
      return -1;
    }
    if (!flash && sender == Sender.SERVER) {
      int close = Bytes.indexOf(bytes, at, end, ShockwaveFraming.END);
      return close >= 0 ? close + 1 - at : end - at > Limits.PACKET_BYTES ? -1 : 0;
    }
    int counted = flash ? Bytes.i32be(bytes, at) : B64.decode(bytes, at, LENGTH);
    int whole = counted + header - ID;
    return counted < ID || counted > Limits.PACKET_BYTES ? -1 : whole <= end - at ? whole : 0;
  }

  /** Whether deciphered bytes begin as a real frame would, which shows that the key was right. */
  boolean startsPlausibly(byte[] plain) {
    return sender == Sender.SERVER
        ? length(plain, 0, plain.length) > 0
        : plain.length >= LENGTH + ID && plain[0] == '@' && length(plain, 0, plain.length) >= 0;
  }

  /** The start of the next frame after a gap, or -1. {@code firstSegment} says that no byte came before these. */
  int next(byte[] bytes, int from, int end, boolean firstSegment) {
    if (!flash && sender == Sender.SERVER) {
      int close = Bytes.indexOf(bytes, from, end, ShockwaveFraming.END);
      // Few bodies hold '@' before a letter, so that much of a header is believed at the very
      // start.
      return firstSegment && close > from + 1 && bytes[from] == '@' && B64.isValid(bytes, from, ID)
          ? from
          : close < 0 ? -1 : close + 1;
    }
    for (int start = from; start < end - 1; start++) {
      int at = start;
      int chain = 0;
      for (;
          chain < 3
              && at < end - 1
              && bytes[at] == (flash ? 0 : '@')
              && bytes[at + 1] <= (flash ? 0 : 'O')
              && length(bytes, at, end) > 0;
          chain++) {
        at += length(bytes, at, end);
      }
      if (at == end || chain == 3) {
        return start;
      }
    }
    return -1;
  }

  /** Takes one whole frame. */
  Packet packet(Game game, byte[] frame, Origin origin) {
    if (flash) {
      return new Packet(
          new FlashFraming(game),
          sender,
          Bytes.u16be(frame, 4),
          frame,
          FlashFraming.HEADER,
          frame.length,
          origin,
          null);
    }
    int idAt = sender == Sender.CLIENT ? LENGTH : 0;
    return new Packet(
        new ShockwaveFraming(game),
        sender,
        B64.decode(frame, idAt, ID),
        frame,
        idAt + ID,
        frame.length - (sender == Sender.SERVER ? 1 : 0),
        origin,
        null);
  }
}
