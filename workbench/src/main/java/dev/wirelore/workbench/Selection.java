package dev.wirelore.workbench;

import dev.wirelore.analysis.MessageKind;
import dev.wirelore.capture.Filter;
import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.layout.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The packets of a session that one filter lets through. It catches up as more arrive. */
final class Selection {
  private static final int BINS = 160;
  private final Session session;
  private final Layouts layouts;
  private final String where;
  private final int revision;
  private final Predicate<Reading> filter;
  private final Map<MessageKind, Kind> kinds = new HashMap<>();
  private int[] indexes = new int[1024];
  private int size;
  private int scanned;

  private static final class Kind {
    final Reading first;
    int count;

    Kind(Reading first) {
      this.first = first;
    }
  }

  Selection(Session session, Layouts layouts, String where) {
    this.session = session;
    this.layouts = layouts;
    this.where = where;
    this.revision = layouts.revision();
    this.filter = where.isBlank() ? reading -> true : Filter.parse(where);
  }

  boolean isFor(Session open, String expression) {
    return session == open && where.equals(expression) && revision == layouts.revision();
  }

  synchronized Selection update() {
    for (int end = session.size(); scanned < end; scanned++) {
      Reading reading = layouts.apply(session.get(scanned));
      if (filter.test(reading)) {
        indexes = size == indexes.length ? Arrays.copyOf(indexes, size * 2) : indexes;
        indexes[size++] = scanned;
        kinds.computeIfAbsent(MessageKind.of(reading), kind -> new Kind(reading)).count++;
      }
    }
    return this;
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

  synchronized Object summary() {
    List<?> counts = kinds.entrySet().stream()
        .sorted(
            Comparator.comparingInt((Map.Entry<MessageKind, Kind> kind) -> -kind.getValue().count)
                .thenComparing(Map.Entry::getKey))
        .limit(500)
        .map(kind -> {
          Reading first = kind.getValue().first;
          Packet packet = first.packet();
          String test = "id == " + (packet.id() == Packet.NO_ID ? "null" : packet.id())
              + (packet.sender() == null ? "" : " && from == \"" + packet.sender() + '"')
              + (packet.id() == Packet.NO_ID || !isShared(kind.getKey())
                  ? ""
                  : " && name == "
                      + (first.layout() == null
                          ? "null"
                          : Json.quote(first.layout().name())));
          return Json.object(
              "id",
              first.codec().protocol().formatId(packet.id()),
              "name",
              Views.name(first),
              "from",
              kind.getKey().from(),
              "count",
              kind.getValue().count,
              "where",
              test,
              "fields",
              first.layout() == null
                  ? List.of()
                  : first.layout().body().fields().stream().map(Field::name).toList());
        })
        .toList();
    return Json.object("count", size, "kinds", counts, "timeline", timeline());
  }

  /** Traffic by time or, where the packets have none, by number. */
  private Object timeline() {
    boolean timed = size > 0 && Views.millis(get(0)) != null && Views.millis(get(size - 1)) != null;
    long[] places = new long[size];
    for (int row = 0; row < size; row++) {
      Long millis = timed ? Views.millis(session.get(indexes[row])) : null;
      places[row] = millis != null ? millis : timed ? places[row - 1] : indexes[row];
    }
    var range = Arrays.stream(places).summaryStatistics();
    int[][] counts = new int[2][BINS];
    int[] first = new int[BINS];
    int[] last = new int[BINS];
    for (int row = 0; row < size; row++) {
      int bin = (int)
          ((double) (places[row] - range.getMin()) / (range.getMax() - range.getMin() + 1) * BINS);
      counts[session.get(indexes[row]).packet().sender() == Sender.CLIENT ? 0 : 1][bin]++;
      first[bin] = first[bin] == 0 ? indexes[row] + 1 : first[bin];
      last[bin] = indexes[row] + 1;
    }
    return Json.object(
        "span",
        size == 0
            ? ""
            : timed
                ? String.format(Locale.ROOT, "%.1f s", (range.getMax() - range.getMin()) / 1000.0)
                : "by packet number",
        "bins",
        IntStream.range(0, BINS)
            .mapToObj(bin -> Json.object(
                "client",
                counts[0][bin],
                "server",
                counts[1][bin],
                "first",
                first[bin],
                "last",
                last[bin]))
            .toList());
  }
}
