package dev.wirelore.analysis;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.gloss.Glosses;
import dev.wirelore.core.internal.gloss.Lore;
import dev.wirelore.core.internal.gloss.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Who was there, with the last values that were sent of each. An id that gets another name is another entity. */
public final class Entities {
  /** Roughly in bytes. Beyond it, the entities that have been idle longest are handed on early. */
  private static final int MOST_HELD = 24 << 20;

  private static final Set<String> POSITION = Set.of("x", "y", "z");

  private final Consumer<List<Entity>> finished;
  private final Map<Key, Entity> present = new LinkedHashMap<>(16, 0.75f, true);
  private final List<Entity> gone = new ArrayList<>();
  private long held;
  private long count;
  private boolean overflowed;

  private record Key(long connection, long id) {}

  /** One row. {@code first} and {@code last} are packets' numbers. */
  public static final class Entity {
    public final long id;
    public final String game;
    public final long first;
    public final Map<String, Object> values = new LinkedHashMap<>(4);
    public final Map<String, String> labels = new LinkedHashMap<>(2);
    public @Nullable String name;
    public long last;
    public long packets;

    /** Of the last packet. */
    public Origin origin = Origin.NONE;

    private final long order;
    private int weight;

    private Entity(long id, Reading reading, long order) {
      this.id = id;
      this.game = reading.packet().game().name();
      this.first = reading.number();
      this.order = order;
    }

    private void update(Glosses.Sighting sighting, Reading reading) {
      sighting.values().forEach((key, value) -> {
        if (!key.equals(Glosses.NAME)) {
          values.put(key, plain(key, value));
          labels.compute(key, (same, old) -> value.words());
        }
      });
      last = reading.number();
      origin = reading.packet().origin();
      packets++;
      weight = 600 + (name == null ? 0 : 2 * name.length()) + 50 * labels.size();
      values
          .values()
          .forEach(value -> weight += 70 + (value instanceof String text ? 2 * text.length() : 0));
    }
  }

  /** Entities come in the order of their first packets: all in one list, unless there are too many to hold. */
  public Entities(Consumer<List<Entity>> finished) {
    this.finished = finished;
  }

  /** A position is a number, even where the protocol writes it as text. */
  public static Object plain(String key, Value value) {
    Object plain = value.plain();
    if (plain instanceof String text
        && POSITION.contains(key)
        && text.matches("-?\\d{1,15}(\\.\\d{1,20})?")) {
      return text.contains(".") ? (Object) Double.valueOf(text) : Long.valueOf(text);
    }
    return plain;
  }

  public void add(Reading reading) {
    Lore lore = Lore.of(reading.packet());
    for (Glosses.Sighting sighting : Glosses.sightings(reading)) {
      var key = new Key(lore.connection(), sighting.id());
      // A filter may have hidden the packet that named it.
      String name =
          sighting.name() != null ? sighting.name() : lore.entity(sighting.id(), reading.number());
      Entity entity = present.get(key);
      if (entity != null && entity.name != null && name != null && !name.equals(entity.name)) {
        gone.add(entity);
        entity = null;
      }
      if (entity == null) {
        entity = new Entity(sighting.id(), reading, count++);
        present.put(key, entity);
      }
      entity.name = name == null ? entity.name : name;
      held -= entity.weight;
      entity.update(sighting, reading);
      held += entity.weight;
    }
    if (held > MOST_HELD) {
      overflowed = true;
      handOn(present.size() / 2);
    }
  }

  /** Whether some were handed on early, so that one who came back has two rows. */
  public boolean overflowed() {
    return overflowed;
  }

  public void finish() {
    handOn(present.size());
  }

  private void handOn(int idlest) {
    for (var oldest = present.values().iterator(); idlest > 0; idlest--) {
      gone.add(oldest.next());
      oldest.remove();
    }
    gone.sort(Comparator.comparingLong(entity -> entity.order));
    gone.forEach(entity -> held -= entity.weight);
    finished.accept(List.copyOf(gone));
    gone.clear();
  }
}
