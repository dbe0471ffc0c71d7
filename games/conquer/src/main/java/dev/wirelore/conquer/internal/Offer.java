package dev.wirelore.conquer.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wirelore.core.Sender;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the server's half of the key exchange says. */
record Offer(
    byte[] serverIv,
    byte[] clientIv,
    BigInteger prime,
    BigInteger generator,
    BigInteger publicValue) {
  /** Takes a whole plain record; null if it is not a valid one. */
  static @Nullable Offer parse(byte[] record) {
    List<byte[]> blocks = ExchangeRecord.blocks(record, 0, record.length, Sender.SERVER);
    try {
      Offer offer = blocks.isEmpty()
          ? null
          : new Offer(
              blocks.get(1),
              blocks.get(2),
              number(blocks.get(3)),
              number(blocks.get(4)),
              number(blocks.get(5)));
      return offer != null && offer.prime.signum() > 0 ? offer : null;
    } catch (NumberFormatException e) {
      return null;
    }
  }

  /** The public value in the client's whole plain record; null if it is not a valid one. */
  static @Nullable BigInteger parseAnswer(byte[] record) {
    List<byte[]> blocks = ExchangeRecord.blocks(record, 0, record.length, Sender.CLIENT);
    return blocks.isEmpty() ? null : number(blocks.get(1));
  }

  private static BigInteger number(byte[] text) {
    return new BigInteger(new String(text, US_ASCII), 16);
  }

  byte[] iv(Sender sender) {
    return sender == Sender.SERVER ? serverIv : clientIv;
  }

  /** The shared secret, big-endian and without leading zero bytes. */
  byte[] secret(BigInteger othersPublicValue, BigInteger ownPrivateValue) {
    byte[] bytes = othersPublicValue.modPow(ownPrivateValue, prime).toByteArray();
    return bytes[0] == 0 && bytes.length > 1 ? Arrays.copyOfRange(bytes, 1, bytes.length) : bytes;
  }
}
