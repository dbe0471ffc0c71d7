package dev.wirelore.conquer.internal;

import dev.wirelore.core.Definitions;
import dev.wirelore.core.Games;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.frame.Frames;
import dev.wirelore.core.internal.frame.ProtocolFrames;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.spi.Framing;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The frames of {@code frames.wire}, with and without a footer. A stream is cut before its patch is
 * known, so both come from the default patch, which has both.
 */
final class ConquerFrames {
  static final ConquerFrames BARE = new ConquerFrames("accountServer");
  static final ConquerFrames FOOTED = new ConquerFrames("gameServer");

  private static final int SLOT_BITS = 12;
  private static final int LONGEST_REMEMBERED = 1024;

  /** Every message of a paste is asked about, so each answer is kept. */
  private static final Map<Integer, Boolean> ACCOUNT_IDS = new ConcurrentHashMap<>();

  private final Frames frames;
  private final long[] state;
  private final Framing builder;

  /** Threads may race on these two, which is harmless, since entries never change. */
  private final @Nullable Shape[] recent = new Shape[1 << SLOT_BITS];

  private final @Nullable Packet[] built = new Packet[1 << SLOT_BITS];

  /** A frame that the engine has accepted, with the bytes around its body. */
  private record Shape(Sender sender, int header, Cut.Frame frame, byte[] footer) {}

  private ConquerFrames(String variable) {
    Protocol protocol = Definitions.builtIn().protocol(ConquerGame.NAME);
    frames = Objects.requireNonNull(ProtocolFrames.of(protocol.codec(protocol.defaultPatch())));
    state = frames.variables().stream()
        .mapToLong(each -> each.name().equals(variable) ? 1 : 0)
        .toArray();
    builder = frames.framing(Games.named(ConquerGame.NAME), state);
  }

  /** Frames with the same header have the same shape, so the engine runs once for each header. */
  Cut cut(Sender sender, byte[] bytes, int at, int end) {
    if (end - at < Header.LENGTH) {
      return cutAnew(sender, bytes, at, end);
    }
    int header = Bytes.i32le(bytes, at);
    int slot = slot(sender, header);
    Shape known = recent[slot];
    if (known != null && known.header == header && known.sender == sender) {
      Cut.Frame frame = known.frame;
      if (end - at < frame.length()) {
        return new Cut.Partial(frame.length(), frame.id(), frame.bodyStart());
      }
      if (Arrays.equals(
          bytes, at + frame.bodyEnd(), at + frame.length(), known.footer, 0, known.footer.length)) {
        return frame;
      }
    }
    Cut cut = cutAnew(sender, bytes, at, end);
    if (cut instanceof Cut.Frame frame) {
      recent[slot] = new Shape(
          sender,
          header,
          frame,
          Arrays.copyOfRange(bytes, at + frame.bodyEnd(), at + frame.length()));
    }
    return cut;
  }

  private static int slot(Sender sender, int key) {
    return (sender == Sender.CLIENT ? ~key : key) * 0x9E3779B1 >>> Integer.SIZE - SLOT_BITS;
  }

  Cut cutAnew(Sender sender, byte[] bytes, int at, int end) {
    return frames.cut(sender, state, bytes, at, end);
  }

  /** A message up to the end of its body, which is the same from either side. */
  static Cut cutBare(byte[] bytes, int at, int end) {
    return BARE.cut(Sender.SERVER, bytes, at, end);
  }

  /** A frame with a body of zeros, to copy and fill. It is shared, so its bytes must not change. */
  Packet blank(int id, Sender sender, int bodyLength) {
    int slot = slot(sender, id << Short.SIZE | bodyLength);
    Packet blank = built[slot];
    if (blank == null
        || blank.id() != id
        || blank.sender() != sender
        || blank.bodyEnd() - blank.bodyStart() != bodyLength) {
      blank = builder.frame(id, sender, Map.of(), new byte[bodyLength]);
      built[slot] = bodyLength <= LONGEST_REMEMBERED ? blank : null;
    }
    return blank;
  }

  /** Whether the frames give a message of this id no footer, on a connection of which nothing is known. */
  static boolean isAccountId(int id) {
    return ACCOUNT_IDS.computeIfAbsent(id, ConquerFrames::isWholeWithoutFooter);
  }

  private static boolean isWholeWithoutFooter(int id) {
    byte[] bare = BARE.blank(id, Sender.SERVER, 0).bytes();
    return BARE.frames.cut(Sender.SERVER, BARE.frames.initialState(), bare, 0, bare.length)
        instanceof Cut.Frame;
  }
}
