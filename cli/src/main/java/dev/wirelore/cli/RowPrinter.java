package dev.wirelore.cli;

import dev.wirelore.capture.internal.filter.Columns;
import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.text.Printable;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One row for each packet, with the columns of {@code --fields}. */
record RowPrinter(
    Terminal terminal, DecodeCommand.Format format, List<String> names, Columns columns) {
  Outcome print(Reading reading) {
    List<@Nullable Object> values = columns.of(reading);
    if (format == DecodeCommand.Format.JSONL) {
      Map<String, @Nullable Object> row = Json.object();
      for (int i = 0; i < names.size(); i++) {
        row.put(names.get(i), values.get(i));
      }
      terminal.println(Json.write(row));
    } else {
      boolean csv = format == DecodeCommand.Format.CSV;
      var row = new StringJoiner(csv ? "," : "\t");
      values.forEach(value ->
          row.add(csv ? CsvPrinter.cell(value) : Printable.escape(CsvPrinter.joined(value))));
      terminal.println(row.toString());
    }
    return reading.decode(FieldVisitor.NONE);
  }
}
