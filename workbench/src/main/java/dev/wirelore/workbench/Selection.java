package dev.wirelore.workbench;

import dev.wirelore.analysis.MessageKind;
import dev.wirelore.capture.Filter;
import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The packets of a session that one filter and zoom let through. It catches up as more arrive. */
final class Selection {
  private static final int SLICE = 4096;
  private static final int MOST_KINDS = 500;
  private final Session session;
  private final Layouts layouts;
  private final String where;
  private final int revision;
  private final Zoom zoom;
  private final @Nullable Filter filter;
  private final Map<MessageKind, Kind> kinds = new HashMap<>();

  /** By the low bits of their ids, which spares most packets the making of a key. */
  private final @Nullable Kind[] recent = new Kind[256];

  private int[] indexes = new int[1024];
  private int size;
  private int scanned;

  private static final class Kind {
    final Reading first;
    int count;

    Kind(Reading first) {
      this.first = first;
    }

    @SuppressWarnings("ReferenceEquality")
    boolean surelyHas(Reading other) {
      return other.layout() == first.layout()
          && other.codec() == first.codec()
          && other.packet().id() == first.packet().id()
          && other.packet().sender() == first.packet().sender();
    }
  }

  Selection(Session session, Layouts layouts, String where, Zoom zoom) {
    this.zoom = zoom;
    this.session = session;
    this.layouts = layouts;
    this.where = where;
    this.revision = layouts.revision();
    this.filter = where.isBlank() ? null : Filter.parse(where);
  }

  boolean isFor(Session open, String expression, Zoom stretch) {
    return session == open
        && where.equals(expression)
        && zoom.equals(stretch)
        && revision == layouts.revision();
  }

  synchronized Selection update() {
    for (int end = session.size(); scanned < end; ) {
      for (Reading loaded : session.slice(scanned, Math.min(end, scanned + SLICE))) {
        if (zoom.holds(session, scanned)) {
          offer(revision == 0 ? loaded : layouts.apply(loaded));
        }
        scanned++;
      }
    }
    return this;
  }

  private void offer(Reading reading) {
    if (filter == null || filter.test(reading)) {
      indexes = size == indexes.length ? Arrays.copyOf(indexes, size * 2) : indexes;
      indexes[size++] = scanned;
      int slot = reading.packet().id() & recent.length - 1;
      Kind kind = recent[slot];
      if (kind == null || !kind.surelyHas(reading)) {
        kind = kinds.computeIfAbsent(MessageKind.of(reading), fresh -> new Kind(reading));
        recent[slot] = kind;
      }
      kind.count++;
    }
  }

  synchronized int size() {
    return size;
  }

  synchronized Reading get(int row) {
    return layouts.apply(session.get(indexes[row]));
  }

  /** The row of a packet, or of the next one that is shown. */
  synchronized int rowOf(int number) {
    int found = Arrays.binarySearch(indexes, 0, size, number - 1);
    return found >= 0 ? found : -found - 1;
  }

  /** Up to so many packets of one message, spread evenly or else the first ones. */
  synchronized List<Reading> ofKind(MessageKind kind, int most, boolean spread) {
    Kind known = kinds.get(kind);
    int step = spread && known != null ? (known.count + most - 1) / most : 1;
    var found = new ArrayList<Reading>();
    for (int row = 0, seen = 0; row < size && found.size() < most; row++) {
      Packet packet = session.get(indexes[row]).packet();
      if (packet.id() == kind.id() && MessageKind.of(get(row)).equals(kind) && seen++ % step == 0) {
        found.add(get(row));
      }
    }
    return found;
  }

  /** Whether its id stands for other messages too, in other states. */
  private boolean isShared(MessageKind kind) {
    return !kind.when().isEmpty()
        || kinds.keySet().stream()
            .anyMatch(other -> other.id() == kind.id() && !other.when().isEmpty());
  }

  /** The filter that lets only one kind through. */
  private String test(MessageKind kind, Reading first, boolean severalGames) {
    Packet packet = first.packet();
    Layout layout = first.layout();
    return "id == " + (packet.id() == Packet.NO_ID ? "null" : packet.id())
        + " && from == " + (packet.sender() == null ? "null" : Json.quote(kind.from()))
        + (severalGames ? " && game == " + Json.quote(kind.game()) : "")
        + (packet.id() == Packet.NO_ID || !isShared(kind)
            ? ""
            : " && name == " + (layout == null ? "null" : Json.quote(layout.name())));
  }

  synchronized Object summary() {
    boolean severalGames = session.games().size() > 1;
    List<?> counts = kinds.entrySet().stream()
        .sorted(
            Comparator.comparingInt((Map.Entry<MessageKind, Kind> kind) -> -kind.getValue().count)
                .thenComparing(Map.Entry::getKey))
        .limit(MOST_KINDS)
        .map(kind -> {
          Reading first = kind.getValue().first;
          Packet packet = first.packet();
          return Json.object(
              "key",
              kind.getKey().toString(),
              "id",
              first.codec().protocol().formatId(packet.id()),
              "name",
              Rows.name(first),
              "from",
              kind.getKey().from(),
              "count",
              kind.getValue().count,
              "where",
              test(kind.getKey(), first, severalGames),
              "fields",
              first.layout() == null
                  ? List.of()
                  : first.layout().body().fields().stream().map(Field::name).toList());
        })
        .toList();
    return Json.object(
        "count",
        size,
        "kinds",
        counts,
        "moreKinds",
        kinds.size() - counts.size(),
        "timeline",
        Timeline.of(session, indexes, size),
        "warnings",
        filter == null ? List.of() : filter.warnings());
  }
}
