package dev.wirelore.core.internal.gloss;

import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.choice.Hinted;
import dev.wirelore.core.internal.text.Phrased;
import dev.wirelore.core.layout.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The names that a packet can use besides those in {@code .wire} files. Safe to share between threads.
 *
 * @param tables the user's own, by table and id; under a {@link #key} a table is one game's alone
 * @param connection tells its entities from those of other connections and logs
 * @param rosters what has been named so far, the newest first
 * @param game the packet's, where there are tables
 * @param skipped how much lower the packet's number is than when it was read
 */
public record Lore(
    Map<String, Map<Long, String>> tables,
    long connection,
    List<Map<Lore.Key, Lore.Naming>> rosters,
    String game,
    long skipped) {
  public static final Lore NONE = new Lore(Map.of(), 0, List.of());

  public Lore(
      Map<String, Map<Long, String>> tables, long connection, List<Map<Key, Naming>> rosters) {
    this(tables, connection, rosters, "", 0);
  }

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
    Lore lore = packet.framing() instanceof Hinted hints ? hints.lore() : NONE;
    return lore.tables.isEmpty()
        ? lore
        : new Lore(lore.tables, lore.connection, lore.rosters, packet.game().name(), lore.skipped);
  }

  /** The reading under another number, with the names that it had under its own. */
  public static Reading renumbered(Reading reading, long number) {
    Packet packet = reading.packet();
    Lore lore = of(packet);
    if (!lore.rosters.isEmpty()) {
      long skipped = lore.skipped + reading.number() - number;
      packet = Hinted.of(packet)
          .knowing(new Lore(lore.tables, lore.connection, lore.rosters, lore.game, skipped))
          .on(packet);
    }
    return new Reading(number, packet, reading.codec(), reading.layout());
  }

  /** Two games may each have a table of one name. */
  public static String key(String game, String table) {
    return game + "/" + table;
  }

  /** With no table, the value is an entity's id. */
  @Nullable
  String label(Value value, @Nullable Table table, long packet) {
    if (table != null
        && value.type instanceof Type.Text text
        && table.name().equals(Phrased.TABLE)) {
      return text.codec() instanceof Phrased phrased
          ? phrased.worded(
              text.codec().decode(value.bytes, 0, value.bytes.length),
              (name, id) -> name.equals(Phrased.TABLE) ? name(table, id) : own(name, id))
          : null;
    }
    Long id = value.whole();
    if (id == null) {
      return null;
    }
    if (table != null) {
      return name(table, id);
    }
    String name = entity(id, packet);
    return name == null ? own(Table.ENTITIES, id) : name;
  }

  private @Nullable String name(Table table, long id) {
    String name = own(table.name(), id);
    return name == null ? table.get(id) : name;
  }

  private @Nullable String own(String table, long id) {
    if (tables.isEmpty()) {
      return null;
    }
    Map<Long, String> names = tables.getOrDefault(key(game, table), tables.get(table));
    return names == null ? null : names.get(id);
  }

  /** The name that an entity had at a packet, or null. */
  public @Nullable String entity(long id, long packet) {
    var key = new Key(connection, id);
    for (int i = 0; i < rosters.size(); i++) {
      for (Naming naming = rosters.get(i).get(key); naming != null; naming = naming.earlier) {
        if (naming.since <= packet + skipped) {
          return naming.name;
        }
      }
    }
    return null;
  }
}
