package dev.wirelore.core.internal.stage;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.internal.frame.Cut;

/**
 * The stage that finds frames in plain bytes. {@link FrameCutter} does so for declared frames; a game
 * writes its own only for a record that has no frame, such as a key exchange.
 */
public interface Cutter {
  /** What lies at {@code at}. It changes nothing, so any place may be tried. */
  Cut cut(byte[] bytes, int at, int end);

  /** Accepts a frame that was cut at {@code at}. Its effect on the connection starts here. */
  Packet take(Cut.Frame frame, byte[] bytes, int at, Origin origin);
}
