package dev.wirelore.capture.internal.filter;

import dev.wirelore.core.InputException;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.text.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks values out of each packet's record, by the paths that filters use. Not safe to share between threads. */
public final class Columns {
  private final List<String> names;
  private final List<Column> columns;
  private final FieldValues fields;
  private final Misses misses;
  private final Consumer<Reading> witness;

  /** The columns that have shown a field which was not sent. */
  private final Set<String> unsent;

  /** Never holds, so that it is shown every entry of the arrays on its way. */
  private static final class Column extends Clause {
    private List<@Nullable Object> found = List.of();

    Column(KeyPath path) {
      super(List.of(path), List.of());
    }

    @Override
    boolean accepts(@Nullable Object[] values) {
      found.add(Named.deeplyPlain(values[0]));
      return false;
    }

    @Nullable
    Object in(RecordKeys record) {
      found = new ArrayList<>(1);
      if (paths.get(0).in(record, Map.of()) instanceof KeyPath.Fork) {
        test(record);
        found.removeIf(Objects::isNull);
        return found.isEmpty() ? null : found;
      }
      test(record);
      return found.get(0);
    }
  }

  private Columns(List<String> names, Misses misses, Set<String> unsent) {
    this.names = names;
    this.columns = names.stream().map(Columns::column).toList();
    this.fields = FieldValues.usedBy(List.copyOf(columns));
    this.misses = misses;
    this.witness = misses.watch(List.copyOf(columns));
    this.unsent = unsent;
  }

  /** Throws an {@link InputException} for a name that is no path into a record. */
  public static Columns of(List<String> names) {
    return new Columns(names, new Misses("--fields"), new ConcurrentSkipListSet<>());
  }

  private static Column column(String name) {
    Source source = Source.of(name.equals("size") ? RecordKeys.SIZE : name);
    KeyPath path = KeyPath.of(source, true);
    if (!KeyPath.PATTERN.matcher(source.code()).matches() || !RecordKeys.has(path.key())) {
      throw new InputException("--fields has the unknown name '" + name
          + "'; put fields. before a field's name; or " + Spelling.advice(name, RecordKeys.NAMES));
    }
    return new Column(path);
  }

  /** The same columns for another thread. The two share their {@link #warnings}. */
  public Columns copy() {
    return new Columns(names, misses, unsent);
  }

  /** One value for each column: null where the packet lacks it, and a list where its path goes through an array. */
  public List<@Nullable Object> of(Reading reading) {
    witness.accept(reading);
    var record = new RecordKeys(reading, fields);
    var row = new ArrayList<@Nullable Object>(columns.size());
    for (Column column : columns) {
      Object value = column.in(record);
      KeyPath path = column.paths.get(0);
      if (value != null
          && path.key().equals("fields")
          && !names.contains("unsent")
          && record.isUnsent(path)) {
        unsent.add(names.get(row.size()));
      }
      row.add(value);
    }
    return row;
  }

  public List<String> warnings() {
    return Stream.concat(
            misses.warnings().stream(),
            unsent.stream()
                .map(name -> "some rows show " + name
                    + " although it was not sent; the column unsent tells which"))
        .toList();
  }
}
