package dev.wirelore.cli;

import dev.wirelore.analysis.MessageKind;
import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the rows of every report by message start with. */
record MessageRow(
    MessageKind kind, String patch, String id, @Nullable String name) {
  static MessageRow of(Reading reading) {
    return new MessageRow(
        MessageKind.of(reading.packet()),
        reading.codec().patch().name(),
        reading.codec().protocol().formatId(reading.packet().id()),
        reading.layout() == null ? null : reading.layout().name());
  }

  String shownName() {
    return name == null ? "(unknown)" : name;
  }

  /** One line of JSON, with more keys and values after the common ones. */
  String json(@Nullable Object... more) {
    Map<String, @Nullable Object> object = Json.object(
        "game",
        kind.game(),
        "patch",
        patch,
        "from",
        kind.from().equals("unknown") ? null : kind.from(),
        "id",
        kind.id() == Packet.NO_ID ? null : kind.id(),
        "name",
        name);
    object.putAll(Json.object(more));
    return Json.write(object);
  }
}
