package dev.wirelore.analysis.names;

import dev.wirelore.core.internal.text.Spelling;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads CSV, TSV and VieweD's lookups, which are {@code .txt} files with semicolons. */
final class DelimitedTable {
  private static final List<String> DELIMITERS = List.of("\t", ";", ",", "|");
  private static final Pattern COMMENT = Pattern.compile("//|#.|(?i:rem$|sep=)");
  private static final Pattern NUMERIC = Pattern.compile("[-+$]?\\p{Nd}|\\$\\p{XDigit}");
  private static final int SAMPLE_LINES = 200;
  private static final int LINE_LENGTH = 100_000;

  private final Rows rows;

  /** A lookup may have remarks in further columns, and prose among its rows. */
  private final boolean lookup;

  private int idColumn;
  private int nameColumn = 1;

  /** Zero until the headings or the first row are read. */
  private int width;

  private long line = 1;

  private DelimitedTable(Rows rows, boolean lookup) {
    this.rows = rows;
    this.lookup = lookup;
  }

  static void read(String text, boolean txt, Rows rows) throws IOException {
    String delimiter = delimiter(text);
    var table = new DelimitedTable(rows, txt && delimiter.equals(";"));
    long fitting = text.lines().takeWhile(each -> each.length() <= LINE_LENGTH).count();
    if (fitting < text.lines().count()) {
      throw rows.mistake(
          fitting + 1, "the line is over the limit of " + LINE_LENGTH + " characters");
    }
    CSVFormat format = CSVFormat.RFC4180
        .builder()
        .setDelimiter(delimiter)
        .setIgnoreSurroundingSpaces(true)
        .get();
    try (CSVParser parser = CSVParser.parse(text, format)) {
      for (CSVRecord record : parser) {
        table.row(record.stream().map(DelimitedTable::trimmed).toList());
        table.line = parser.getCurrentLineNumber() + 1;
      }
    } catch (UncheckedIOException e) {
      throw rows.mistake(table.line, "a quote is not closed, or text follows the closing one");
    }
  }

  private static String trimmed(String cell) {
    return cell.replace('\u00A0', ' ').strip();
  }

  /** The one that most lines have. */
  private static String delimiter(String text) {
    List<String> sample = text.lines()
        .map(String::stripTrailing)
        .filter(line -> !line.startsWith("//") && !line.startsWith("# "))
        .limit(SAMPLE_LINES)
        .toList();
    String best = ",";
    long most = 0;
    for (String delimiter : DELIMITERS) {
      long count = sample.stream().filter(line -> line.contains(delimiter)).count();
      if (count > most) {
        most = count;
        best = delimiter;
      }
    }
    return best;
  }

  private void row(List<String> cells) {
    long filled = cells.stream().filter(cell -> !cell.isEmpty()).count();
    boolean numbered = NUMERIC.matcher(cells.get(0)).lookingAt();
    if (filled == 0 || idColumn == 0 && COMMENT.matcher(cells.get(0)).lookingAt()) {
      return;
    }
    if (width == 0 && !numbered) {
      // A single cell above the headings is a title.
      if (filled > 1) {
        headings(cells);
      }
      return;
    }
    width = width == 0 ? cells.size() : width;
    if (lookup && idColumn == 0 && !numbered) {
      rows.skip(line, "with no id");
      return;
    }
    if (cells.size() <= Math.max(idColumn, nameColumn)) {
      throw rows.mistake(
          line, "expected an id and a name, with a comma, semicolon or tab between them");
    }
    if (!lookup && cells.stream().skip(width).anyMatch(cell -> !cell.isEmpty())) {
      throw rows.mistake(
          line,
          "the row has " + cells.size() + " columns and the first has " + width
              + "; put a name that holds the separator in quotes");
    }
    String name = cells.get(nameColumn);
    if (name.lines().count() > 1) {
      throw rows.mistake(line, "the name runs over several lines; is a quote missing?");
    }
    rows.add(line, cells.get(idColumn), lookup ? name.replace("\\\"", "\"") : name);
  }

  private void headings(List<String> cells) {
    List<String> headings = cells.stream()
        .map(cell -> cell.equals("#") ? "number" : Spelling.plain(cell))
        .toList();
    width = cells.size();
    int id = column(headings, "id", ".*id", "number|no|key|code|type");
    int name = column(headings, "name", "en|english|nameen", ".*name", "label|text|title");
    if (id >= 0 && name >= 0) {
      idColumn = id;
      nameColumn = name;
    } else if (width == 2) {
      idColumn = id == 1 ? 1 : 0;
      nameColumn = 1 - idColumn;
    } else if (!lookup) {
      throw rows.mistake(
          line,
          "the headings do not show which column is the "
              + (id < 0 ? "id; call it id" : "name; call it name"));
    }
  }

  /** The column that the first pattern with any match finds, or -1 unless there is just one. */
  private static int column(List<String> headings, String... patterns) {
    for (String pattern : patterns) {
      int[] found = IntStream.range(0, headings.size())
          .filter(i -> headings.get(i).matches(pattern))
          .toArray();
      if (found.length > 0) {
        return found.length == 1 ? found[0] : -1;
      }
    }
    return -1;
  }
}
