package dev.wirelore.cli;

import dev.wirelore.analysis.Entities;
import dev.wirelore.analysis.Entities.Entity;
import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.internal.text.Printable;
import dev.wirelore.core.internal.text.Times;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "entities",
    description = "Lists who was there: each player, NPC or monster, with its last known values.",
    footer = {"%nExample:", "  wirelore entities examples/conquer.pcap"})
final class EntitiesCommand implements Action {
  private static final List<String> POSITION = List.of("x", "y", "z");

  enum Format {
    TEXT,
    JSONL,
    CSV
  }

  @Mixin
  ReadArguments input = new ReadArguments();

  @Option(names = "--format", description = "text (the default), jsonl or csv.")
  Format format = Format.TEXT;

  private final Set<String> columns = new LinkedHashSet<>();
  private final Set<String> lateColumns = new LinkedHashSet<>();
  private long rows;

  @Override
  public void run(Terminal terminal) {
    var entities = new Entities(found -> print(found, terminal));
    input.read(terminal, reading -> {
      terminal.outcome(reading, reading.decode(FieldVisitor.NONE));
      entities.add(reading);
    });
    entities.finish();
    if (rows == 0 && terminal.status() != Terminal.UNUSABLE) {
      terminal.note(
          "no packet tells of an entity; a layout says so with: entity { id = …, name, x, y }");
    }
    if (entities.overflowed()) {
      terminal.note(
          "warning: there are too many entities to hold, so one that was long idle and came back has two rows");
    }
    if (!lateColumns.isEmpty()) {
      terminal.note("warning: " + String.join(", ", lateColumns)
          + " came too late for a column; --format jsonl has them");
    }
  }

  private void print(List<Entity> entities, Terminal terminal) {
    rows += entities.size();
    switch (format) {
      case JSONL -> entities.forEach(entity -> terminal.println(Json.write(json(entity))));
      case CSV -> printCsv(entities, terminal);
      case TEXT -> printTable(entities, terminal);
    }
  }

  private Map<String, @Nullable Object> seen(Entity entity) {
    return Json.object(
        "game", entity.game,
        "file", input.manyFiles() ? entity.origin.file() : null,
        "stream", entity.origin.stream(),
        "first", entity.first,
        "last", entity.last,
        "packets", entity.packets,
        "time", entity.origin.time() == null ? null : Times.iso(entity.origin.time()));
  }

  private Object json(Entity entity) {
    Map<String, @Nullable Object> row = Json.object("id", entity.id, "name", entity.name);
    row.putAll(entity.values);
    if (!entity.labels.isEmpty()) {
      row.put("labels", entity.labels);
    }
    Map<String, @Nullable Object> seen = seen(entity);
    seen.values().removeIf(Objects::isNull);
    row.put("seen", seen);
    return row;
  }

  private static Map<String, @Nullable Object> prefixed(String prefix, Map<String, ?> values) {
    Map<String, @Nullable Object> renamed = Json.object();
    values.forEach((key, value) -> renamed.put(prefix + key, value));
    return renamed;
  }

  private Map<String, @Nullable Object> cells(Entity entity) {
    Map<String, @Nullable Object> cells = Json.object("id", entity.id, "name", entity.name);
    cells.putAll(entity.values);
    cells.putAll(prefixed("labels.", entity.labels));
    cells.putAll(prefixed("seen.", seen(entity)));
    return cells;
  }

  private void printCsv(List<Entity> entities, Terminal terminal) {
    if (columns.isEmpty()) {
      columns.addAll(List.of("id", "name"));
      columns.addAll(POSITION);
      entities.forEach(entity -> columns.addAll(entity.values.keySet()));
      entities.forEach(entity -> columns.addAll(cells(entity).keySet()));
      terminal.println(String.join(",", columns));
    }
    for (Entity entity : entities) {
      Map<String, @Nullable Object> cells = cells(entity);
      terminal.println(
          columns.stream().map(cells::get).map(CsvPrinter::cell).collect(Collectors.joining(",")));
      cells.keySet().stream().filter(key -> !columns.contains(key)).forEach(lateColumns::add);
    }
  }

  private void printTable(List<Entity> entities, Terminal terminal) {
    var table = new Table("rlrrrrl", "id", "name", "x", "y", "z", "packets", "last known values");
    boolean manySources =
        entities.stream().map(EntitiesCommand::source).distinct().count() > 1;
    for (Entity entity : entities) {
      var cells =
          new ArrayList<Object>(List.of(entity.id, Objects.requireNonNullElse(entity.name, "")));
      POSITION.forEach(axis -> cells.add(entity.values.getOrDefault(axis, "")));
      cells.add(entity.packets);
      Stream<String> others = entity.values.keySet().stream()
          .filter(key -> !POSITION.contains(key))
          .map(key -> key + " " + shown(entity, key));
      cells.add(others.collect(Collectors.joining(", "))
          + (manySources ? "  [" + source(entity) + "]" : ""));
      table.add(cells.toArray());
    }
    if (!entities.isEmpty()) {
      table.print(terminal);
    }
  }

  private static String source(Entity entity) {
    return (entity.origin.file() + " " + Objects.requireNonNullElse(entity.origin.stream(), ""))
        .strip();
  }

  private static String shown(Entity entity, String key) {
    Object value = entity.values.get(key);
    String label = entity.labels.get(key);
    return (value instanceof String text ? Printable.quote(text) : value)
        + (label == null ? "" : " (" + label + ")");
  }
}
