package dev.wirelore.habbo.internal;

import dev.wirelore.core.Game;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.spi.Framer;
import dev.wirelore.core.spi.Framing;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts a plain stream of any era. What the user did not say, era or sender, is told from the first bytes. */
final class HabboFramer extends Framer {
  private static final int ID = ShockwaveFraming.ID;
  private static final int LENGTH = ShockwaveFraming.LENGTH;
  private static final int ENOUGH_TO_TELL = 4096;
  private final Framing flash;
  private final Framing shockwave;
  private final @Nullable Patch patch;
  private final @Nullable Sender named;
  private @Nullable Framing framing;
  private @Nullable Sender sender;
  /** How much of the waiting server frame is known to hold no end byte. */
  private int searched;

  private boolean lost;

  HabboFramer(Game game, @Nullable Patch patch, @Nullable Sender sender, PacketSink sink) {
    super(sink);
    this.flash = new FlashFraming(game);
    this.shockwave = new ShockwaveFraming(game);
    this.patch = patch;
    this.named = sender;
    this.sender = sender;
  }

  @Override
  protected int cut(byte[] bytes, int at, int end, boolean last) {
    if (framing == null) {
      framing = (patch == null ? bytes[at] == 0 : FlashFraming.covers(patch)) ? flash : shockwave;
    }
    if (lost) {
      return giveUp(
          framing,
          sender,
          bytes,
          at,
          end,
          last,
          "no packet can be found after an impossible length");
    }
    if (framing instanceof FlashFraming) {
      return flashFrame(bytes, at, end, last);
    }
    if (sender == null) {
      if (!last && end - at < ENOUGH_TO_TELL) {
        return 0;
      }
      boolean client = ShockwaveFraming.holdsClientFrames(bytes, at, end, false)
          && (ShockwaveFraming.holdsClientFrames(bytes, at, end, true)
              || bytes[end - 1] != ShockwaveFraming.END);
      sender = client ? Sender.CLIENT : Sender.SERVER;
    }
    return sender == Sender.SERVER
        ? serverFrame(bytes, at, end, last)
        : clientFrame(bytes, at, end, last);
  }

  private int serverFrame(byte[] bytes, int at, int end, boolean last) {
    int close = Bytes.indexOf(bytes, at + searched, end, ShockwaveFraming.END);
    if (close < 0 && !last && end - at <= Limits.PACKET_BYTES) {
      searched = end - at;
      return 0;
    }
    searched = 0;
    int bodyEnd = (close < 0 ? end : close) - at;
    byte[] frame = Arrays.copyOfRange(bytes, at, close < 0 ? end : close + 1);
    if (bodyEnd < ID || !B64.isValid(frame, 0, ID)) {
      return emit(Packet.junk(
          shockwave,
          sender,
          frame,
          origin(),
          "a server message must start with two B64 bytes (40 to 7F)"));
    }
    String damage = close >= 0
        ? null
        : last
            ? "cut off: the closing byte 01 is missing"
            : "no closing byte 01 within the limit of " + Limits.PACKET_BYTES + " bytes";
    return emit(new Packet(
        shockwave, sender, B64.decode(frame, 0, ID), frame, ID, bodyEnd, origin(), damage));
  }

  private int clientFrame(byte[] bytes, int at, int end, boolean last) {
    if (end - at < LENGTH + ID) {
      return giveUp(shockwave, sender, bytes, at, end, last, "cut off inside its 5-byte header");
    }
    if (B64.isValid(bytes, at, LENGTH + ID) && B64.decode(bytes, at, LENGTH) >= ID) {
      return counted(
          shockwave,
          bytes,
          at,
          end,
          last,
          LENGTH + B64.decode(bytes, at, LENGTH),
          LENGTH + ID,
          B64.decode(bytes, at + LENGTH, ID));
    }
    // Nearly every client frame starts with "@@", which gives the next one away.
    int next = at + 1;
    while (last
        && next < end
        && !(bytes[next] == '@'
            && ShockwaveFraming.holdsClientFrames(bytes, next, end, true)
            && bytes[next + 1] == '@')) {
      next++;
    }
    return impossible(
        shockwave,
        bytes,
        at,
        last ? next : end,
        last,
        "a client message must start with a 3-byte B64 length of at least 2, then a B64 header");
  }

  private int flashFrame(byte[] bytes, int at, int end, boolean last) {
    if (end - at < FlashFraming.HEADER) {
      return giveUp(flash, sender, bytes, at, end, last, "cut off inside its 6-byte header");
    }
    int length = Bytes.i32be(bytes, at);
    if (length < 2 || length > Limits.PACKET_BYTES) {
      return impossible(
          flash,
          bytes,
          at,
          end,
          last,
          "the length " + Integer.toUnsignedString(length) + " is impossible: it must be 2 to "
              + Limits.PACKET_BYTES);
    }
    return counted(
        flash, bytes, at, end, last, 4 + length, FlashFraming.HEADER, Bytes.u16be(bytes, at + 4));
  }

  private int impossible(Framing kind, byte[] bytes, int at, int end, boolean last, String damage) {
    int used = giveUp(kind, sender, bytes, at, end, last, damage);
    lost = used > 0 && !last;
    return used;
  }

  private int counted(
      Framing kind, byte[] bytes, int at, int end, boolean last, int total, int header, int id) {
    int present = Math.min(total, end - at);
    if (present < total && !last) {
      return 0;
    }
    String damage = present == total
        ? null
        : "cut off: the length says " + (total - header + ID) + " bytes, but "
            + (present - header + ID) + " are present";
    return emit(new Packet(
        kind,
        sender,
        id,
        Arrays.copyOfRange(bytes, at, at + present),
        header,
        present,
        origin(),
        damage));
  }

  @Override
  protected void restart() {
    framing = null;
    sender = named;
    searched = 0;
    lost = false;
  }
}
