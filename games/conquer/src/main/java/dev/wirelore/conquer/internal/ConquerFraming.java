package dev.wirelore.conquer.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wirelore.core.Game;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.spi.Framing;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Which of the declared frames a packet came in, and what that and its cipher say about its patch.
 *
 * @param firstPatch with {@code lastPatch}, the patches that the way the bytes came allows
 * @param usualPatch the likeliest of them
 */
record ConquerFraming(Game game, Footing footing, int firstPatch, int lastPatch, String usualPatch)
    implements Framing {
  static final int CONNECT = 1052;
  static final int CONNECT_EX = 1055;
  private static final byte[] RES_DAT = "res.dat".getBytes(US_ASCII);

  /** Whether packets end in a footer. */
  enum Footing {
    PRESENT,
    ABSENT,
    PERHAPS_LEFT_OUT
  }

  static ConquerFraming unsure(Game game) {
    return new ConquerFraming(game, Footing.PERHAPS_LEFT_OUT, 0, Integer.MAX_VALUE, "5017");
  }

  static ConquerFraming withFooter(Game game) {
    return new ConquerFraming(game, Footing.PRESENT, Footer.FIRST_PATCH, Integer.MAX_VALUE, "5517");
  }

  /** Takes the start of a plain message, which holds its header at least. */
  static boolean isAccountMessage(byte[] bytes) {
    int id = Header.claimedId(bytes, 0);
    return id == CONNECT
        ? Bytes.startsWith(bytes, 12, bytes.length, RES_DAT)
        : ConquerFrames.isAccountId(id);
  }

  ConquerFrames frames() {
    return footing == Footing.PRESENT ? ConquerFrames.FOOTED : ConquerFrames.BARE;
  }

  Packet packet(@Nullable Sender sender, Cut.Frame frame, byte[] bytes, Origin origin) {
    return new Packet(
        this, sender, frame.id(), bytes, frame.bodyStart(), frame.bodyEnd(), origin, null);
  }

  @Override
  public boolean allows(Patch patch) {
    return patch.rank() >= firstPatch && patch.rank() <= lastPatch;
  }

  @Override
  public void header(Packet packet, ObjLongConsumer<String> fields) {
    fields.accept("length", Header.claimedLength(packet.bytes(), 0));
  }

  @Override
  public Packet frame(int id, @Nullable Sender sender, Map<String, Long> header, byte[] body) {
    int length = (id == Packet.NO_ID ? 0 : Header.LENGTH) + body.length;
    if (length > 0xFFFF || id > 0xFFFF) {
      throw new PacketException(
          "a Conquer message's length and type are at most 65535, not " + Math.max(length, id));
    }
    if (id == Packet.NO_ID) {
      byte[] record =
          footing == Footing.PRESENT && sender != null ? Footer.append(body, sender) : body.clone();
      return new Packet(this, sender, id, record, 0, length, Origin.NONE, null);
    }
    Packet blank = sender == null
        ? ConquerFrames.BARE.blank(id, Sender.SERVER, body.length)
        : frames().blank(id, sender, body.length);
    byte[] bytes = blank.bytes().clone();
    System.arraycopy(body, 0, bytes, blank.bodyStart(), body.length);
    return new Packet(
        this, sender, id, bytes, blank.bodyStart(), blank.bodyEnd(), Origin.NONE, null);
  }

  @Override
  public Packet complete(Packet packet, Patch patch) {
    Sender sender = packet.sender();
    if (footing != Footing.PERHAPS_LEFT_OUT
        || sender == null
        || packet.damage() != null
        || patch.rank() < Footer.FIRST_PATCH
        || packet.id() != Packet.NO_ID && isAccountMessage(packet.bytes())) {
      return packet;
    }
    return new Packet(
        withFooter(game),
        sender,
        packet.id(),
        Footer.append(packet.bytes(), sender),
        packet.bodyStart(),
        packet.bodyEnd(),
        packet.origin(),
        null);
  }
}
