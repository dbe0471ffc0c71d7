package dev.wirelore.cli;

import dev.wirelore.core.internal.text.Printable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Rows of cells in aligned columns. */
final class Table {
  private final String alignment;
  private final List<List<String>> rows = new ArrayList<>();

  /** {@code alignment} has an {@code l} or an {@code r} for each column. */
  Table(String alignment, String... headings) {
    this.alignment = alignment;
    rows.add(List.of(headings));
  }

  void add(Object... cells) {
    rows.add(Arrays.stream(cells).map(cell -> Printable.escape(cell.toString())).toList());
  }

  void print(Terminal terminal) {
    int[] widths = IntStream.range(0, alignment.length())
        .map(column ->
            rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(0))
        .toArray();
    for (int i = 0; i < rows.size(); i++) {
      var line = new StringJoiner("  ");
      for (int column = 0; column < widths.length; column++) {
        String cell = rows.get(i).get(column);
        String fill = " ".repeat(widths[column] - cell.length());
        line.add(alignment.charAt(column) == 'r' ? fill + cell : cell + fill);
      }
      terminal.println(
          i == 0
              ? terminal.styled("1", line.toString().stripTrailing())
              : line.toString().stripTrailing());
    }
  }
}
