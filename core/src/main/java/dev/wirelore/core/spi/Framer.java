package dev.wirelore.core.spi;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Sender;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts one direction of a byte stream into packets, wherever the stream happens to be split. */
public abstract class Framer {
  /** Bytes that hold no packet are reported in pieces of about this size. */
  protected static final int JUNK_BYTES = 1 << 16;

  private static final byte[] EMPTY = new byte[0];
  private final PacketSink sink;
  private byte[] held = EMPTY;
  private int heldLength;
  private Origin origin = Origin.NONE;

  protected Framer(PacketSink sink) {
    this.sink = sink;
  }

  /**
   * Emits what starts at {@code at} and returns its length, or returns 0 to wait for more. When
   * {@code last} is set no more will come, and it must not return 0.
   */
  protected abstract int cut(byte[] bytes, int at, int end, boolean last);

  /** Where the packet being cut came from. */
  protected final Origin origin() {
    return origin;
  }

  /** Passes a packet on and returns its length. */
  protected final int emit(Packet packet) {
    sink.packet(packet);
    return packet.bytes().length;
  }

  /** For framing that cannot be found again: gives up all that is left, once it is all there. */
  protected final int giveUp(
      Framing framing,
      @Nullable Sender sender,
      byte[] bytes,
      int at,
      int end,
      boolean last,
      String damage) {
    return last || end - at >= JUNK_BYTES
        ? emit(Packet.junk(framing, sender, Arrays.copyOfRange(bytes, at, end), origin, damage))
        : 0;
  }

  public final void feed(byte[] bytes, int from, int to, Origin found) {
    // A packet in a text file is cited by its first line, and one in a capture by its last segment.
    origin = heldLength > 0 && origin.line() > 0 ? origin : found;
    if (heldLength == 0) {
      hold(bytes, drain(bytes, from, to, false, found), to);
      return;
    }
    hold(bytes, from, to);
    int used = drain(held, 0, heldLength, false, found);
    if (used > 0) {
      heldLength -= used;
      System.arraycopy(held, used, held, 0, heldLength);
    }
  }

  public final void feed(byte[] bytes, Origin found) {
    feed(bytes, 0, bytes.length, found);
  }

  private void hold(byte[] bytes, int from, int to) {
    if (heldLength + to - from > held.length) {
      held = Arrays.copyOf(held, Math.max(held.length * 2, heldLength + to - from));
    }
    System.arraycopy(bytes, from, held, heldLength, to - from);
    heldLength += to - from;
  }

  private int drain(byte[] bytes, int from, int to, boolean last, Origin next) {
    int at = from;
    while (at < to) {
      int length = cut(bytes, at, to, last);
      if (length == 0) {
        break;
      }
      at += length;
      origin = next;
    }
    return at;
  }

  /** How many bytes wait for the rest of their packet. */
  public final int pending() {
    return heldLength;
  }

  /** Ends a run of bytes, and reports a packet that is cut off. The framer can then be fed again. */
  public final void finish() {
    drain(held, 0, heldLength, true, origin);
    heldLength = 0;
    restart();
  }

  /** The next bytes start a packet, whatever came before. */
  protected void restart() {}
}
