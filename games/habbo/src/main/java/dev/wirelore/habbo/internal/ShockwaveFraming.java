package dev.wirelore.habbo.internal;

import dev.wirelore.core.Game;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.WireWriter;
import dev.wirelore.core.spi.Framing;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** From the server: a B64 header, the body, byte 01. From the client: a 3-byte B64 length, the header, the body. */
record ShockwaveFraming(Game game) implements Framing {
  static final int END = 0x01;
  static final int ID = 2;
  static final int LENGTH = 3;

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
    while (end - next >= LENGTH + ID
        && B64.isValid(bytes, next, LENGTH + ID)
        && B64.decode(bytes, next, LENGTH) >= ID) {
      next += LENGTH + B64.decode(bytes, next, LENGTH);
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
      fields.accept("length", B64.decode(packet.bytes(), 0, LENGTH));
    }
  }

  /** With no sender, it gives header and body alone, for {@link #complete} to finish. */
  @Override
  public Packet frame(int id, @Nullable Sender sender, Map<String, Long> header, byte[] body) {
    var out = new WireWriter();
    if (sender == Sender.CLIENT) {
      out.b64((long) ID + body.length, LENGTH);
    }
    out.b64(id, ID);
    int start = out.bitLength() / 8;
    if (sender == Sender.SERVER) {
      out.before(body, END);
      out.integer(END, 1, false, false);
    } else {
      out.bytes(body);
    }
    return new Packet(
        this, sender, id, out.toBytes(), start, start + body.length, Origin.NONE, null);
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
