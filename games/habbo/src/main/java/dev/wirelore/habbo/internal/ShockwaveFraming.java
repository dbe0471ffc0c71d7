package dev.wirelore.habbo.internal;

import dev.wirelore.core.Game;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.stage.BuiltInFrames;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.spi.Framing;
import java.util.Arrays;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** The frames of every release before Flash. A paste may lack the client's length or the server's closing byte. */
record ShockwaveFraming(Game game) implements Framing {
  static final int END = 0x01;
  static final int ID = 2;
  static final int LENGTH = 3;
  static final BuiltInFrames FRAMES = new BuiltInFrames("habbo", "v14");

  /** The server's message that holds the key of the classic cipher. */
  static final int SECRET_KEY = 1;

  /** Whether client frames follow one another from {@code at}; if {@code exactly}, right up to the end. */
  static boolean holdsClientFrames(byte[] bytes, int at, int end, boolean exactly) {
    int next = clientFramesEnd(bytes, at, end);
    return next == end || !exactly && next > at && bytes[at] == '@' && bytes[at + 1] == '@';
  }

  /** Where the lengths of the client messages that start before {@code end} lead. */
  static int clientFramesEnd(byte[] bytes, int at, int end) {
    int next = at;
    while (end - next >= LENGTH + ID) {
      Cut cut = FRAMES.cut(Sender.CLIENT, bytes, next, end);
      if (!(cut instanceof Cut.Frame frame)) {
        return cut instanceof Cut.Partial partial ? next + partial.atLeast() : next;
      }
      next += frame.length();
    }
    return next;
  }

  /** Takes bytes that start with a valid header and have no length before it. */
  Packet withoutLength(@Nullable Sender sender, byte[] bytes, int bodyEnd, Origin origin) {
    return new Packet(this, sender, B64.decode(bytes, 0, ID), bytes, ID, bodyEnd, origin, null);
  }

  @Override
  public boolean allows(Patch patch) {
    return !FlashFraming.covers(patch);
  }

  @Override
  public void header(Packet packet, ObjLongConsumer<String> fields) {
    if (packet.bodyStart() > ID) {
      FRAMES.header(packet.withSender(Sender.CLIENT), fields);
    }
  }

  /** With no sender, it gives header and body alone, for {@link #complete} to finish. */
  @Override
  public Packet frame(int id, @Nullable Sender sender, Map<String, Long> header, byte[] body) {
    if (sender != null) {
      return FRAMES.frame(this, id, sender, header, body);
    }
    byte[] client = FRAMES.frame(this, id, Sender.CLIENT, header, body).bytes();
    return withoutLength(
        null,
        Arrays.copyOfRange(client, LENGTH, client.length),
        client.length - LENGTH,
        Origin.NONE);
  }

  @Override
  public Packet complete(Packet packet, Patch patch) {
    if (packet.damage() != null
        || packet.bodyStart() > ID
        || packet.bodyEnd() < packet.bytes().length) {
      return packet;
    }
    if (packet.sender() == null) {
      throw new InputException("nothing shows who sent Habbo message " + packet.id()
          + "; say so with --from client or --from server");
    }
    try {
      return frame(packet.id(), packet.sender(), Map.of(), packet.body())
          .withOrigin(packet.origin());
    } catch (PacketException e) {
      return packet.withDamage(e.getMessage());
    }
  }
}
