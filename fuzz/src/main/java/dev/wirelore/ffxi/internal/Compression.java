package dev.wirelore.ffxi.internal;

import dev.wirelore.core.io.WireWriter;
import java.util.Arrays;

/** Reaches the prefix code directly: through a datagram, a fuzzer would never get past the MD5. */
public final class Compression {
  private Compression() {}

  public static void roundTrip(byte[] input) {
    PrefixCode.expand(
        input, 0, Math.max(0, input.length * 8 - (input.length == 0 ? 0 : input[0] & 7)));
    WireWriter packed = PrefixCode.compress(input);
    if (!Arrays.equals(PrefixCode.expand(packed.toBytes(), 0, packed.bitLength()), input)) {
      throw new IllegalStateException("the bytes do not survive a round trip");
    }
  }
}
