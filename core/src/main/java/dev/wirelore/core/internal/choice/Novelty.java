package dev.wirelore.core.internal.choice;

import dev.wirelore.core.Packet;
import dev.wirelore.core.internal.engine.Texts;
import java.util.HashMap;
import java.util.Map;

/** Tells which packets are worth trying against every patch: the first few of each kind, and those of a new size. */
final class Novelty {
  private static final int ALWAYS = 4;
  private static final int MOST = 16;
  private static final int MOST_KINDS = 4096;

  private static final class Kind {
    int taken;
    int size;
  }

  private final Map<Long, Kind> kinds = new HashMap<>();

  boolean isNew(Packet packet) {
    int side = packet.sender() == null ? 2 : packet.sender().ordinal();
    // Patches can differ in nothing but their character set.
    int ascii = Texts.isAscii(packet.bytes(), packet.bodyStart(), packet.bodyEnd()) ? 4 : 0;
    Long key = (long) packet.id() << 3 | ascii | side;
    Kind kind = kinds.size() < MOST_KINDS
        ? kinds.computeIfAbsent(key, fresh -> new Kind())
        : kinds.get(key);
    if (kind == null || kind.taken >= (kind.size == packet.bytes().length ? ALWAYS : MOST)) {
      return false;
    }
    kind.taken++;
    kind.size = packet.bytes().length;
    return true;
  }

  long kinds() {
    return kinds.keySet().stream().map(key -> key >> 3).distinct().count();
  }
}
