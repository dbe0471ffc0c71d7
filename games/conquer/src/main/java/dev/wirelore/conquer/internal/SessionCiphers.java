package dev.wirelore.conquer.internal;

import dev.wirelore.core.Game;
import dev.wirelore.core.Sender;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.bouncycastle.crypto.BlockCipher;
import org.jspecify.annotations.Nullable;

/** Decrypts the messages of a paste that are under one of the user's session keys. Both sides share it. */
final class SessionCiphers {
  /** How far a footer is sought in bytes whose place in the stream is unknown. */
  static final int SOUGHT_BYTES = 4096;

  private final Game game;
  private final List<byte[]> keys;
  private final KeyExchange exchange = new KeyExchange();
  private final Map<Sender, Position> positions = new EnumMap<>(Sender.class);
  private @Nullable ConquerFraming offeredIn;
  private @Nullable List<Key> scheduled;

  record Key(BlockCipher engine, ConquerFraming framing) {}

  /**
   * A place in one side's stream. CFB needs nothing of the past but {@code lead}.
   *
   * @param lead the last whole block of cipher text, and what has followed it
   */
  record Position(Sender sender, Key key, byte[] lead) {
    ConquerFraming framing() {
      return key.framing;
    }

    byte[] decrypt(byte[] bytes, int from, int to) {
      StreamCipher cipher = BlockKind.stream(key.engine, lead, false);
      cipher.applied(Arrays.copyOfRange(lead, BlockKind.BLOCK, lead.length));
      return cipher.applied(Arrays.copyOfRange(bytes, from, to));
    }

    private Position after(byte[] bytes, int from, int to) {
      byte[] all = Arrays.copyOf(lead, lead.length + to - from);
      System.arraycopy(bytes, from, all, lead.length, to - from);
      int kept = BlockKind.BLOCK + all.length % BlockKind.BLOCK;
      return new Position(sender, key, Arrays.copyOfRange(all, all.length - kept, all.length));
    }
  }

  SessionCiphers(Game game, List<byte[]> keys) {
    this.game = game;
    this.keys = keys;
  }

  boolean hasKeys() {
    return !keys.isEmpty();
  }

  /** Takes a record of the key exchange, in the plain. */
  void exchanged(Sender sender, byte[] record, ConquerFraming framing) {
    if (hasKeys() && exchange.read(sender, record)) {
      offeredIn = sender == Sender.SERVER || offeredIn == null ? framing : offeredIn;
      positions.remove(sender);
      scheduled = null;
    }
  }

  private List<Key> scheduled() {
    if (scheduled == null) {
      scheduled = new ArrayList<>();
      for (byte[] secret : exchange.possibleSecrets(keys)) {
        for (Era era : Era.values()) {
          ConquerFraming framing = offeredIn == null ? era.framing(game) : offeredIn;
          scheduled.add(
              new Key(era.cipher.keyed(era.sessionKey(secret)), era.shownBy(framing, secret)));
        }
      }
    }
    return scheduled;
  }

  /** Where the next message may start: after a side's last one, or at the start of its stream. */
  List<Position> next() {
    var next = new ArrayList<Position>();
    for (Sender side : Sender.values()) {
      Position known = positions.get(side);
      if (known != null) {
        next.add(known);
      } else if (exchange.offered()) {
        scheduled().forEach(key -> next.add(new Position(side, key, exchange.iv(side))));
      }
    }
    return next;
  }

  void passed(Position position, byte[] bytes, int from, int to) {
    positions.put(position.sender, position.after(bytes, from, to));
  }

  /**
   * Finds the stream again, which CFB allows from its second block on. Returns how many bytes lie
   * before the end of the first footer, or 0 if no key shows one.
   */
  int resume(byte[] bytes, int at, int end) {
    int to = Math.min(end, at + SOUGHT_BYTES);
    for (Key key : scheduled()) {
      for (int phase = 0; phase < BlockKind.BLOCK; phase++) {
        byte[] lead = new byte[BlockKind.BLOCK + phase];
        byte[] plain = new Position(Sender.SERVER, key, lead).decrypt(bytes, at, to);
        int footer = FooterSeeker.nextFooter(plain, 0, plain.length);
        Sender side = footer < 0 ? null : Footer.at(plain, footer, plain.length);
        if (side != null) {
          passed(new Position(side, key, lead), bytes, at, at + footer + Footer.LENGTH);
          return footer + Footer.LENGTH;
        }
      }
    }
    return 0;
  }
}
