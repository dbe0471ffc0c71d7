package dev.wirelore.workbench;

import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.Node;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.gloss.Glosses;
import dev.wirelore.core.internal.gloss.Lore;
import dev.wirelore.core.internal.gloss.Value;
import dev.wirelore.core.internal.text.Printable;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Every position that a capture tells of. All packets are read, whatever the filter, since one that
 * it hides may name an entity or change the area.
 */
final class Tracks {
  /** The values of an entity that say which plane its position is on. */
  private static final List<String> AREA_KEYS = List.of("zone", "map");

  /** The layouts' revision that it was read under. */
  final int revision;

  private final List<Track> tracks = new ArrayList<>();
  private final List<String> areas = new ArrayList<>();
  private final Map<Key, Track> present = new HashMap<>();
  private final Map<String, Integer> areaNumbers = new HashMap<>();
  private final Map<Connection, Integer> areaOfConnection = new HashMap<>();
  private final IdentityHashMap<Layout, Boolean> hasPosition = new IdentityHashMap<>();
  private final BitSet unstated = new BitSet();
  private int scanned;

  // One step is one entity at one position. There may be millions, so they are kept in arrays.
  private int size;
  private int[] packetTrackArea = new int[3 * 64];
  private double[] position = new double[2 * 64];

  private record Connection(
      String game, String file, @Nullable String stream) {
    static Connection of(Reading reading) {
      Origin origin = reading.packet().origin();
      return new Connection(reading.packet().game().name(), origin.file(), origin.stream());
    }

    String title() {
      return stream != null ? stream : file.replaceFirst(".*[\\\\/]", "");
    }
  }

  private record Key(Connection connection, String id) {}

  /** One entity. As in {@code Entities}, an id that gets another name is another entity. */
  private static final class Track {
    final int index;
    final String id;

    @Nullable
    String name;

    Track(int index, String id) {
      this.index = index;
      this.id = id;
    }
  }

  Tracks(int revision) {
    this.revision = revision;
  }

  /** Returns how many packets are left to read. */
  int catchUp(Session session, Layouts layouts, Budget budget) {
    int end = session.size();
    for (; scanned < end && budget.allowsStep(); scanned++) {
      Reading reading = layouts.apply(session.get(scanned));
      List<Glosses.Sighting> sightings = Glosses.sightings(reading);
      sightings.forEach(sighting -> add(sighting, reading));
      if (sightings.isEmpty() && reading.packet().sender() == Sender.CLIENT) {
        addOwn(reading);
      }
    }
    return end - scanned;
  }

  private void add(Glosses.Sighting sighting, Reading reading) {
    Lore lore = Lore.of(reading.packet());
    Connection connection = Connection.of(reading);
    String name =
        sighting.name() != null ? sighting.name() : lore.entity(sighting.id(), reading.number());
    Track track = track(new Key(connection, Long.toString(sighting.id())), name);
    for (String key : AREA_KEYS) {
      Value area = sighting.values().get(key);
      if (area != null) {
        String id = connection.game + " " + key + " " + area.plain();
        areaOfConnection.put(connection, areaNumber(id, key + " " + area.shown()));
      }
    }
    Value x = sighting.values().get("x");
    Value y = sighting.values().get("y");
    if (x != null && y != null) {
      step(reading, track, Entry.number(x.plain()), Entry.number(y.plain()));
    }
  }

  /** A client seldom says who it is, so the x and y of each of its messages make a track of their own. */
  private void addOwn(Reading reading) {
    Layout layout = reading.layout();
    if (layout == null || !hasPosition.computeIfAbsent(layout, Tracks::hasPosition)) {
      return;
    }
    Tree tree = reading.tree();
    Node x = tree.root().child("x");
    Node y = tree.root().child("y");
    if (x == null || y == null || tree.outcome().error() != null) {
      return;
    }
    for (Value unsent : Glosses.of(reading).unsent()) {
      if (unsent.path().equals("x") || unsent.path().equals("y")) {
        return;
      }
    }
    var key = new Key(Connection.of(reading), layout.name());
    step(
        reading,
        track(key, layout.name() + " (from the client)"),
        Entry.number(x.value()),
        Entry.number(y.value()));
  }

  private static boolean hasPosition(Layout layout) {
    return layout.body().fields().stream().map(Field::name).toList().containsAll(List.of("x", "y"));
  }

  private Track track(Key key, @Nullable String name) {
    Track track = present.get(key);
    if (track == null || track.name != null && name != null && !name.equals(track.name)) {
      track = new Track(tracks.size(), key.id);
      tracks.add(track);
      present.put(key, track);
    }
    track.name = name == null ? track.name : name;
    return track;
  }

  private int areaNumber(String id, String title) {
    return areaNumbers.computeIfAbsent(id, key -> {
      areas.add(title);
      return areas.size() - 1;
    });
  }

  private int unstatedArea(Connection connection) {
    int area =
        areaNumber(connection.toString(), "Area unknown: " + Printable.escape(connection.title()));
    unstated.set(area);
    return area;
  }

  private void step(Reading reading, Track track, double x, double y) {
    if (!Double.isFinite(x) || !Double.isFinite(y)) {
      return;
    }
    if (size * 2 == position.length) {
      position = Arrays.copyOf(position, size * 4);
      packetTrackArea = Arrays.copyOf(packetTrackArea, size * 6);
    }
    // Nothing says that two connections are in the same place, so each starts on a plane of its
    // own.
    int area = areaOfConnection.computeIfAbsent(Connection.of(reading), this::unstatedArea);
    packetTrackArea[size * 3] = scanned + 1;
    packetTrackArea[size * 3 + 1] = track.index;
    packetTrackArea[size * 3 + 2] = area;
    position[size * 2] = x;
    position[size * 2 + 1] = y;
    size++;
  }

  int size() {
    return size;
  }

  /** The number of a step's packet. Steps are in the order of their packets. */
  int packet(int step) {
    return packetTrackArea[step * 3];
  }

  int track(int step) {
    return packetTrackArea[step * 3 + 1];
  }

  int area(int step) {
    return packetTrackArea[step * 3 + 2];
  }

  double x(int step) {
    return position[step * 2];
  }

  double y(int step) {
    return position[step * 2 + 1];
  }

  int trackCount() {
    return tracks.size();
  }

  String areaTitle(int area) {
    return areas.get(area);
  }

  /** Otherwise its positions may be from several places. */
  boolean isStated(int area) {
    return !unstated.get(area);
  }

  Map<String, @Nullable Object> describe(int index) {
    Track track = tracks.get(index);
    String name = Printable.escape(Objects.requireNonNullElse(track.name, ""));
    return Json.object("track", index, "id", track.id, "name", name);
  }
}
