package dev.wirelore.conquer.internal;

import dev.wirelore.core.Game;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.spi.Framer;
import dev.wirelore.core.spi.Framing;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Cuts deciphered bytes as people keep them: each footer may be there or not, and packets may be cut off. */
final class PasteFramer extends Framer {
  private static final int HEADER = ConquerFraming.HEADER;
  private final ConquerFraming footed;
  private final ConquerFraming bare;
  private final boolean footerPossible;
  private final @Nullable Sender sender;
  private boolean lost;

  PasteFramer(Game game, @Nullable Patch patch, @Nullable Sender sender, PacketSink sink) {
    super(sink);
    this.footed = ConquerFraming.withFooter(game);
    this.bare = ConquerFraming.unsure(game);
    this.footerPossible = patch == null || patch.rank() >= Footer.FIRST_PATCH;
    this.sender = sender;
  }

  @Override
  protected int cut(byte[] bytes, int at, int end, boolean last) {
    int present = end - at;
    if (present < HEADER) {
      return giveUp(bare, sender, bytes, at, end, last, "cut off inside its 4-byte header");
    }
    int length = Bytes.u16le(bytes, at);
    Sender named = length < HEADER ? null : Footer.at(bytes, at + length, end);
    if (named != null) {
      // The footer is not counted in the length field, so a frame is 8 bytes longer than it claims.
      lost = false;
      return emit(packet(footed, named, bytes, at, length, length + Footer.LENGTH));
    }
    if (!last
        && present
            < Math.max(
                length + Footer.LENGTH,
                ConquerFraming.plausible(bytes, at, end) ? 0 : ExchangeRecord.MAX_LENGTH)) {
      return 0;
    }
    int exchange = exchangeRecord(bytes, at, end);
    if (exchange > 0) {
      return exchange;
    }
    if (length < HEADER || lost) {
      return skipJunk(bytes, at, end, last, length);
    }
    return withoutFooter(bytes, at, end, last, length);
  }

  private int exchangeRecord(byte[] bytes, int at, int end) {
    for (Sender side : Sender.values()) {
      if (!ExchangeRecord.blocks(bytes, at, end, side).isEmpty()) {
        int body = ExchangeRecord.length(bytes, at, end, side) - Footer.LENGTH;
        emit(footed
            .frame(Packet.NO_ID, side, Map.of(), Arrays.copyOfRange(bytes, at, at + body))
            .withOrigin(origin()));
        return body + (Footer.at(bytes, at + body, end) == null ? 0 : Footer.LENGTH);
      }
    }
    return 0;
  }

  private int skipJunk(byte[] bytes, int at, int end, boolean last, int length) {
    int next = ConquerFraming.nextWithFooter(bytes, at + 1, end, end);
    String damage = lost
        ? "no packet starts in these bytes"
        : "the length " + length + " is impossible: it counts the 4-byte header too";
    int used = giveUp(bare, sender, bytes, at, next < 0 ? end : next, last || next >= 0, damage);
    lost |= used > 0 && next < 0;
    return used;
  }

  private int withoutFooter(byte[] bytes, int at, int end, boolean last, int length) {
    int present = end - at;
    int after = at + length;
    boolean brokenFooter = end - after >= 2 && bytes[after] == 'T' && bytes[after + 1] == 'Q';
    boolean neighbourFollows =
        after == end || after < end && ConquerFraming.plausible(bytes, after, end);
    int next = -1;
    if (footerPossible && !neighbourFollows) {
      if (!last && present < JUNK_BYTES + length) {
        return 0;
      }
      next = ConquerFraming.nextWithFooter(
          bytes, at + 1, Math.min(end, after + Footer.LENGTH + 1), end);
    }
    if (next >= 0 && next < at + HEADER) {
      return giveUp(bare, sender, bytes, at, next, true, "cut off inside its 4-byte header");
    }
    int taken =
        next >= 0 ? next - at : Math.min(present, length + (brokenFooter ? Footer.LENGTH : 0));
    Packet packet = packet(bare, sender, bytes, at, Math.min(length, taken), taken);
    if (taken < length) {
      return emit(packet.withDamage(
          "cut off: the length says " + length + " bytes, but " + taken + " are present"));
    }
    return emit(
        taken == length
            ? packet
            : packet.withDamage("bad footer: the bytes after offset " + length
                + " are neither TQServer nor TQClient"));
  }

  private Packet packet(
      Framing framing, @Nullable Sender from, byte[] bytes, int at, int length, int taken) {
    return new Packet(
        framing,
        from,
        Bytes.u16le(bytes, at + 2),
        Arrays.copyOfRange(bytes, at, at + taken),
        HEADER,
        length,
        origin(),
        null);
  }

  @Override
  protected void restart() {
    lost = false;
  }
}
