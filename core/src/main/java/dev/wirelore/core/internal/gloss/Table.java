package dev.wirelore.core.internal.gloss;

import dev.wirelore.core.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that {@code .wire} files give to numbers. A later row outranks an earlier one, and a single number a range. */
public final class Table {
  /** The table that the packets themselves fill. */
  public static final String ENTITIES = "entities";

  private final List<Syntax.Table> declarations;
  private volatile @Nullable Rows rows;

  private record Rows(Map<Long, String> singles, List<Syntax.Row> ranges) {}

  public Table(List<Syntax.Table> declarations) {
    this.declarations = declarations;
  }

  public String name() {
    return declarations.get(0).name().text();
  }

  /** What else a file that holds it may be called. */
  public List<String> aliases() {
    return declarations.stream().flatMap(each -> each.aliases().stream()).toList();
  }

  @Nullable
  String get(long number) {
    Rows known = rows();
    String text = known.singles.get(number);
    for (int i = known.ranges.size() - 1; text == null && i >= 0; i--) {
      Syntax.Row range = known.ranges.get(i);
      text = range.first() <= number && number <= range.last() ? range.text() : null;
    }
    return text;
  }

  List<String> texts() {
    return declarations.stream()
        .flatMap(each -> each.rows().stream())
        .map(Syntax.Row::text)
        .distinct()
        .toList();
  }

  private Rows rows() {
    Rows known = rows;
    if (known == null) {
      known = new Rows(new HashMap<>(), new ArrayList<>());
      for (Syntax.Table declaration : declarations) {
        for (Syntax.Row row : declaration.rows()) {
          if (row.first() == row.last()) {
            known.singles.put(row.first(), row.text());
          } else {
            known.ranges.add(row);
          }
        }
      }
      rows = known;
    }
    return known;
  }
}
