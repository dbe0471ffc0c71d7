package dev.wirelore.cli;

import dev.wirelore.analysis.MessageKind;
import dev.wirelore.analysis.MessageLabel;
import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.Packet;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the rows of every report by message start with. */
final class MessageRow {
  private MessageRow() {}

  /** The cells of a table, with more after the common ones. */
  static Object[] cells(MessageLabel label, Object... more) {
    MessageKind kind = label.kind();
    return Stream.concat(
            Stream.of(
                kind.game() + " " + label.patch(), kind.from(), label.id(), label.shownName()),
            Stream.of(more))
        .toArray();
  }

  /** One line of JSON, with more keys and values after the common ones. */
  static String json(MessageLabel label, @Nullable Object... more) {
    MessageKind kind = label.kind();
    Map<String, @Nullable Object> object = Json.object(
        "game",
        kind.game(),
        "patch",
        label.patch(),
        "from",
        kind.from().equals("unknown") ? null : kind.from(),
        "id",
        kind.id() == Packet.NO_ID ? null : kind.id(),
        "name",
        label.name());
    object.putAll(Json.object(more));
    return Json.write(object);
  }
}
