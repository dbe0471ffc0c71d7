package dev.wirelore.core.internal.gloss;

import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.choice.Hinted;
import dev.wirelore.core.internal.limits.Limits;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Learns entities' names from packets in their order, and gives each packet the {@link Lore} of its moment. */
public final class Roster {
  /** What a naming takes besides its text, in the bytes of {@link Limits#ROSTER_BYTES}. */
  private static final int OVERHEAD = 150;

  private static final int RECENT = 256;

  /** The hints that each connection's last packet got. */
  private final @Nullable Hinted[] recent = new Hinted[RECENT];

  private Lore lore;
  private int weight;

  public Roster(Map<String, Map<Long, String>> tables) {
    lore = new Lore(tables, 0, List.of(new ConcurrentHashMap<>()));
  }

  public Reading follow(Reading reading, long connection) {
    Glossary glossary = Glosses.glossary(reading);
    if (glossary == null) {
      return reading;
    }
    if (connection != lore.connection()) {
      Hinted last = recent[slot(connection)];
      lore = last != null && last.lore().connection() == connection
          ? last.lore()
          : new Lore(lore.tables(), connection, lore.rosters());
    }
    if (glossary.namesEntities()) {
      for (Glosses.Sighting sighting : Glosses.namings(reading)) {
        String name = sighting.name();
        if (name != null) {
          name(sighting.id(), name, reading.number());
        }
      }
    }
    return new Reading(
        reading.number(),
        hints(reading.packet()).on(reading.packet()),
        reading.codec(),
        reading.layout());
  }

  private static int slot(long connection) {
    return (int) (connection % RECENT);
  }

  /** Packets that are kept, as by the workbench, share their hints where they share their framing. */
  @SuppressWarnings("ReferenceEquality")
  private Hinted hints(Packet packet) {
    int slot = slot(lore.connection());
    Hinted last = recent[slot];
    if (packet.framing() instanceof Hinted own) {
      return own.knowing(lore);
    }
    if (last == null || last.framing() != packet.framing() || last.lore() != lore) {
      last = Hinted.of(packet).knowing(lore);
      recent[slot] = last;
    }
    return last;
  }

  private void name(long id, String name, long packet) {
    var key = new Lore.Key(lore.connection(), id);
    Lore.Naming latest = lore.rosters().get(0).get(key);
    if (latest != null && latest.name().equals(name)) {
      return;
    }
    weight += OVERHEAD + 2 * name.length();
    if (weight > Limits.ROSTER_BYTES) {
      lore = new Lore(
          lore.tables(),
          lore.connection(),
          List.of(new ConcurrentHashMap<>(), lore.rosters().get(0)));
      Arrays.fill(recent, null);
      weight = 0;
      latest = null;
    }
    lore.rosters().get(0).put(key, new Lore.Naming(packet, name, latest));
  }
}
