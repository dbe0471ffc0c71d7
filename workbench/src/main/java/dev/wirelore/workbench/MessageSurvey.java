package dev.wirelore.workbench;

import dev.wirelore.analysis.MessageKind;
import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.text.Times;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Every packet of one message in one selection. It catches up as more arrive. The selection is
 * passed to each call and not kept, so that a closed capture can be collected.
 */
final class MessageSurvey {
  private static final int MOST_SERIES = 4;
  private static final int MOST_PAGE_ROWS = 100;
  private static final int MOST_PAGE_CELLS = 4000;
  private final UUID id = UUID.randomUUID();
  private final MessageKind kind;
  private final Columns columns = new Columns();
  private final ByteVariety variety = new ByteVariety();
  private final Map<String, Series> series = new LinkedHashMap<>(8, 0.75f, true);

  /** Its packets, as rows of the selection. */
  private int[] rows = new int[16];

  private long[] millis = new long[16];
  private int count;
  private int scanned;
  private boolean timed = true;
  private long earliest = Long.MAX_VALUE;

  /** One column's number in each packet, or NaN. */
  private static final class Series {
    double[] values = {};
    int filled;
  }

  MessageSurvey(MessageKind kind) {
    this.kind = kind;
  }

  synchronized void catchUp(Selection selection, Budget budget) {
    for (int end = selection.size(); scanned < end && budget.allowsStep(); scanned++) {
      Reading reading = selection.get(scanned);
      if (reading.packet().id() != kind.id() || !MessageKind.of(reading).equals(kind)) {
        continue;
      }
      if (count == rows.length) {
        rows = Arrays.copyOf(rows, count * 2);
        millis = Arrays.copyOf(millis, count * 2);
      }
      Long time = millis(reading);
      timed &= time != null;
      millis[count] = time == null ? 0 : time;
      earliest = Math.min(earliest, millis[count]);
      rows[count++] = scanned;
      variety.add(reading.packet());
      columns.add(Entry.all(reading, reading.tree()));
    }
  }

  /** Fewer where there are many columns, so that a page is drawn at once. */
  synchronized int pageRows() {
    return Math.max(5, Math.min(MOST_PAGE_ROWS, MOST_PAGE_CELLS / Math.max(1, columns.size())));
  }

  /** The place of a packet among this message's, or of the next one that is. */
  synchronized int placeOf(Selection selection, Reading reading) {
    int found = Arrays.binarySearch(rows, 0, count, selection.rowOf((int) reading.number()));
    return found >= 0 ? found : -found - 1;
  }

  /** The table's page that holds the packet at some place, with what is known of all pages. */
  synchronized Object table(Selection selection, Reading chosen, int place, int pageRows) {
    int first = Math.max(0, Math.min(place, count - 1)) / pageRows * pageRows;
    Map<String, @Nullable Object> view = Json.object("count", count, "first", first);
    view.put("pageRows", pageRows);
    view.put("unread", selection.size() - scanned);
    view.put("survey", id);
    view.put("columns", columns.all());
    view.put("plottable", columns.plottable());
    view.put("varying", columns.varying());
    view.put("origin", chosen.codec().origin());
    view.put("distinct", variety.distinct());
    view.put("reached", variety.reached());
    view.put("longest", variety.longest());
    view.put("timed", timed);
    view.put(
        "rows",
        IntStream.range(first, Math.min(count, first + pageRows))
            .mapToObj(at -> row(selection.get(rows[at])))
            .toList());
    view.put("chosen", numbers(chosen));
    return view;
  }

  private static @Nullable Long millis(Reading reading) {
    Temporal time = reading.packet().origin().time();
    return time == null ? null : Times.millis(time);
  }

  private static Object row(Reading reading) {
    Tree tree = reading.tree();
    var values = new HashMap<String, String>();
    var words = new HashMap<String, String>();
    var unsent = new ArrayList<String>();
    for (Entry entry : Entry.all(reading, tree)) {
      if (entry.isScalar()) {
        values.put(entry.path(), entry.text());
        words.compute(entry.path(), (path, none) -> entry.words());
        if (entry.unsent()) {
          unsent.add(entry.path());
        }
      }
    }
    Map<String, @Nullable Object> row = Json.object("n", reading.number(), "values", values);
    row.put("millis", millis(reading));
    row.put("words", words);
    row.put("unsent", unsent);
    row.put("error", Rows.inPageWords(tree.outcome().error()));
    row.put("doubt", Rows.inPageWords(tree.doubt()));
    return row;
  }

  /** A packet's place on each axis. The empty path is time. */
  private Map<String, Double> numbers(Reading reading) {
    var numbers = new HashMap<String, Double>();
    Long time = millis(reading);
    numbers.put("", timed && time != null ? (time - earliest) / 1000.0 : reading.number());
    for (Entry entry : trusted(reading)) {
      if (entry.isPlottable()) {
        numbers.put(entry.path(), entry.number());
      }
    }
    return numbers;
  }

  /** Notes are not applied to a damaged packet, so nothing tells which of its values were sent. */
  private static List<Entry> trusted(Reading reading) {
    Tree tree = reading.tree();
    return tree.outcome().error() == null ? Entry.all(reading, tree) : List.of();
  }

  /** Reads the columns that are to be plotted, in one pass. Returns how many packets are left. */
  private int read(Selection selection, List<String> paths, Budget budget) {
    var wanted = new HashMap<String, Series>();
    paths.forEach(path -> wanted.put(path, series.computeIfAbsent(path, key -> new Series())));
    while (series.size() > Math.max(MOST_SERIES, wanted.size())) {
      series.remove(series.keySet().iterator().next());
    }
    int at = count;
    for (Series each : wanted.values()) {
      at = Math.min(at, each.filled);
      if (each.values.length < count) {
        each.values = Arrays.copyOf(each.values, rows.length);
        Arrays.fill(each.values, each.filled, rows.length, Double.NaN);
      }
    }
    for (; at < count && budget.allowsStep(); at++) {
      for (Entry entry : trusted(selection.get(rows[at]))) {
        Series column = wanted.get(entry.path());
        if (column != null && column.filled <= at) {
          column.values[at] = entry.number();
        }
      }
    }
    for (Series each : wanted.values()) {
      each.filled = Math.max(each.filled, at);
    }
    return count - at;
  }

  /** One column against another, once both have been read. The empty path is time. */
  private Object plot(Selection selection, String across, String up) {
    IntToDoubleFunction x = axis(selection, across);
    IntToDoubleFunction y = axis(selection, up);
    int[] present = IntStream.range(0, count)
        .filter(at -> !Double.isNaN(x.applyAsDouble(at)) && !Double.isNaN(y.applyAsDouble(at)))
        .toArray();
    Scatter scatter = Scatter.distinct(present, x, y);
    List<?> points = scatter.kept().stream()
        .map(at -> List.<Number>of(
            x.applyAsDouble(at), y.applyAsDouble(at), selection.get(rows[at]).number()))
        .toList();
    Map<String, @Nullable Object> plot = Json.object("points", points, "grid", scatter.grid());
    plot.put("packets", present.length);
    plot.put("leftOut", count - present.length);
    return plot;
  }

  private IntToDoubleFunction axis(Selection selection, String path) {
    Series column = series.get(path);
    if (column != null) {
      return at -> column.values[at];
    }
    if (timed) {
      return at -> (millis[at] - earliest) / 1000.0;
    }
    double[] numbers = IntStream.range(0, count)
        .mapToDouble(at -> selection.get(rows[at]).number())
        .toArray();
    return at -> numbers[at];
  }

  /** A column over time, and one against another; or, until all is read, only how much is left. */
  synchronized Object plots(
      Selection selection, String plotted, String x, String y, Budget budget) {
    int unread = read(selection, List.of(plotted, x, y), budget);
    return unread > 0
        ? Json.object("unread", unread)
        : Json.object(
            "unread",
            0,
            "overTime",
            plot(selection, "", plotted),
            "against",
            plot(selection, x, y));
  }
}
