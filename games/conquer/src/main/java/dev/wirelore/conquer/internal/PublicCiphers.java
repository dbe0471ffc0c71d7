package dev.wirelore.conquer.internal;

import dev.wirelore.core.Definitions;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decrypts the records of a paste that are under the TQ cipher or an opening key, which every client holds. */
final class PublicCiphers {
  /** No client takes a longer message under the TQ cipher. */
  static final int LONGEST_MESSAGE = 2048;

  private final List<Sender> sides;
  private final @Nullable String openingKey;
  private final Map<Sender, Position> positions = new EnumMap<>(Sender.class);

  /**
   * A record in the plain, which may be cut off.
   *
   * @param length what it claims
   * @param era null under the TQ cipher
   * @param offset how far into its side's stream it starts
   */
  record Opened(
      Sender sender, byte[] plain, int length, @Nullable Era era, long offset) {}

  /** How far one side's TQ cipher has come, and the MsgConnect that changed its key. */
  private record Position(long offset, byte @Nullable [] connect) {
    static final Position START = new Position(0, null);

    byte[] decrypt(Sender sender, byte[] bytes, int from, int to) {
      TqCipher cipher = TqCipher.opening(sender);
      if (connect != null) {
        cipher.switchKey(connect);
      }
      cipher.skip(offset);
      return cipher.applied(Arrays.copyOfRange(bytes, from, to));
    }
  }

  /** {@code openingKey} is a private server's own. */
  PublicCiphers(@Nullable Sender sender, @Nullable String openingKey) {
    this.openingKey = openingKey;
    sides = sender == null ? List.of(Sender.values()) : List.of(sender);
  }

  /** Whether a header could be a plain one, which is then not second-guessed. */
  static boolean isUsual(byte[] bytes, int at, int end) {
    return Header.plausible(bytes, at, end) && Header.claimedLength(bytes, at) <= LONGEST_MESSAGE;
  }

  static boolean hasKnownId(byte[] bytes, int at) {
    return Definitions.builtIn().protocol(ConquerGame.NAME).hasId(Header.claimedId(bytes, at));
  }

  /** The message that goes on with a side's TQ stream, or starts one. */
  @Nullable
  Opened message(byte[] bytes, int at, int end) {
    boolean usual = isUsual(bytes, at, end);
    for (Map.Entry<Sender, Position> side : positions.entrySet()) {
      Opened next = message(side.getKey(), side.getValue(), bytes, at, end);
      if (next != null && (hasKnownId(next.plain(), 0) || !usual && sides.size() == 1)) {
        return next;
      }
    }
    for (Sender side : usual ? List.<Sender>of() : sides) {
      Opened first = message(side, Position.START, bytes, at, end);
      if (first != null && hasKnownId(first.plain(), 0)) {
        return first;
      }
    }
    return null;
  }

  private static @Nullable Opened message(
      Sender side, Position position, byte[] bytes, int at, int end) {
    byte[] header = position.decrypt(side, bytes, at, at + Header.LENGTH);
    if (!isUsual(header, 0, header.length)) {
      return null;
    }
    int length = Header.claimedLength(header, 0);
    byte[] plain = position.decrypt(side, bytes, at, Math.min(end, at + length));
    return new Opened(side, plain, length, null, position.offset());
  }

  /** Moves a side's cipher past a message that was taken. */
  void passed(Opened opened, Packet packet) {
    byte[] connect = opened.offset() > 0
        ? positions.getOrDefault(opened.sender(), Position.START).connect()
        : TqCipher.changesKey(packet) ? opened.plain().clone() : null;
    positions.put(opened.sender(), new Position(opened.offset() + opened.length(), connect));
  }

  /** A whole key exchange record, which its blocks and its footer prove. */
  @Nullable
  Opened exchange(byte[] bytes, int at, int end) {
    byte[] sealed = Arrays.copyOfRange(bytes, at, Math.min(end, at + ExchangeRecord.LONGEST));
    Opened usual = exchange(sealed, null);
    return usual != null || openingKey == null ? usual : exchange(sealed, openingKey);
  }

  private static @Nullable Opened exchange(byte[] sealed, @Nullable String key) {
    for (Era era : Era.values()) {
      byte[] plain = era.opening(key, false).applied(sealed);
      for (Sender side : Sender.values()) {
        int length = ExchangeRecord.length(plain, 0, plain.length, side);
        if (!ExchangeRecord.blocks(plain, 0, plain.length, side).isEmpty()
            && Footer.at(plain, length - Footer.LENGTH, plain.length) == side) {
          return new Opened(side, Arrays.copyOf(plain, length), length, era, 0);
        }
      }
    }
    return null;
  }
}
