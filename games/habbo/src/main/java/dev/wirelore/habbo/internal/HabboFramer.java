package dev.wirelore.habbo.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wirelore.core.Game;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.internal.stage.BuiltInFrames;
import dev.wirelore.core.internal.stage.CipherText;
import dev.wirelore.core.internal.stage.Patience;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.spi.Framer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts a plain stream of any era. What the user did not say, era or sender, is told from the first bytes. */
final class HabboFramer extends Framer {
  private static final int ENOUGH_TO_TELL = 4096;
  private static final Pattern HEX_TEXT = Pattern.compile("(?=..+?\\d)(?=..+?[A-F])[\\dA-F]++");
  private static final String ENCRYPTED =
      "these bytes look encrypted; only a capture that has the handshake can give their key";

  private final Game game;
  private final @Nullable Patch patch;
  private final @Nullable Sender named;
  private final Patience patience = new Patience();
  private @Nullable HabboCutter known;
  private boolean lost;

  HabboFramer(Game game, @Nullable Patch patch, @Nullable Sender sender, PacketSink sink) {
    super(sink);
    this.game = game;
    this.patch = patch;
    this.named = sender;
  }

  @Override
  protected int cut(byte[] bytes, int at, int end, boolean last) {
    if (known == null && isCipherText(bytes, at, end)) {
      return giveUp(game.framing(patch), named, bytes, at, end, last, ENCRYPTED);
    }
    known = known == null ? tell(bytes, at, end, last) : known;
    HabboCutter cutter = known;
    if (cutter == null || !last && !patience.worthTrying(end - at, false)) {
      return 0;
    }
    if (lost) {
      return junk(
          cutter, bytes, at, end, last, "no packet can be found after an impossible length");
    }
    Cut cut = cutter.cut(bytes, at, end);
    if (cut instanceof Cut.Partial partial && !last) {
      patience.waitFor(partial, end - at);
      return 0;
    }
    patience.reset();
    if (cut instanceof Cut.Frame frame) {
      return emit(cutter.take(frame, bytes, at, origin()));
    }
    if (cutter.closes()) {
      return unclosed(cutter, bytes, at, end, last);
    }
    return cut instanceof Cut.Partial partial
        ? cutOff(cutter, partial, bytes, at, end)
        : impossible(cutter, bytes, at, end, last);
  }

  /** Shockwave's cipher writes hex digits, and Flash's writes any bytes. No plain stream starts so. */
  private static boolean isCipherText(byte[] bytes, int at, int end) {
    boolean plainStart = end - at < CipherText.SHORTEST || bytes[at] == 0 && bytes[at + 1] == 0;
    return !plainStart
        && (isHexText(bytes, at, end)
            || bytes[at] != '@'
                && CipherText.looksLike(bytes, at, end)
                && !(B64.isValid(bytes, at, ShockwaveFraming.ID)
                    && bytes[end - 1] == ShockwaveFraming.END));
  }

  static boolean isHexText(byte[] bytes, int at, int end) {
    int sample = Math.min(end - at, ENOUGH_TO_TELL);
    return sample >= CipherText.SHORTEST
        && HexFormat.isHexDigit(bytes[at])
        && HEX_TEXT.matcher(new String(bytes, at, sample, ISO_8859_1)).matches();
  }

  /** Null if more bytes are needed. */
  private @Nullable HabboCutter tell(byte[] bytes, int at, int end, boolean last) {
    boolean flash = patch == null ? bytes[at] == 0 : FlashFraming.covers(patch);
    if (flash || named != null) {
      return HabboCutter.of(game, flash, named);
    }
    if (!last && end - at < ENOUGH_TO_TELL) {
      return null;
    }
    boolean client = ShockwaveFraming.holdsClientFrames(bytes, at, end, false)
        && (ShockwaveFraming.holdsClientFrames(bytes, at, end, true)
            || bytes[end - 1] != ShockwaveFraming.END);
    return HabboCutter.of(game, false, client ? Sender.CLIENT : Sender.SERVER);
  }

  private int junk(HabboCutter cutter, byte[] bytes, int at, int end, boolean last, String damage) {
    return giveUp(cutter.framing(), cutter.sender(), bytes, at, end, last, damage);
  }

  /** A server message that lacks its header or its closing byte. The next starts after that byte. */
  private int unclosed(HabboCutter cutter, byte[] bytes, int at, int end, boolean last) {
    int close = Bytes.indexOf(bytes, at, end, ShockwaveFraming.END);
    if (close < 0 && !last && end - at <= Limits.PACKET_BYTES) {
      patience.waitFor(new Cut.Partial(end - at + 1, Packet.NO_ID, -1), end - at);
      return 0;
    }
    int to = close < 0 ? end : close + 1;
    if (to - at < ShockwaveFraming.ID || !B64.isValid(bytes, at, ShockwaveFraming.ID)) {
      return junk(
          cutter, bytes, at, to, true, "a server message must start with two B64 bytes (40 to 7F)");
    }
    return emit(new ShockwaveFraming(game)
        .withoutLength(
            Sender.SERVER,
            Arrays.copyOfRange(bytes, at, to),
            (close < 0 ? end : close) - at,
            origin())
        .withDamage(
            last && close < 0
                ? "cut off: the closing byte 01 is missing"
                : "no closing byte 01 within the limit of " + Limits.PACKET_BYTES + " bytes"));
  }

  private int cutOff(HabboCutter cutter, Cut.Partial partial, byte[] bytes, int at, int end) {
    if (end - at < cutter.header()) {
      return junk(
          cutter, bytes, at, end, true, "cut off inside its " + cutter.header() + "-byte header");
    }
    int uncounted = cutter.header() - ShockwaveFraming.ID;
    return emit(BuiltInFrames.cutOff(
        cutter.framing(),
        cutter.sender(),
        partial,
        Arrays.copyOfRange(bytes, at, end),
        origin(),
        "cut off: the length says " + (partial.atLeast() - uncounted) + " bytes, but "
            + (end - at - uncounted) + " are present"));
  }

  private int impossible(HabboCutter cutter, byte[] bytes, int at, int end, boolean last) {
    String damage = cutter.flash()
        ? "the length " + Integer.toUnsignedString(Bytes.i32be(bytes, at))
            + " is impossible: it must be 2 to " + Limits.PACKET_BYTES
        : "a client message must start with a 3-byte B64 length of at least 2, then a B64 header";
    int used = junk(
        cutter,
        bytes,
        at,
        last && !cutter.flash() ? nextClientFrame(bytes, at + 1, end) : end,
        last,
        damage);
    lost = used > 0 && !last;
    return used;
  }

  /** Nearly every client frame starts with "@@", which gives it away. */
  private static int nextClientFrame(byte[] bytes, int from, int end) {
    int next = from;
    while (next < end
        && !(bytes[next] == '@'
            && ShockwaveFraming.holdsClientFrames(bytes, next, end, true)
            && bytes[next + 1] == '@')) {
      next++;
    }
    return next;
  }

  @Override
  protected void restart() {
    known = null;
    lost = false;
    patience.reset();
  }
}
