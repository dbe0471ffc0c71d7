package dev.wirelore.core.internal.engine;

import dev.wirelore.core.Node;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.plan.Size;
import dev.wirelore.core.io.WireReader;
import dev.wirelore.core.io.WireWriter;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The body being written, and the original from which it may borrow what the values leave open. */
final class Output {
  final WireWriter writer = new WireWriter();
  private final byte[] original;
  /** Where the original ended, if all that was written since is filler that it lacked. */
  private int endOfOriginal = -1;

  /** Bit positions that must follow their bytes when a length before them changes its size. */
  private final List<int[]> marks = new ArrayList<>(0);

  /** Whether the open byte is being filled from its highest bit. */
  boolean fromTop;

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

  /** A block ends like a body: without the whole bytes of filler that the original lacked. */
  void dropFillerSince(int start) {
    int end = writer.bitLength();
    if (endOfOriginal >= start && ((endOfOriginal | end) & 7) == 0) {
      rewrite(endOfOriginal, end, false, nothing -> {});
    }
  }

  void copy(int start, int end) {
    if (((start | end | writer.bitLength()) & 7) == 0) {
      writer.bytes(slice(start, end));
      return;
    }
    var in = new WireReader(original, 0, original.length);
    in.skipBits(start);
    for (int at = start; at < end; at += Long.SIZE) {
      int width = Math.min(Long.SIZE, end - at);
      writer.bits(fromTop ? in.bitsFromTop(width) : in.bits(width), width, false, fromTop);
    }
  }

  /** The present position, in an array of one. */
  int[] mark() {
    int[] mark = {writer.bitLength()};
    marks.add(mark);
    return mark;
  }

  int markCount() {
    return marks.size();
  }

  /** Forgets the marks made since there were this many. */
  void release(int count) {
    marks.subList(count, marks.size()).clear();
  }

  void rewrite(int start, int end, boolean highestBitFirst, Consumer<WireWriter> anew) {
    int growth = writer.rewrite(start, end, highestBitFirst, anew);
    marks.stream().filter(mark -> mark[0] >= end).forEach(mark -> mark[0] += growth);
    endOfOriginal += endOfOriginal >= end ? growth : 0;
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

  void padding(int bits, Tree.@Nullable Span was) {
    int kept = was == null ? 0 : was.end() - was.start();
    if (was != null) {
      copy(was.start(), was.end());
      if (kept < bits) {
        originalEndsHere();
      }
    }
    writer.skipBits(bits - kept);
  }

  void padded(Type.Text type, byte[] text, @Nullable Node was) {
    byte[] old = was == null ? new byte[0] : slice(was.start(), was.end());
    int oldLength = was == null ? -1 : (was.valueEnd() - was.valueStart()) / 8;
    int size = type.extent() instanceof Extent.Fixed fixed
        ? fixed.count()
        : text.length == oldLength ? old.length : Math.max(old.length, text.length + 1);
    // The junk after the terminator stays, but nothing of a longer old text does.
    int cleared = Math.min(
        size, text.length == oldLength ? text.length : Math.max(text.length, oldLength) + 1);
    int start = writer.bitLength();
    writer.padded(text, cleared, type.codec());
    if (old.length > cleared) {
      writer.bytes(Arrays.copyOfRange(old, cleared, old.length));
    }
    int missing = size * 8 - (writer.bitLength() - start);
    if (was != null && missing > 0) {
      originalEndsHere();
    }
    writer.skipBits(missing);
  }

  void terminator(Size.Until until, @Nullable Node was) {
    if (until.consumed()) {
      if (was != null && was.end() == was.valueEnd()) {
        originalEndsHere();
      }
      writer.integer(until.terminator(), 1, false, false);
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
