package dev.wirelore.core.internal.gloss;

import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.choice.Hinted;
import dev.wirelore.core.internal.limits.Limits;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Learns entities' names from packets in their order, and gives each packet the {@link Lore} of its moment. */
public final class Roster {
  /** What a naming takes besides its text, in the bytes of {@link Limits#ROSTER_BYTES}. */
  private static final int OVERHEAD = 150;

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
      lore = new Lore(lore.tables(), connection, lore.rosters());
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
        Hinted.of(reading.packet()).knowing(lore).on(reading.packet()),
        reading.codec(),
        reading.layout());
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
      weight = 0;
      latest = null;
    }
    lore.rosters().get(0).put(key, new Lore.Naming(packet, name, latest));
  }
}
