package dev.wirelore.ffxi.internal;

import dev.wirelore.core.Game;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.stage.CipherText;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.spi.Transport;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens a whole datagram that was pasted where packets were expected. */
final class PastedDatagram {
  /** Far more than the game puts in one datagram. */
  static final int LONGEST = 4096;

  private static final int ENOUGH_TO_TELL = Datagram.HEADER + CipherText.SHORTEST;
  private static final int SHORTEST_BODY = 22;
  private static final int USUAL_LAG = 64;

  /** One for all pastes, since it keeps the keys, whose schedules are slow to compute. */
  static final PastedDatagram UNDER_DEFAULT_KEY = new PastedDatagram(List.of());

  private final List<byte[]> keys;
  private final List<Packet> opened = new ArrayList<>();
  private @Nullable Transport transport;

  /** The emulators' default key is tried besides these. */
  PastedDatagram(List<byte[]> keys) {
    this.keys = keys;
  }

  String whyClosed() {
    return "these bytes look encrypted, and are no whole datagram under the default key"
        + (keys.isEmpty() ? "; give the session key with --key" : " or the given one");
  }

  /** Whether the start of a run is worth holding back until its end. */
  static boolean mayStart(byte[] bytes, int at, int end, boolean last) {
    if (end - at < ENOUGH_TO_TELL) {
      return !last && countersAgree(bytes, at);
    }
    return hasRandomBody(bytes, at, end)
        || countersAgree(bytes, at)
            && Datagram.hasBlankHeader(Arrays.copyOfRange(bytes, at, at + ENOUGH_TO_TELL))
        || FfxiFraming.id(bytes, at + Datagram.HEADER) == Datagram.LOGIN
            && countersAgree(bytes, at);
  }

  /** The shortest body is judged too, since the next datagram's header may follow it. */
  static boolean hasRandomBody(byte[] bytes, int at, int end) {
    int body = at + Datagram.HEADER;
    return CipherText.looksLike(bytes, body, end)
        || countersAgree(bytes, at)
            && CipherText.looksLike(bytes, body, Math.min(end, body + SHORTEST_BODY));
  }

  /** A datagram starts with its own number and the last one that it has seen, which keep in step. */
  static boolean countersAgree(byte[] bytes, int at) {
    return Math.abs((short) (Bytes.u16le(bytes, at) - Bytes.u16le(bytes, at + 2))) < USUAL_LAG;
  }

  /** Its packets; none if no key gives the right MD5. */
  synchronized List<Packet> open(
      Game game, byte[] datagram, @Nullable Sender sender, Origin origin) {
    if (transport == null) {
      transport = new ZoneTransport(game, new ReadOptions().keys(keys), opened::add);
    }
    int before = opened.size();
    transport.flow().datagram(sender, datagram, side -> origin);
    List<Packet> added = opened.subList(before, opened.size());
    List<Packet> packets = List.copyOf(added);
    added.clear();
    return packets;
  }
}
