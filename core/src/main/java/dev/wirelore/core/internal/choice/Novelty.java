package dev.wirelore.core.internal.choice;

import dev.wirelore.core.Packet;
import dev.wirelore.core.internal.engine.Texts;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells which packets are worth trying against every patch: the first few of each kind, and those of a new size. */
final class Novelty {
  private static final int ALWAYS = 4;
  private static final int MOST = 16;
  private static final int MOST_KINDS = 4096;

  private static final class Kind {
    final long key;
    int taken;
    int size;

    Kind(long key) {
      this.key = key;
    }
  }

  private final Map<Long, Kind> kinds = new HashMap<>();

  /** Every packet asks, so the kinds that were met lately are found without the map. */
  private final @Nullable Kind[] lately = new Kind[64];

  boolean isNew(Packet packet) {
    int side = packet.sender() == null ? 2 : packet.sender().ordinal();
    // Patches can differ in nothing but their character set.
    int ascii = Texts.isAscii(packet.bytes(), packet.bodyStart(), packet.bodyEnd()) ? 4 : 0;
    Kind kind = kind((long) packet.id() << 3 | ascii | side);
    if (kind == null || kind.taken >= (kind.size == packet.bytes().length ? ALWAYS : MOST)) {
      return false;
    }
    kind.taken++;
    kind.size = packet.bytes().length;
    return true;
  }

  private @Nullable Kind kind(long key) {
    int slot = (int) (key ^ key >> 3) & lately.length - 1;
    Kind kind = lately[slot];
    if (kind == null || kind.key != key) {
      kind = kinds.size() < MOST_KINDS ? kinds.computeIfAbsent(key, Kind::new) : kinds.get(key);
      lately[slot] = kind;
    }
    return kind;
  }

  long kinds() {
    return kinds.keySet().stream().map(key -> key >> 3).distinct().count();
  }
}
