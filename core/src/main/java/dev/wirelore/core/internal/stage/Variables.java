package dev.wirelore.core.internal.stage;

import dev.wirelore.core.Packet;
import dev.wirelore.core.internal.choice.Hinted;
import dev.wirelore.core.internal.frame.Frames;
import org.jspecify.annotations.Nullable;

/** The variables of one connection, which its two directions share. */
public final class Variables {
  private final Frames frames;
  private long[] values;
  private @Nullable String doubt;

  public Variables(Frames frames) {
    this(frames, frames.initialState());
  }

  public Variables(Frames frames, long[] values) {
    this.frames = frames;
    this.values = values;
  }

  public Frames frames() {
    return frames;
  }

  /** In the order of their declarations. Do not change them. */
  public long[] values() {
    return values;
  }

  /** Applies the {@code set}s of a packet that has passed, and returns it with any doubt on it. */
  public Packet follow(Packet packet) {
    if (values.length == 0) {
      return packet;
    }
    values = frames.stateAfter(packet);
    return doubt == null ? packet : Hinted.of(packet).suspecting(doubt).on(packet);
  }

  /** A packet that set a variable may have been missed, so all later ones are in doubt. */
  public void mayBeStale(String cause) {
    if (doubt == null) {
      doubt = cause + ", so the connection's variables may be stale";
    }
  }
}
