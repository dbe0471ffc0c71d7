package dev.wirelore.conquer.internal;

import dev.wirelore.core.Sender;
import dev.wirelore.core.io.PacketException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The Diffie-Hellman exchange that opens a game connection from patch 5018 on, as a party, a relay or
 * an onlooker sees it. Records go in and come out plain.
 */
final class KeyExchange {
  private static final BigInteger GENERATOR = BigInteger.valueOf(5);
  private @Nullable Offer offer;
  private @Nullable BigInteger answer;

  static BigInteger privateValue(RandomGenerator random) {
    return new BigInteger(1, bytes(random, 32));
  }

  private static byte[] bytes(RandomGenerator random, int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  /** Takes one side's whole record, and returns whether it is valid. */
  boolean read(Sender sender, byte[] record) {
    if (sender == Sender.SERVER) {
      offer = Offer.parse(record);
      return offer != null;
    }
    answer = Offer.parseAnswer(record);
    return answer != null;
  }

  boolean offered() {
    return offer != null;
  }

  /** The server's record, with fresh terms. */
  byte[] writeOffer(Era era, BigInteger privateValue, RandomGenerator random) {
    BigInteger prime = era.prime();
    var terms = new Offer(
        bytes(random, BlockKind.BLOCK),
        bytes(random, BlockKind.BLOCK),
        prime,
        GENERATOR,
        GENERATOR.modPow(privateValue, prime));
    offer = terms;
    return write(
        Sender.SERVER,
        random,
        terms.serverIv(),
        terms.clientIv(),
        ExchangeRecord.text(prime),
        ExchangeRecord.text(GENERATOR),
        ExchangeRecord.text(terms.publicValue()));
  }

  /** The client's record, once the offer has been read. */
  byte[] writeAnswer(BigInteger privateValue, RandomGenerator random) {
    return write(Sender.CLIENT, random, publicText(privateValue));
  }

  private static byte[] write(Sender sender, RandomGenerator random, byte[]... values) {
    byte[] filler = bytes(random, ExchangeRecord.filler(sender));
    var blocks = new ArrayList<>(List.of(values));
    blocks.add(0, bytes(random, random.nextInt(12, 48)));
    return ExchangeRecord.write(filler, blocks, sender);
  }

  private byte[] publicText(BigInteger privateValue) {
    Offer terms = Objects.requireNonNull(offer);
    return ExchangeRecord.text(terms.generator().modPow(privateValue, terms.prime()));
  }

  /**
   * A record that has been read, with another party's public value in it.
   *
   * @param sameLength makes the block of junk take up any difference in length
   */
  byte[] rewrite(Sender sender, byte[] record, BigInteger privateValue, boolean sameLength) {
    byte[] filler = Arrays.copyOf(record, ExchangeRecord.filler(sender));
    var blocks = new ArrayList<>(ExchangeRecord.blocks(record, 0, record.length, sender));
    blocks.set(blocks.size() - 1, publicText(privateValue));
    if (sameLength) {
      int junk = blocks.get(0).length
          + record.length
          - ExchangeRecord.write(filler, blocks, sender).length;
      if (junk < 0) {
        throw new PacketException("the key exchange record has no room for the proxy's value");
      }
      blocks.set(0, Arrays.copyOf(blocks.get(0), junk));
    }
    return ExchangeRecord.write(filler, blocks, sender);
  }

  /** What the holder of a private value shares with a peer whose record has been read. */
  byte[] secret(Sender peer, BigInteger privateValue) {
    Offer terms = Objects.requireNonNull(offer);
    return terms.secret(
        peer == Sender.SERVER ? terms.publicValue() : Objects.requireNonNull(answer), privateValue);
  }

  /** A key that the user holds may be the session key, the secret, or either private value. */
  List<byte[]> possibleSecrets(List<byte[]> keys) {
    var secrets = new ArrayList<>(keys);
    for (byte[] key : offered() ? keys : List.<byte[]>of()) {
      secrets.add(secret(Sender.SERVER, new BigInteger(1, key)));
      if (answer != null) {
        secrets.add(secret(Sender.CLIENT, new BigInteger(1, key)));
      }
    }
    return secrets;
  }

  /** The cipher of what one side sends after the exchange. Without the offer, its first block comes out wrong. */
  StreamCipher session(Era era, byte[] secret, Sender sender, boolean sealing) {
    return era.cipher.stream(era.sessionKey(secret), iv(sender), sealing);
  }

  byte[] iv(Sender sender) {
    return Arrays.copyOf(offer == null ? new byte[0] : offer.iv(sender), BlockKind.BLOCK);
  }
}
