package dev.wirelore.core.internal.stage;

import dev.wirelore.core.Game;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Cut;

/** Cuts one side's declared frames under the variables of its connection, and keeps those up to date. */
public record FrameCutter(Game game, Sender sender, Variables variables) implements Cutter {
  @Override
  public Cut cut(byte[] bytes, int at, int end) {
    return variables.frames().cut(sender, variables.values(), bytes, at, end);
  }

  @Override
  public Packet take(Cut.Frame frame, byte[] bytes, int at, Origin origin) {
    return variables.follow(peek(frame, bytes, at, origin));
  }

  /** The packet in a frame, with no effect on the connection. */
  public Packet peek(Cut.Frame frame, byte[] bytes, int at, Origin origin) {
    return variables.frames().packet(game, sender, frame, bytes, at, origin);
  }
}
