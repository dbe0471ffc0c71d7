package dev.wirelore.conquer.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wirelore.core.Game;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.spi.Framing;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A 16-bit length and type, the body, and perhaps a footer that the length does not count.
 *
 * @param firstPatch with {@code lastPatch}, the patches that the way the bytes came allows
 * @param usualPatch the likeliest of them
 */
record ConquerFraming(Game game, Footing footing, int firstPatch, int lastPatch, String usualPatch)
    implements Framing {
  static final int HEADER = 4;
  static final int CONNECT = 1052;
  static final int CONNECT_EX = 1055;
  /** Messages of the account server, which has no footer in any patch. */
  static final Set<Integer> ACCOUNT = Set.of(
      1051, CONNECT_EX, 1059, 1060, 1086, 1090, 1100, 1124, 1213, 1214, 1542, 1636, 61_441, 61_442);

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

  /** Whether a header stands here whose type lies where the game's ids do. */
  static boolean plausible(byte[] bytes, int at, int end) {
    return end - at >= HEADER
        && Bytes.u16le(bytes, at) >= HEADER
        && Bytes.u16le(bytes, at + 2) > 1000
        && Bytes.u16le(bytes, at + 2) < 11_000;
  }

  /** The start of the next plausible message that ends in a footer, or -1. */
  static int nextWithFooter(byte[] bytes, int from, int before, int end) {
    for (int at = from; at < before; at++) {
      if (plausible(bytes, at, end) && Footer.at(bytes, at + Bytes.u16le(bytes, at), end) != null) {
        return at;
      }
    }
    return -1;
  }

  static boolean isAccountMessage(int id, byte[] bytes) {
    return ACCOUNT.contains(id)
        || id == CONNECT && Bytes.startsWith(bytes, 12, bytes.length, RES_DAT);
  }

  /** Takes one whole plain message, with its footer if it has one. */
  Packet packet(Sender sender, byte[] message, Origin origin) {
    return new Packet(
        this,
        sender,
        Bytes.u16le(message, 2),
        message,
        HEADER,
        Bytes.u16le(message, 0),
        origin,
        null);
  }

  @Override
  public boolean allows(Patch patch) {
    return patch.rank() >= firstPatch && patch.rank() <= lastPatch;
  }

  @Override
  public void header(Packet packet, ObjLongConsumer<String> fields) {
    fields.accept("length", Bytes.u16le(packet.bytes(), 0));
  }

  @Override
  public Packet frame(int id, @Nullable Sender sender, Map<String, Long> header, byte[] body) {
    int start = id == Packet.NO_ID ? 0 : HEADER;
    int length = start + body.length;
    if (length > 0xFFFF || id > 0xFFFF) {
      throw new PacketException(
          "a Conquer message's length and type are at most 65535, not " + Math.max(length, id));
    }
    byte[] bytes = new byte[length];
    Bytes.put(bytes, 0, start, false, length | (long) id << 16);
    System.arraycopy(body, 0, bytes, start, body.length);
    return new Packet(
        this,
        sender,
        id,
        footing == Footing.PRESENT && sender != null ? Footer.append(bytes, sender) : bytes,
        start,
        length,
        Origin.NONE,
        null);
  }

  @Override
  public Packet complete(Packet packet, Patch patch) {
    Sender sender = packet.sender();
    if (footing != Footing.PERHAPS_LEFT_OUT
        || sender == null
        || packet.damage() != null
        || patch.rank() < Footer.FIRST_PATCH
        || isAccountMessage(packet.id(), packet.bytes())) {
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
