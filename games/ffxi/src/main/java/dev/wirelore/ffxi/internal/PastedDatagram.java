package dev.wirelore.ffxi.internal;

import dev.wirelore.core.Game;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.stage.CipherText;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.spi.Transport;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens a whole datagram that was pasted where packets were expected, if it is under the emulators' default key. */
final class PastedDatagram {
  /** Far more than the game puts in one datagram. */
  static final int LONGEST = 4096;

  private static final int ENOUGH_TO_TELL = Datagram.HEADER + CipherText.SHORTEST;
  private static final int USUAL_LAG = 64;

  private final List<Packet> opened = new ArrayList<>();
  private final Transport.Flow flow;

  PastedDatagram(Game game) {
    PacketSink sink = opened::add;
    flow = game.transport(new ReadOptions(), sink).flow();
  }

  /** Whether the start of a run is worth holding back until its end. */
  static boolean mayStart(byte[] bytes, int at, int end, boolean last) {
    if (end - at < ENOUGH_TO_TELL) {
      return !last && countersAgree(bytes, at);
    }
    return CipherText.looksLike(bytes, at + Datagram.HEADER, end)
        || FfxiFraming.id(bytes, at + Datagram.HEADER) == Datagram.LOGIN
            && countersAgree(bytes, at);
  }

  /** A datagram starts with its own number and the last one that it has seen, which keep in step. */
  static boolean countersAgree(byte[] bytes, int at) {
    return Math.abs((short) (Bytes.u16le(bytes, at) - Bytes.u16le(bytes, at + 2))) < USUAL_LAG;
  }

  /** Its packets; none if no public key gives the right MD5. */
  List<Packet> open(byte[] datagram, @Nullable Sender sender, Origin origin) {
    opened.clear();
    flow.datagram(sender, datagram, side -> origin);
    return List.copyOf(opened);
  }
}
