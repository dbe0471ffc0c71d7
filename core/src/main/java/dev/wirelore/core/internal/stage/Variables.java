package dev.wirelore.core.internal.stage;

import dev.wirelore.core.InputException;
import dev.wirelore.core.Packet;
import dev.wirelore.core.internal.choice.Hinted;
import dev.wirelore.core.internal.frame.Frames;
import dev.wirelore.core.internal.text.Spelling;
import dev.wirelore.core.layout.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables of one connection, which its two directions share. */
public final class Variables {
  private static final String STALE = ", so the connection's variables may be stale";

  private final Frames frames;
  private long[] values;
  private @Nullable String doubt;
  private boolean behind;

  public Variables(Frames frames) {
    this(frames, frames.initialState());
  }

  public Variables(Frames frames, long[] values) {
    this.frames = frames;
    this.values = values;
  }

  /**
   * Starts from the given values, and from the declared ones for the rest.
   *
   * @throws InputException for a name that is no variable, or a value that does not fit its type
   */
  public static Variables of(Frames frames, Map<String, Long> given) {
    List<String> names = frames.variables().stream().map(Frames.Variable::name).toList();
    long[] values = frames.initialState().clone();
    given.forEach((name, value) -> {
      int index = names.indexOf(name);
      if (index < 0) {
        throw new InputException(frames.codec().protocol().name() + " has no variable '" + name
            + "'" + (names.isEmpty() ? "" : "; " + Spelling.advice(name, names)));
      }
      if (!holds(frames.variables().get(index).type(), value)) {
        throw new InputException("the variable '" + name + "' cannot hold " + value);
      }
      values[index] = value;
    });
    return new Variables(frames, values);
  }

  private static boolean holds(Type.Int type, long value) {
    if (type.bool()) {
      return value == 0 || value == 1;
    }
    int bits = type.width() == 0
        ? Long.SIZE
        : type.coding() == Type.Coding.B64 ? type.width() * 6 : type.bits();
    int spare = Math.max(0, Long.SIZE - bits);
    return value == (type.signed() ? value << spare >> spare : value << spare >>> spare);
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
    return doubted(packet);
  }

  /** A packet that was read under these values, with any doubt about them on it. */
  public Packet doubted(Packet packet) {
    String why = doubt == null && behind
        ? "the capture lacks bytes that its sender had received" + STALE
        : doubt;
    return why == null || values.length == 0
        ? packet
        : Hinted.of(packet).suspecting(why).on(packet);
  }

  /** Says whether the next packets were sent after some of the other side's that have not been seen. */
  public void behind(boolean value) {
    behind = value;
  }

  /** A packet that set a variable may have been missed, so all later ones are in doubt. */
  public void mayBeStale(String cause) {
    if (doubt == null) {
      doubt = cause + STALE;
    }
  }
}
