package dev.wirelore.core.internal.secret;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.choice.Hinted;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.internal.frame.Frames;
import dev.wirelore.core.internal.frame.Headers;
import dev.wirelore.core.internal.frame.ProtocolFrames;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.layout.Layout;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Masks the variables that hold a secret. A record must still decode alone, so a packet that such a
 * variable scrambles is written anew under the masked one.
 */
public final class StateMask {
  private static final long[] FILLERS = {0, 1};

  private final Reading reading;
  private final Packet packet;
  private final Framed framed;
  private final Frames frames;
  private final Sender sender;
  private @Nullable List<Object> values;

  private StateMask(Reading reading, Framed framed) {
    this.reading = reading;
    this.packet = reading.packet();
    this.framed = framed;
    this.frames = framed.frames();
    this.sender = Objects.requireNonNullElse(packet.sender(), Sender.SERVER);
  }

  /** The reading itself if its state holds no secret. */
  public static Reading apply(Reading reading) {
    Framed framed = Framed.of(reading.packet());
    if (framed == null || framed.frames().variables().isEmpty()) {
      return reading;
    }
    Set<String> secrets = ProtocolFrames.secretVariables(reading.codec());
    return secrets.isEmpty() ? reading : new StateMask(reading, framed).masked(secrets);
  }

  private Reading masked(Set<String> secrets) {
    Packet masked = packet;
    long[] state = frames.stateOf(packet);
    for (int i = 0; i < state.length; i++) {
      Frames.Variable variable = frames.variables().get(i);
      if (secrets.contains(variable.name()) && state[i] != 0 && state[i] != variable.initial()) {
        masked = Objects.requireNonNullElse(withMasked(state, i), masked);
      }
    }
    return Arrays.equals(state, frames.stateOf(packet))
        ? reading
        : new Reading(reading.number(), masked, reading.codec(), reading.layout());
  }

  /** Changes one variable of the state. One that counts or picks fields keeps the bits that do so. */
  private @Nullable Packet withMasked(long[] state, int index) {
    long kept = state[index];
    for (long filler : FILLERS) {
      state[index] = filler;
      Packet masked = under(state);
      if (masked != null) {
        return masked;
      }
    }
    Packet best = null;
    for (long left = kept; left != 0; left &= left - 1) {
      state[index] = kept & ~Long.lowestOneBit(left);
      Packet masked = under(state);
      if (masked != null) {
        best = masked;
        kept = state[index];
      }
    }
    state[index] = kept;
    return best;
  }

  /** The packet under other variables, or null if it would then read as other values. */
  private @Nullable Packet under(long[] state) {
    try {
      Packet same = cutAgain(state);
      if (same != null && readsAsBefore(same)) {
        return same;
      }
      if (packet.damage() != null) {
        return dressed(new Packet(
            frames.framing(packet.game(), state.clone()),
            packet.sender(),
            packet.id(),
            packet.bytes(),
            packet.bodyStart(),
            packet.bodyEnd(),
            packet.origin(),
            packet.damage()));
      }
      Packet built = builtAgain(state);
      return readsAsBefore(built) ? built : null;
    } catch (PacketException e) {
      return null;
    }
  }

  private @Nullable Packet cutAgain(long[] state) {
    byte[] wire = framed.wire(packet);
    return packet.damage() == null
            && frames.cut(sender, state.clone(), wire, 0, wire.length) instanceof Cut.Frame frame
            && frame.length() == wire.length
        ? dressed(frames.packet(packet.game(), sender, frame, wire, 0, packet.origin()))
        : null;
  }

  private Packet builtAgain(long[] state) {
    Framed framing = Objects.requireNonNull(Framed.of(frames.framing(packet.game(), state.clone())))
        .withHeader(framed.otherHeader());
    Map<String, Long> header = framed.wholeHeader();
    Layout layout = reading.layout();
    Tree tree = reading.tree();
    if (layout == null || tree.outcome().error() != null) {
      return dressed(framing.frame(packet.id(), sender, header, packet.body()));
    }
    var body = new ByteArrayOutputStream();
    body.writeBytes(CodecInternals.get()
        .encode(
            reading.codec(),
            layout,
            tree.root().fields(),
            tree,
            framing.contextWith(sender, header)));
    int rest = tree.outcome().restStart();
    body.write(packet.bytes(), rest, packet.bodyEnd() - rest);
    return dressed(framing.frame(packet.id(), sender, header, body.toByteArray()));
  }

  /** With the sender, place and hints of the original. */
  private Packet dressed(Packet bare) {
    return Hinted.of(packet)
        .keptOn(
            bare.withSender(packet.sender()).withOrigin(packet.origin().with(Origin.Tag.MASKED)));
  }

  private boolean readsAsBefore(Packet masked) {
    values = values == null ? valuesOf(packet) : values;
    return valuesOf(masked).equals(values);
  }

  private List<Object> valuesOf(Packet any) {
    Reading read = reading.codec().read(any);
    Layout layout = read.layout();
    return List.of(
        any.id(),
        Headers.shown(any),
        layout == null ? "" : layout.title(),
        Secrets.surroundings(read.tree()));
  }
}
