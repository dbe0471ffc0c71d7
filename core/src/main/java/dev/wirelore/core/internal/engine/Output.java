package dev.wirelore.core.internal.engine;

import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.WireWriter;
import java.util.Arrays;

/** The body being written, and the original from which it may borrow what the values leave open. */
final class Output {
  final WireWriter writer = new WireWriter();
  private final byte[] original;
  /** Where the original ended, if all that was written since is filler that it lacked. */
  private int endOfOriginal = -1;

  Output(byte[] original) {
    this.original = original;
  }

  /** Call before writing a value: filler before it can no longer be dropped. */
  void beginValue() {
    endOfOriginal = -1;
  }

  /** The filler that comes next was not in the original, and is dropped unless a value follows. */
  void originalEndsHere() {
    endOfOriginal = endOfOriginal < 0 ? writer.bitLength() : endOfOriginal;
  }

  void copy(int start, int end) {
    if (((start | end | writer.bitLength()) & 7) == 0) {
      writer.bytes(slice(start, end));
      return;
    }
    for (int at = start; at < end; at += Long.SIZE) {
      int width = Math.min(Long.SIZE, end - at);
      writer.bits(Bytes.bits(original, 0, at, width), width);
    }
  }

  /** Fills the open byte with the bits that stood before this place in the original. */
  void align(int originalBit) {
    int spare = -writer.bitLength() & 7;
    if (originalBit >= spare) {
      copy(originalBit - spare, originalBit);
    } else {
      writer.skipBits(spare);
    }
  }

  byte[] slice(int start, int end) {
    return Arrays.copyOfRange(original, start / 8, end / 8);
  }

  byte[] toBytes() {
    return endOfOriginal < 0
        ? writer.toBytes()
        : Arrays.copyOf(writer.toBytes(), (endOfOriginal + 7) / 8);
  }
}
