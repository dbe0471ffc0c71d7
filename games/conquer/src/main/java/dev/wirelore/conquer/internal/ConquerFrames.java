package dev.wirelore.conquer.internal;

import dev.wirelore.core.Definitions;
import dev.wirelore.core.Games;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.frame.Frames;
import dev.wirelore.core.internal.frame.ProtocolFrames;
import dev.wirelore.core.spi.Framing;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The frames of {@code frames.wire}, with and without a footer. A stream is cut before its patch is
 * known, so both come from the default patch, which has both.
 */
final class ConquerFrames {
  static final ConquerFrames BARE = new ConquerFrames("accountServer");
  static final ConquerFrames FOOTED = new ConquerFrames("gameServer");

  /** Every message of a paste is asked about, so each answer is kept. */
  private static final Map<Integer, Boolean> ACCOUNT_IDS = new ConcurrentHashMap<>();

  private final Frames frames;
  private final long[] state;
  private final Framing builder;

  private ConquerFrames(String variable) {
    Protocol protocol = Definitions.builtIn().protocol(ConquerGame.NAME);
    frames = Objects.requireNonNull(ProtocolFrames.of(protocol.codec(protocol.defaultPatch())));
    state = frames.variables().stream().mapToLong(each -> each.name().equals(variable) ? 1 : 0).toArray();
    builder = frames.framing(Games.named(ConquerGame.NAME), state);
  }

  Cut cut(Sender sender, byte[] bytes, int at, int end) {
    return frames.cut(sender, state, bytes, at, end);
  }

  /** A message up to the end of its body, which is the same from either side. */
  static Cut cutBare(byte[] bytes, int at, int end) {
    return BARE.cut(Sender.SERVER, bytes, at, end);
  }

  Packet build(int id, Sender sender, byte[] body) {
    return builder.frame(id, sender, Map.of(), body);
  }

  /** Whether the frames give a message of this id no footer, on a connection of which nothing is known. */
  static boolean isAccountId(int id) {
    return ACCOUNT_IDS.computeIfAbsent(id, ConquerFrames::isWholeWithoutFooter);
  }

  private static boolean isWholeWithoutFooter(int id) {
    byte[] bare = BARE.build(id, Sender.SERVER, new byte[0]).bytes();
    return BARE.frames.cut(Sender.SERVER, BARE.frames.initialState(), bare, 0, bare.length) instanceof Cut.Frame;
  }
}
