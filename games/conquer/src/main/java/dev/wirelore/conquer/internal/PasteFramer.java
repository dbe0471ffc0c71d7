package dev.wirelore.conquer.internal;

import dev.wirelore.core.Game;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.stage.CipherText;
import dev.wirelore.core.spi.Framer;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the declared frames as people keep them: each footer may be there or not, and packets may be cut off. */
final class PasteFramer extends Framer {
  private static final int HEADER = Header.LENGTH;
  private static final int NOT_KEYED = -1;
  private final ConquerFraming footed;
  private final ConquerFraming bare;
  private final boolean footerPossible;
  private final @Nullable Sender sender;
  private final PacketSink sink;
  private final PublicCiphers ciphers;
  private final SessionCiphers sessions;
  private boolean lost;
  private boolean decrypted;
  private boolean afterEncryptedExchange;

  PasteFramer(
      Game game,
      @Nullable Patch patch,
      @Nullable Sender sender,
      PacketSink sink,
      @Nullable String openingKey,
      SessionCiphers sessions) {
    super(sink);
    this.sessions = sessions;
    this.footed = ConquerFraming.withFooter(game);
    this.bare = ConquerFraming.unsure(game);
    this.footerPossible = patch == null || patch.rank() >= Footer.FIRST_PATCH;
    this.sender = sender;
    this.sink = sink;
    this.ciphers = new PublicCiphers(sender, openingKey);
  }

  @Override
  protected int cut(byte[] bytes, int at, int end, boolean last) {
    int present = end - at;
    if (present < HEADER) {
      return giveUp(bare, sender, bytes, at, end, last, "cut off inside its 4-byte header");
    }
    Cut cut = ConquerFrames.cutBare(bytes, at, end);
    if (cut instanceof Cut.Frame frame) {
      Sender named = Footer.at(bytes, at + frame.length(), end);
      if (named != null) {
        lost = false;
        return emit(footed.packet(
            named,
            frame,
            Arrays.copyOfRange(bytes, at, at + frame.length() + Footer.LENGTH),
            origin()));
      }
    }
    int keyed = sessions.hasKeys() ? underSessionKey(bytes, at, end, last) : NOT_KEYED;
    if (keyed != NOT_KEYED) {
      return keyed;
    }
    PublicCiphers.Opened message = lost ? null : ciphers.message(bytes, at, end);
    if (message != null) {
      return last || message.plain().length == message.length() ? emitDecrypted(message) : 0;
    }
    int length = Header.claimedLength(bytes, at);
    if (!last
        && present
            < Math.max(
                length + Footer.LENGTH,
                Header.plausible(bytes, at, end) ? 0 : ExchangeRecord.MAX_LENGTH)) {
      return 0;
    }
    int exchange = exchangeRecord(bytes, at, end);
    if (exchange > 0) {
      return exchange;
    }
    boolean usual = PublicCiphers.isUsual(bytes, at, end);
    boolean known = PublicCiphers.hasKnownId(bytes, at);
    PublicCiphers.Opened record = lost || usual || known ? null : ciphers.exchange(bytes, at, end);
    if (record != null) {
      return emitDecrypted(record);
    }
    int resumed =
        sessions.hasKeys() && !(usual && known) ? resume(bytes, at, end, last) : NOT_KEYED;
    if (resumed != NOT_KEYED) {
      return resumed;
    }
    if (!lost && !usual && !known) {
      boolean misfit =
          cut instanceof Cut.Broken || length > Math.min(present, PublicCiphers.LONGEST_MESSAGE);
      if (misfit && (afterEncryptedExchange || CipherText.looksLike(bytes, at, end))) {
        return skipEncrypted(bytes, at, end, last);
      }
    }
    if (cut instanceof Cut.Broken || lost) {
      return skipJunk(bytes, at, end, last, length);
    }
    return withoutFooter(bytes, at, end, last, length);
  }

  /** Takes the message that goes on with a side's encrypted stream, which its footer proves. */
  private int underSessionKey(byte[] bytes, int at, int end, boolean last) {
    boolean mayCome = false;
    for (SessionCiphers.Position position : sessions.next()) {
      int length =
          Header.claimedLength(position.decrypt(bytes, at, at + HEADER), 0) + Footer.LENGTH;
      if (length > end - at) {
        mayCome = true;
        continue;
      }
      byte[] plain = position.decrypt(bytes, at, at + length);
      var cutter = new MessageCutter(position.framing(), position.sender(), true);
      if (cutter.cut(plain, 0, length) instanceof Cut.Frame frame) {
        sessions.passed(position, bytes, at, at + length);
        lost = false;
        return emit(cutter.take(frame, plain, 0, origin()));
      }
    }
    return mayCome && !last ? 0 : NOT_KEYED;
  }

  /** Gives up the encrypted bytes before the first footer that a key brings out. */
  private int resume(byte[] bytes, int at, int end, boolean last) {
    if (!last && end - at < SessionCiphers.SOUGHT_BYTES) {
      return 0;
    }
    int unread = sessions.resume(bytes, at, end);
    return unread == 0
        ? NOT_KEYED
        : giveUp(
            bare,
            sender,
            bytes,
            at,
            at + unread,
            true,
            "the key fits, but the start of these bytes cannot be decrypted without those before them, or without the server's key exchange record");
  }

  private int emitExchange(ConquerFraming framing, Sender side, byte[] body) {
    Packet record = framing.frame(Packet.NO_ID, side, Map.of(), body);
    sessions.exchanged(side, record.bytes(), framing);
    return emit(record.withOrigin(origin()));
  }

  private int emitDecrypted(PublicCiphers.Opened opened) {
    byte[] plain = opened.plain();
    Era era = opened.era();
    if (!decrypted) {
      sink.note("these Conquer bytes are encrypted with a public key; showing them decrypted");
    }
    decrypted = true;
    if (era != null) {
      afterEncryptedExchange = true;
      return emitExchange(
          era.framing(footed.game()),
          opened.sender(),
          Arrays.copyOf(plain, plain.length - Footer.LENGTH));
    }
    var packet = new Packet(
        bare,
        opened.sender(),
        Header.claimedId(plain, 0),
        plain,
        HEADER,
        plain.length,
        origin(),
        plain.length == opened.length() ? null : cutOff(opened.length(), plain.length));
    ciphers.passed(opened, packet);
    return emit(packet);
  }

  private int skipEncrypted(byte[] bytes, int at, int end, boolean last) {
    int next = Header.nextWithFooter(bytes, at + 1, end, end);
    String damage = sessions.hasKeys()
        ? "these bytes look encrypted, and hold no whole message under the given key; a private value needs the other side's key exchange record before them"
        : afterEncryptedExchange
            ? "what follows the key exchange is encrypted with a session key; give that with --key"
            : "these bytes look encrypted, and no public key decrypts them; that needs the connection's first bytes, or --key";
    int used = giveUp(bare, sender, bytes, at, next < 0 ? end : next, last || next >= 0, damage);
    lost |= used > 0 && next < 0;
    return used;
  }

  private static String cutOff(int length, int present) {
    return "cut off: the length says " + length + " bytes, but " + present + " are present";
  }

  private int exchangeRecord(byte[] bytes, int at, int end) {
    for (Sender side : Sender.values()) {
      if (!ExchangeRecord.blocks(bytes, at, end, side).isEmpty()) {
        int body = ExchangeRecord.length(bytes, at, end, side) - Footer.LENGTH;
        emitExchange(footed, side, Arrays.copyOfRange(bytes, at, at + body));
        return body + (Footer.at(bytes, at + body, end) == null ? 0 : Footer.LENGTH);
      }
    }
    return 0;
  }

  private int skipJunk(byte[] bytes, int at, int end, boolean last, int length) {
    int next = Header.nextWithFooter(bytes, at + 1, end, end);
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
    boolean neighbourFollows = after == end || after < end && Header.plausible(bytes, after, end);
    int next = -1;
    if (footerPossible && !neighbourFollows) {
      if (!last && present < JUNK_BYTES + length) {
        return 0;
      }
      next = Header.nextWithFooter(bytes, at + 1, Math.min(end, after + Footer.LENGTH + 1), end);
    }
    if (next >= 0 && next < at + HEADER) {
      return giveUp(bare, sender, bytes, at, next, true, "cut off inside its 4-byte header");
    }
    int taken =
        next >= 0 ? next - at : Math.min(present, length + (brokenFooter ? Footer.LENGTH : 0));
    var packet = new Packet(
        bare,
        sender,
        Header.claimedId(bytes, at),
        Arrays.copyOfRange(bytes, at, at + taken),
        HEADER,
        Math.min(length, taken),
        origin(),
        null);
    if (taken < length) {
      return emit(packet.withDamage(cutOff(length, taken)));
    }
    return emit(
        taken == length
            ? packet
            : packet.withDamage("bad footer: the bytes after offset " + length
                + " are neither TQServer nor TQClient"));
  }

  @Override
  protected void restart() {
    lost = false;
  }
}
