package dev.wirelore.core.internal.gloss;

import dev.wirelore.core.Packet;
import dev.wirelore.core.internal.choice.Hinted;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The names that a packet can use besides those in {@code .wire} files. Safe to share between threads.
 *
 * @param tables the user's own, by table and id
 * @param connection tells its entities from those of other connections and logs
 * @param rosters what has been named so far, the newest first
 */
public record Lore(
    Map<String, Map<Long, String>> tables,
    long connection,
    List<Map<Lore.Key, Lore.Naming>> rosters) {
  public static final Lore NONE = new Lore(Map.of(), 0, List.of());

  /** An entity of one connection. */
  public static final class Key {
    private final long connection;
    private final long id;

    Key(long connection, long id) {
      this.connection = connection;
      this.id = id;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that && connection == that.connection && id == that.id;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(id * 0x9E3779B97F4A7C15L + connection);
    }
  }

  /** A name from one packet on. The earlier ones stay, since packets are printed later than they are read. */
  public record Naming(long since, String name, @Nullable Naming earlier) {}

  public static Lore of(Packet packet) {
    return packet.framing() instanceof Hinted hints ? hints.lore() : NONE;
  }

  /** With no table, the value is an entity's id. */
  @Nullable
  String label(Value value, @Nullable Table table, long packet) {
    Long id = value.whole();
    if (id == null) {
      return null;
    }
    Map<Long, String> own = tables.get(table == null ? Table.ENTITIES : table.name());
    String name = table == null ? entity(id, packet) : null;
    name = name == null && own != null ? own.get(id) : name;
    return name == null && table != null ? table.get(id) : name;
  }

  /** The name that an entity had at a packet, or null. */
  public @Nullable String entity(long id, long packet) {
    var key = new Key(connection, id);
    for (int i = 0; i < rosters.size(); i++) {
      for (Naming naming = rosters.get(i).get(key); naming != null; naming = naming.earlier) {
        if (naming.since <= packet) {
          return naming.name;
        }
      }
    }
    return null;
  }
}
