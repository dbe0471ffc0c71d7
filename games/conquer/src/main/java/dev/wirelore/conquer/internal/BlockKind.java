package dev.wirelore.conquer.internal;

import java.util.Arrays;
import org.bouncycastle.crypto.BlockCipher;
import org.bouncycastle.crypto.engines.BlowfishEngine;
import org.bouncycastle.crypto.engines.CAST5Engine;
import org.bouncycastle.crypto.modes.CFBBlockCipher;
import org.bouncycastle.crypto.modes.CFBModeCipher;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.crypto.params.ParametersWithIV;

/** The block ciphers of later patches, both run in CFB with 64-bit feedback. */
enum BlockKind {
  BLOWFISH,
  CAST5;

  static final int BLOCK = 8;
  private static final int CAST5_KEY = 16;
  private static final int LONGEST_LIBRARY_KEY = 56;

  /** An engine that enciphers blocks. CAST5 reads no more than the first 16 bytes of a key. */
  BlockCipher keyed(byte[] key) {
    boolean libraryKey = key.length >= 4 && key.length <= LONGEST_LIBRARY_KEY;
    BlockCipher engine = this == CAST5
        ? new CAST5Engine()
        : libraryKey ? new BlowfishEngine() : new LongKeyBlowfish(key);
    engine.init(
        true,
        new KeyParameter(key, 0, this == CAST5 ? Math.min(key.length, CAST5_KEY) : key.length));
    return engine;
  }

  StreamCipher stream(byte[] key, byte[] iv, boolean sealing) {
    return stream(keyed(key), iv, sealing);
  }

  /** The position is kept in the mode, so streams may share an engine. */
  static StreamCipher stream(BlockCipher engine, byte[] iv, boolean sealing) {
    // The JDK's CFB holds back an incomplete block, which would stall a live stream.
    CFBModeCipher mode = CFBBlockCipher.newInstance(engine, Long.SIZE);
    mode.init(sealing, new ParametersWithIV(null, Arrays.copyOf(iv, BLOCK)));
    return new StreamCipher() {
      private long position;
      private long soundFrom;

      @Override
      public void apply(byte[] bytes, int from, int to) {
        mode.processBytes(bytes, from, to - from, bytes, from);
        position += to - from;
      }

      /** CFB recovers by itself within two blocks, as long as the place in the block is kept. */
      @Override
      public void skip(long missing) {
        applied(new byte[(int) (missing % BLOCK)]);
        soundFrom = position + Math.floorMod(-position, BLOCK) + BLOCK;
      }

      @Override
      public int garbled() {
        return (int) Math.max(0, soundFrom - position);
      }
    };
  }
}
