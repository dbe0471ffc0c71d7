package dev.wirelore.habbo.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wirelore.core.internal.bundle.Resources;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.internal.stage.Decipher;
import dev.wirelore.core.io.Bytes;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.IntStream;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;

/** The cipher of v13 to v15: RC4 sent as hex text, under a key that the server sends in the open. */
final class ClassicCipher implements Decipher {
  private static final int DISCARDED = 1649;
  private static final byte[] TABLE = HexFormat.of()
      .parseHex(Resources.text(ClassicCipher.class.getResourceAsStream("key-table.hex"))
          .replaceAll("\\s", ""));
  private final Cipher rc4;
  /** The first digit of a byte whose second has not come yet, or -1. */
  private int half = -1;

  /** Takes the body of SECRET_KEY. */
  ClassicCipher(byte[] secretKey) {
    int number = number(secretKey);
    int length = number >> 3 & 31;
    byte[] key = new byte[length < 20 ? length + 20 : length];
    for (int i = 0; i < key.length; i++) {
      key[i] = (byte) (number >> i ^ TABLE[Math.floorMod(number + i, TABLE.length)]);
    }
    try {
      rc4 = Cipher.getInstance("ARCFOUR");
      rc4.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "ARCFOUR"));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
    apply(new byte[DISCARDED]);
  }

  /** The first half of the body is an alphabet, and the second a word in it. */
  private static int number(byte[] body) {
    int length = body.length / 2;
    int sum = 0;
    for (int i = 0; i < length; i++) {
      int place = Bytes.indexOf(body, 0, length, body[length + i]);
      int value = place < 0 ? length % 2 : place * (place % 2 == 0 ? 2 : 1) * (i % 3 == 0 ? 3 : 1);
      sum = sum + value ^ value << 8 * (i % 3);
    }
    return sum;
  }

  static boolean isCipherText(byte[] text) {
    return IntStream.range(0, text.length)
        .allMatch(i -> HexFormat.isHexDigit(text[i]) && text[i] < 'a');
  }

  private byte[] apply(byte[] bytes) {
    return bytes.length == 0 ? bytes : rc4.update(bytes);
  }

  byte[] seal(byte[] plain) {
    return HexFormat.of().withUpperCase().formatHex(apply(plain)).getBytes(US_ASCII);
  }

  /** The text may end between the two digits of a byte. */
  @Override
  public int open(byte[] text, int from, int to) {
    int end = from;
    for (int at = from; at < to; at++) {
      int value = Character.digit(text[at], 16) & 15;
      if (half >= 0) {
        text[end++] = (byte) (half << 4 | value);
      }
      half = half < 0 ? value : -1;
    }
    System.arraycopy(apply(Arrays.copyOfRange(text, from, end)), 0, text, from, end - from);
    return end;
  }

  @Override
  public void skip(long digits) {
    for (long left = Math.min(digits, Limits.WAITING_BYTES); left > 0; left -= 4096) {
      open(new byte[4096], 0, (int) Math.min(left, 4096));
    }
  }
}
