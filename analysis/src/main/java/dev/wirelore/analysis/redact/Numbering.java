package dev.wirelore.analysis.redact;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;

/**
 * Numbers texts from 1, in the order in which they come, and keeps only a 64-bit hash of each. Once
 * it is full, a new text gets a number of nine digits from its hash, so its memory has a bound.
 */
final class Numbering {
  /** Small tables grow one at a time, where a single one would need its size twice over. */
  private static final int TABLES = 256;

  private static final int LEAST_HASHED = 100_000_000;
  private final Table[] tables = new Table[TABLES];
  private final int capacity;
  private final MessageDigest digest;

  /** Keeps a reader from trying guesses against a number that came from a hash. */
  private final byte[] salt = new byte[16];

  private int count;

  /** Open addressing. The number 0 marks a free slot. */
  private static final class Table {
    long[] hashes = new long[8];
    int[] numbers = new int[8];
    int size;

    int slot(long hash) {
      int slot = Math.floorMod(hash, hashes.length);
      while (numbers[slot] != 0 && hashes[slot] != hash) {
        slot = (slot + 1) % hashes.length;
      }
      return slot;
    }

    void add(long hash, int number) {
      if (++size * 5 > hashes.length * 4) {
        grow();
      }
      put(hash, number);
    }

    private void put(long hash, int number) {
      int slot = slot(hash);
      hashes[slot] = hash;
      numbers[slot] = number;
    }

    private void grow() {
      long[] oldHashes = hashes;
      int[] oldNumbers = numbers;
      hashes = new long[oldHashes.length * 5 / 4];
      numbers = new int[hashes.length];
      for (int i = 0; i < oldHashes.length; i++) {
        if (oldNumbers[i] != 0) {
          put(oldHashes[i], oldNumbers[i]);
        }
      }
    }
  }

  Numbering(int capacity) {
    this.capacity = capacity;
    new SecureRandom().nextBytes(salt);
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
    for (int i = 0; i < TABLES; i++) {
      tables[i] = new Table();
    }
  }

  synchronized int of(String text) {
    digest.update(salt);
    var bits = ByteBuffer.wrap(digest.digest(text.getBytes(UTF_8)));
    long hash = bits.getLong();
    Table table = tables[Math.floorMod(bits.getInt(), TABLES)];
    int known = table.numbers[table.slot(hash)];
    if (known != 0) {
      return known;
    }
    if (count == capacity) {
      return LEAST_HASHED + Math.floorMod(hash, 9 * LEAST_HASHED);
    }
    table.add(hash, ++count);
    return count;
  }
}
