package dev.wirelore.core.internal.frame;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Game;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.layout.Type;
import dev.wirelore.core.spi.Framing;
import java.util.List;

/**
 * The frames that one patch of a protocol declares. It keeps no state: a connection's variables are
 * an array, in the order of their declarations, that is never changed. Safe to share between threads.
 */
public interface Frames {
  /** One {@code var}. A boolean is 0 or 1. */
  record Variable(String name, Type.Int type, long initial) {}

  Codec codec();

  List<Variable> variables();

  long[] initialState();

  /** Whether it matters to cutting, or to the next state, who sent a frame. */
  boolean dependsOnSender();

  /** Whether the patch must be known before frames can be cut. */
  boolean dependsOnPatch();

  /** A body that runs to the end, as in a datagram, takes all the bytes given. */
  Cut cut(Sender sender, long[] state, byte[] bytes, int at, int end);

  /** A frame that was cut at {@code at}, as a packet that carries its header and its state. */
  Packet packet(Game game, Sender sender, Cut.Frame frame, byte[] bytes, int at, Origin origin);

  /**
   * Wraps bodies in frames under one state. Lengths are worked out, and header fields that are not given are zero.
   * {@link Framing#wire} gives the bytes to send.
   */
  Framing framing(Game game, long[] state);

  /** The variables that a packet of these frames was read under. */
  long[] stateOf(Packet packet);

  /** The variables after the {@code set}s of a packet of these frames; equal to those before if it has none. */
  long[] stateAfter(Packet packet);
}
