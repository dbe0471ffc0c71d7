package dev.wirelore.core.internal.stage;

import dev.wirelore.core.Codec;
import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.Game;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import java.util.List;

/** What a packet's layout says about whether it was cut at the right place, and for the right side. */
public enum Fitness {
  /** Its layout reads the whole body. */
  EXACT,
  /** It has no layout, or one that does not cover the body. */
  OPEN,
  /** Its layout fails. */
  WRONG;

  public static Fitness of(Codec codec, Packet packet) {
    Reading reading = codec.read(packet);
    if (reading.layout() == null || !reading.layout().known()) {
      return OPEN;
    }
    Outcome outcome = reading.decode(FieldVisitor.NONE);
    if (outcome.error() != null) {
      return WRONG;
    }
    return outcome.restStart() == packet.bodyEnd() && !outcome.endedEarly() ? EXACT : OPEN;
  }

  /** Whether a packet is {@link #EXACT} in the user's patch, or with none named, in any that it may be of. */
  public static boolean exactInSomePatch(ReadOptions options, Game game, Packet packet) {
    Protocol protocol = options.definitions().protocol(game.name());
    Patch named = options.patch(game);
    return protocol.hasId(packet.id())
        && (named == null ? protocol.patches() : List.of(named))
            .stream()
                .filter(packet.framing()::allows)
                .anyMatch(patch -> of(protocol.codec(patch), packet) == EXACT);
  }
}
