package dev.wirelore.workbench;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The paths that a message's packets have had. One that comes late stands after its neighbour on the wire. */
final class Columns {
  private final Map<String, Column> byPath = new HashMap<>();
  private final Column head = new Column("");

  private static final class Column {
    final String path;

    @Nullable
    Column next;

    /** A value that could be plotted. */
    @Nullable
    Object sample;

    boolean varies;

    Column(String path) {
      this.path = path;
    }
  }

  void add(List<Entry> entries) {
    Column previous = head;
    for (Entry entry : entries) {
      if (!entry.isScalar()) {
        continue;
      }
      Column column = byPath.get(entry.path());
      if (column == null) {
        column = new Column(entry.path());
        column.next = previous.next;
        previous.next = column;
        byPath.put(column.path, column);
      }
      if (!column.varies && entry.isPlottable()) {
        column.varies = column.sample != null && !Objects.equals(column.sample, entry.plain());
        column.sample = entry.plain();
      }
      previous = column;
    }
  }

  int size() {
    return byPath.size();
  }

  List<String> all() {
    return paths(column -> true);
  }

  List<String> plottable() {
    return paths(column -> column.sample != null);
  }

  List<String> varying() {
    return paths(column -> column.varies);
  }

  private List<String> paths(Predicate<Column> wanted) {
    var paths = new ArrayList<String>();
    for (Column column = head.next; column != null; column = column.next) {
      if (wanted.test(column)) {
        paths.add(column.path);
      }
    }
    return paths;
  }
}
