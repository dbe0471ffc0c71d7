package dev.wirelore.core.internal.cipher;

import java.math.BigInteger;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Blowfish's rounds and key schedule, for the two games whose use of it no library supports. */
public abstract class Blowfish {
  private static final int ROUNDS = 16;
  private static final int P_WORDS = ROUNDS + 2;
  /** Where the first of the four S-boxes starts in {@link #words}. */
  protected static final int S = P_WORDS;

  private static final int[] PI = piWords(P_WORDS + 4 * 256);
  /** The P array, then the S-boxes. */
  protected final int[] words = PI.clone();

  /** The round function. It may use nothing but {@link #words}. */
  protected abstract int mix(int half);

  /** Runs the key schedule. {@code keyWord} gives the word for each place of the P array. */
  protected final void schedule(IntUnaryOperator keyWord) {
    for (int i = 0; i < P_WORDS; i++) {
      words[i] ^= keyWord.applyAsInt(i);
    }
    long block = 0;
    for (int i = 0; i < words.length; i += 2) {
      block = encipher(block);
      words[i] = (int) (block >>> 32);
      words[i + 1] = (int) block;
    }
  }

  /** A block has its left half in the high 32 bits. */
  public final long encipher(long block) {
    return rounds(block, 0, 1);
  }

  public final long decipher(long block) {
    return rounds(block, P_WORDS - 1, -1);
  }

  private long rounds(long block, int first, int step) {
    int left = (int) (block >>> 32);
    int right = (int) block;
    int key = first;
    for (int round = 0; round < ROUNDS; round += 2, key += 2 * step) {
      left ^= words[key];
      right ^= mix(left) ^ words[key + step];
      left ^= mix(right);
    }
    return (long) (right ^ words[key + step]) << 32 | (left ^ words[key]) & 0xFFFF_FFFFL;
  }

  /** The starting tables are the fraction of pi, here from Machin's formula. */
  private static int[] piWords(int count) {
    int bits = count * 32 + 64;
    BigInteger pi = arctanOfInverse(5, bits)
        .shiftLeft(4)
        .subtract(arctanOfInverse(239, bits).shiftLeft(2));
    return IntStream.range(0, count)
        .map(i -> pi.shiftRight(bits - 32 * (i + 1)).intValue())
        .toArray();
  }

  private static BigInteger arctanOfInverse(long x, int bits) {
    BigInteger sum = BigInteger.ZERO;
    BigInteger power = BigInteger.ONE.shiftLeft(bits).divide(BigInteger.valueOf(x));
    for (long n = 1; power.signum() != 0; n += 2) {
      sum = sum.add(power.divide(BigInteger.valueOf(n)));
      power = power.divide(BigInteger.valueOf(-x * x));
    }
    return sum;
  }
}
