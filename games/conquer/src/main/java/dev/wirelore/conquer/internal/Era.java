package dev.wirelore.conquer.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wirelore.core.Game;
import dev.wirelore.core.Patch;
import dev.wirelore.core.internal.cipher.Md5;
import dev.wirelore.core.io.Bytes;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.bouncycastle.crypto.BlockCipher;
import org.jspecify.annotations.Nullable;

/** The generations of the enciphered game stream that starts with a key exchange. */
enum Era {
  BLOWFISH(BlockKind.BLOWFISH, "DR654dt34trg4UI6", Footer.FIRST_PATCH, 5516, "5065"),
  CAST5(BlockKind.CAST5, "BC234xs45nme7HU9", 5188, Integer.MAX_VALUE, "5517"),
  CAST5_HASHED(BlockKind.CAST5, "BC234xs45nme7HU9", 5518, Integer.MAX_VALUE, "5619"),
  CAST5_MD5(BlockKind.CAST5, "C238xs65pjy7HU9Q", 5518, Integer.MAX_VALUE, "6609");

  private static final BigInteger EARLY_PRIME = new BigInteger(
      "E7A69EBDF105F2A6BBDEAD7E798F76A209AD73FB466431E2E7352ED262F8C558F10BEFEA977DE9E21DCEE9B04D245F300ECCBBA03E72630556D011023F9E857F",
      16);
  private static final BigInteger LATE_PRIME = new BigInteger(
      "A320A85EDD79171C341459E94807D71D39BB3B3F3B5161CA84894F3AC3FC7FEC317A2DDEC83B66D30C29261C6492643061AECFCF4A051816D7C359A6A7B7D8FB",
      16);

  /** A key schedule is slow, and a capture tries each era's opening key on every connection. */
  private static final Map<Era, BlockCipher> OPENING_ENGINES = new ConcurrentHashMap<>();

  final BlockKind cipher;
  final String openingKey;
  private final int firstPatch;
  private final int lastPatch;
  private final String usualPatch;

  Era(BlockKind cipher, String openingKey, int firstPatch, int lastPatch, String usualPatch) {
    this.cipher = cipher;
    this.openingKey = openingKey;
    this.firstPatch = firstPatch;
    this.lastPatch = lastPatch;
    this.usualPatch = usualPatch;
  }

  /** The sources do not say at which patches the eras change, so each starts with the first patch known to have it. */
  static Era of(Patch patch) {
    return patch.rank() < 5517
        ? BLOWFISH
        : patch.rank() < 5619 ? CAST5 : patch.rank() < 5679 ? CAST5_HASHED : CAST5_MD5;
  }

  /** This era and any other that its key exchange cannot be told from. */
  List<Era> alike() {
    return this == CAST5 ? List.of(CAST5, CAST5_HASHED) : List.of(this);
  }

  BigInteger prime() {
    return this == CAST5_MD5 ? LATE_PRIME : EARLY_PRIME;
  }

  /** Whether the session key is a digest of the secret, and not the secret itself. */
  boolean hashes() {
    return this == CAST5_HASHED || this == CAST5_MD5;
  }

  /** Whether a key has the form that {@link #sessionKey} gives a digest. */
  static boolean isDigest(byte[] key) {
    return new String(key, US_ASCII).matches("[0-9a-f]{16}");
  }

  ConquerFraming framing(Game game) {
    return new ConquerFraming(
        game, ConquerFraming.Footing.PRESENT, firstPatch, lastPatch, usualPatch);
  }

  /** Two eras share their opening key, and only the session key tells them apart. */
  ConquerFraming shownBy(ConquerFraming framing, byte[] secret) {
    return (hashes() || isDigest(secret)) && framing.equals(CAST5.framing(framing.game()))
        ? CAST5_HASHED.framing(framing.game())
        : framing;
  }

  /** The cipher of the exchange records, under this era's key or a private server's own. */
  StreamCipher opening(@Nullable String ownKey, boolean sealing) {
    BlockCipher engine = ownKey == null || ownKey.isEmpty()
        ? OPENING_ENGINES.computeIfAbsent(
            this, era -> cipher.keyed(openingKey.getBytes(ISO_8859_1)))
        : cipher.keyed(ownKey.getBytes(ISO_8859_1));
    return BlockKind.stream(engine, new byte[BlockKind.BLOCK], sealing);
  }

  byte[] sessionKey(byte[] secret) {
    if (!hashes()) {
      return secret;
    }
    int zero = Bytes.indexOf(secret, 0, secret.length, 0);
    return HexFormat.of()
        .formatHex(Md5.of(secret, 0, zero < 0 ? secret.length : zero), 0, 8)
        .getBytes(US_ASCII);
  }
}
