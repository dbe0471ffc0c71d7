package dev.wirelore.conquer.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wirelore.core.Game;
import dev.wirelore.core.Patch;
import dev.wirelore.core.internal.cipher.Md5;
import dev.wirelore.core.io.Bytes;
import java.util.HexFormat;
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

  ConquerFraming framing(Game game) {
    return new ConquerFraming(
        game, ConquerFraming.Footing.PRESENT, firstPatch, lastPatch, usualPatch);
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
    if (this == BLOWFISH || this == CAST5) {
      return secret;
    }
    int zero = Bytes.indexOf(secret, 0, secret.length, 0);
    return HexFormat.of()
        .formatHex(Md5.of(secret, 0, zero < 0 ? secret.length : zero), 0, 8)
        .getBytes(US_ASCII);
  }
}
