package dev.wirelore.cli;

import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.text.Paths;
import dev.wirelore.core.internal.text.Printable;
import dev.wirelore.core.internal.text.Times;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One row for each field, so that messages of any shape share the same columns. */
final class CsvPrinter {
  static final String HEADINGS = "n,file,time,stream,game,patch,from,id,name,field,value";
  private static final Pattern FORMULA = Pattern.compile("(^|;)(?=[\\s\"]*[=+@-])");
  private static final Pattern PLAIN = Pattern.compile("[^,;\"]*");

  private final Terminal terminal;

  CsvPrinter(Terminal terminal) {
    this.terminal = terminal;
  }

  Outcome print(Reading reading) {
    Packet packet = reading.packet();
    Origin origin = packet.origin();
    Tree tree = reading.tree();
    String lead = String.join(
        ",",
        Long.toString(reading.number()),
        text(origin.file()),
        origin.time() == null ? "" : Times.iso(origin.time()),
        text(Objects.requireNonNullElse(origin.stream(), "")),
        packet.game().name(),
        reading.codec().patch().name(),
        Objects.toString(packet.sender(), ""),
        packet.id() == Packet.NO_ID ? "" : Integer.toString(packet.id()),
        reading.layout() == null ? "" : reading.layout().name(),
        "");
    var rows = new ArrayList<String>();
    Paths.leaves(
        tree.root(),
        (path, node) -> rows.add(path + ","
            + (node.value() instanceof String value
                ? text(value)
                : number(node.value().toString()))));
    Outcome outcome = tree.outcome();
    if (outcome.restStart() < packet.bodyEnd()) {
      rows.add("(rest),"
          + HexFormat.ofDelimiter(" ")
              .formatHex(packet.bytes(), outcome.restStart(), packet.bodyEnd()));
    }
    if (outcome.error() != null) {
      rows.add("(error)," + text(outcome.error()));
    }
    if (tree.doubt() != null) {
      rows.add("(doubt)," + text(tree.doubt()));
    }
    (rows.isEmpty() ? List.of(",") : rows).forEach(row -> terminal.println(lead + row));
    return outcome;
  }

  /** Any value of a record. */
  static String cell(@Nullable Object value) {
    Object single =
        value instanceof List<?> entries && entries.size() == 1 ? entries.get(0) : value;
    return single instanceof Number ? number(single.toString()) : text(joined(single));
  }

  /** A list has commas between its entries, and a struct is JSON. */
  static String joined(@Nullable Object value) {
    if (value instanceof List<?> entries) {
      return entries.stream().map(CsvPrinter::joined).collect(Collectors.joining(","));
    }
    return value instanceof Map ? Json.write(value) : Objects.toString(value, "");
  }

  private static String number(String value) {
    return value.equals("-Infinity") ? text(value) : value;
  }

  /** A spreadsheet would run a cell that starts like a formula, and some split cells at a semicolon too. */
  private static String text(String value) {
    String safe = FORMULA.matcher(Printable.escape(value)).replaceAll("$1'");
    return PLAIN.matcher(safe).matches() ? safe : '"' + safe.replace("\"", "\"\"") + '"';
  }
}
