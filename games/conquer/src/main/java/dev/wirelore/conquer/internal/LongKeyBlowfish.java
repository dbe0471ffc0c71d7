package dev.wirelore.conquer.internal;

import dev.wirelore.core.internal.cipher.Blowfish;
import dev.wirelore.core.io.Bytes;
import java.util.stream.IntStream;
import org.bouncycastle.crypto.BlockCipher;
import org.bouncycastle.crypto.CipherParameters;

/** Standard Blowfish for a 64-byte Diffie-Hellman secret, which the JDK and Bouncy Castle refuse as too long. */
final class LongKeyBlowfish extends Blowfish implements BlockCipher {
  LongKeyBlowfish(byte[] key) {
    schedule(word -> IntStream.range(word * 4, word * 4 + 4)
        .reduce(0, (value, i) -> value << 8 | key[i % key.length] & 0xFF));
  }

  @Override
  protected int mix(int half) {
    return (words[S + (half >>> 24)] + words[S + 256 + (half >> 16 & 0xFF)]
            ^ words[S + 512 + (half >> 8 & 0xFF)])
        + words[S + 768 + (half & 0xFF)];
  }

  /** Feedback modes only ever encipher, and the key is already set. */
  @Override
  public void init(boolean forEncryption, CipherParameters parameters) {}

  @Override
  public String getAlgorithmName() {
    return "Blowfish";
  }

  @Override
  public int getBlockSize() {
    return 8;
  }

  @Override
  public int processBlock(byte[] in, int from, byte[] out, int to) {
    Bytes.put(out, to, 8, true, encipher(Bytes.unsigned(in, from, 8, true)));
    return 8;
  }

  @Override
  public void reset() {}
}
