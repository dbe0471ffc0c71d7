package dev.wirelore.ffxi.internal;

import dev.wirelore.core.internal.cipher.Md5;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.WireWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A 28-byte header; then, enciphered, the compressed packets, their bit count and an MD5 of both. */
final class Datagram {
  static final int HEADER = 28;
  static final int LOGIN = 0x00A;
  static final int ZONE_OUT = 0x00B;
  private static final int TRAILER = 4 + Md5.LENGTH;
  private static final int SAMPLE = 64;

  private Datagram() {}

  private static boolean digestMatches(byte[] datagram) {
    int digest = datagram.length - Md5.LENGTH;
    return Bytes.startsWith(datagram, digest, datagram.length, Md5.of(datagram, HEADER, digest));
  }

  /** The packet of a login datagram, which is neither compressed nor enciphered; null for any other. */
  static byte @Nullable [] openLogin(byte[] datagram) {
    boolean login = datagram.length >= HEADER + TRAILER
        && FfxiFraming.id(datagram, HEADER) == LOGIN
        && digestMatches(datagram);
    return login ? Arrays.copyOfRange(datagram, HEADER, datagram.length - Md5.LENGTH) : null;
  }

  /** Whether what follows the header looks random. Text and zeros, as in DNS, rule out every key. */
  static boolean mayBeEnciphered(byte[] datagram) {
    int count = Math.min(datagram.length - HEADER, SAMPLE);
    if (count <= TRAILER) {
      return false;
    }
    int lean = 0;
    for (int at = HEADER; at < HEADER + count; at++) {
      lean += datagram[at] < 0 ? 1 : -1;
    }
    // Random bytes fail these tests about once in 100,000 times, if they are the fewest.
    return zeros(datagram, HEADER, HEADER + count) < 6
        && lean * lean <= 25 * count
        && lean > 2 - count;
  }

  /** Whether the header is mostly zeros, as an emulator leaves it. */
  static boolean hasBlankHeader(byte[] datagram) {
    return zeros(datagram, 0, HEADER) >= HEADER / 2;
  }

  private static int zeros(byte[] bytes, int from, int to) {
    int count = 0;
    for (int at = from; at < to; at++) {
      count += bytes[at] == 0 ? 1 : 0;
    }
    return count;
  }

  /** The packets, end to end; null if the key is not the right one. */
  static byte @Nullable [] open(byte[] datagram, ZoneKey key) {
    if (datagram.length <= HEADER + TRAILER) {
      return null;
    }
    // One block rules out nearly every wrong key.
    if (key.firstPlainByte(datagram, HEADER) != PrefixCode.LEAD) {
      return null;
    }
    byte[] plain = datagram.clone();
    key.apply(plain, HEADER, plain.length, false);
    int bitCount = Bytes.i32le(plain, plain.length - TRAILER);
    if (!digestMatches(plain) || bitCount < 0 || bitCount > (plain.length - HEADER - TRAILER) * 8) {
      return null;
    }
    byte[] packets = PrefixCode.expand(plain, HEADER, bitCount);
    // Spare bits can decode to a tail too short to be a packet.
    return Arrays.copyOf(packets, packets.length & ~3);
  }

  /** With no key, it gives a login datagram. */
  static byte[] seal(
      int sequence, int acknowledged, long time, byte[] packets, @Nullable ZoneKey key) {
    var out = new WireWriter();
    out.integer(sequence & 0xFFFF, 2, false, false);
    out.integer(acknowledged & 0xFFFF, 2, false, false);
    out.skipBits(32);
    out.integer(time, 4, false, false);
    out.skipBits(128);
    if (key == null) {
      out.bytes(packets);
    } else {
      WireWriter block = PrefixCode.compress(packets);
      out.bytes(block.toBytes());
      out.integer(block.bitLength(), 4, false, false);
    }
    out.bytes(Md5.of(out.toBytes(), HEADER, out.bitLength() / 8));
    byte[] datagram = out.toBytes();
    if (key != null) {
      key.apply(datagram, HEADER, datagram.length, true);
    }
    return datagram;
  }
}
