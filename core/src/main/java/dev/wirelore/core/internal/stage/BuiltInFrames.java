package dev.wirelore.core.internal.stage;

import dev.wirelore.core.Definitions;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.frame.Frames;
import dev.wirelore.core.internal.frame.ProtocolFrames;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.spi.Framing;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The declared frames of one patch of a built-in game that has no variables. Its packets keep the game's
 * own {@link Framing}, which knows what a paste may leave out. The game's files are read on first use.
 */
public final class BuiltInFrames {
  private static final long[] NO_VARIABLES = new long[0];

  private final String game;
  private final String patch;
  private volatile @Nullable Frames frames;

  public BuiltInFrames(String game, String patch) {
    this.game = game;
    this.patch = patch;
  }

  private Frames frames() {
    Frames known = frames;
    if (known == null) {
      Protocol protocol = Definitions.builtIn().protocol(game);
      known = Objects.requireNonNull(ProtocolFrames.of(protocol.codec(protocol.patch(patch))));
      frames = known;
    }
    return known;
  }

  /** The sender may be null where both sides have the same frame. */
  public Cut cut(@Nullable Sender sender, byte[] bytes, int at, int end) {
    return frames().cut(side(sender), NO_VARIABLES, bytes, at, end);
  }

  private static Sender side(@Nullable Sender sender) {
    return sender == null ? Sender.SERVER : sender;
  }

  /** A frame that was cut at {@code at}. */
  public static Packet packet(
      Framing own, @Nullable Sender sender, Cut.Frame frame, byte[] bytes, int at, Origin origin) {
    return new Packet(
        own,
        sender,
        frame.id(),
        Arrays.copyOfRange(bytes, at, at + frame.length()),
        frame.bodyStart(),
        frame.bodyEnd(),
        origin,
        null);
  }

  /** What there is of a frame whose header is whole. */
  public static Packet cutOff(
      Framing own,
      @Nullable Sender sender,
      Cut.Partial partial,
      byte[] present,
      Origin origin,
      String damage) {
    return new Packet(
        own, sender, partial.id(), present, partial.bodyStart(), present.length, origin, damage);
  }

  /** Gives the header of a packet, even of one that is cut off inside its body. */
  public void header(Packet packet, ObjLongConsumer<String> fields) {
    Sender sender = side(packet.sender());
    byte[] bytes = packet.bytes();
    Cut cut = cut(sender, bytes, 0, bytes.length);
    if (cut instanceof Cut.Partial partial && Chain.worthWaitingFor(partial)) {
      bytes = Arrays.copyOf(bytes, partial.atLeast());
      cut = cut(sender, bytes, 0, bytes.length);
    }
    if (cut instanceof Cut.Frame frame) {
      Packet whole = frames().packet(packet.game(), sender, frame, bytes, 0, packet.origin());
      whole.framing().header(whole, fields);
    }
  }

  /** As {@link Framing#frame}. */
  public Packet frame(
      Framing own, int id, @Nullable Sender sender, Map<String, Long> header, byte[] body) {
    try {
      Packet built =
          frames().framing(own.game(), NO_VARIABLES).frame(id, side(sender), header, body);
      return new Packet(
          own, sender, id, built.bytes(), built.bodyStart(), built.bodyEnd(), Origin.NONE, null);
    } catch (PacketException e) {
      // The user did not write this frame, so the names of its fields would explain nothing.
      throw new PacketException(String.valueOf(e.getMessage()).replaceFirst("^'\\w+': ", ""));
    }
  }
}
