package dev.wirelore.ffxi.internal;

import dev.wirelore.core.internal.cipher.Blowfish;
import dev.wirelore.core.internal.cipher.Md5;
import dev.wirelore.core.io.Bytes;
import java.util.Arrays;
import java.util.HexFormat;

/** A 20-byte session key, and the Blowfish variant that it keys. */
final class ZoneKey extends Blowfish {
  static final int LENGTH = 20;
  /** What the xiloader launcher hands to every emulator. */
  static final byte[] EMULATOR_DEFAULT = HexFormat.of().parseHex("00".repeat(16) + "58e05dad");
  /** How much the key grows with each change of zone. */
  static final int ZONING = 2;

  private final byte[] sessionKey;

  /** Takes a session key or, if it has 16 bytes, the cipher key that was derived from one. */
  ZoneKey(byte[] sessionKey) {
    this.sessionKey = sessionKey.clone();
    byte[] key = sessionKey.length == Md5.LENGTH ? sessionKey : cipherKey(sessionKey);
    // Each byte is sign-extended before it is ORed in, unlike in the standard.
    schedule(word -> key[word * 4 % 16] << 24
        | key[(word * 4 + 1) % 16] << 16
        | key[(word * 4 + 2) % 16] << 8
        | key[(word * 4 + 3) % 16]);
  }

  static byte[] cipherKey(byte[] sessionKey) {
    byte[] digest = Md5.of(sessionKey, 0, sessionKey.length);
    int zero = Bytes.indexOf(digest, 0, digest.length, 0);
    Arrays.fill(digest, zero < 0 ? digest.length : zero, digest.length, (byte) 0);
    return digest;
  }

  /** The key whose last four bytes, as a number, are this much higher. */
  ZoneKey plus(int offset) {
    if (sessionKey.length != LENGTH) {
      return this;
    }
    byte[] next = sessionKey.clone();
    Bytes.put(next, 16, 4, false, Bytes.i32le(next, 16) + (long) offset);
    return new ZoneKey(next);
  }

  @Override
  protected int mix(int half) {
    return words[S + (half & 0xFF)]
        + (words[S + 256 + (half >> 8 & 0xFF)] & 1)
        + words[S + 512 + (half >> 16 & 0xFF)]
        + (words[S + 768 + (half >>> 24)] & 1)
        + 64;
  }

  byte firstPlainByte(byte[] bytes, int at) {
    return (byte) (decipher(Long.rotateLeft(Bytes.unsigned(bytes, at, 8, false), 32)) >> 32);
  }

  /** Works in place on whole 8-byte groups. What is left over travels clear. */
  void apply(byte[] bytes, int from, int to, boolean sealing) {
    for (int at = from; at + 8 <= to; at += 8) {
      long block = Long.rotateLeft(Bytes.unsigned(bytes, at, 8, false), 32);
      Bytes.put(
          bytes, at, 8, false, Long.rotateLeft(sealing ? encipher(block) : decipher(block), 32));
    }
  }
}
