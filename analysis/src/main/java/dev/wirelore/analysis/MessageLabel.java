package dev.wirelore.analysis;

import dev.wirelore.core.Reading;
import org.jspecify.annotations.Nullable;

/**
 * How a report names a kind of message, from the first packet of it.
 *
 * @param id as the game's own tables write it
 */
public record MessageLabel(
    MessageKind kind, String patch, String id, @Nullable String name) {
  public static MessageLabel of(Reading reading) {
    return new MessageLabel(
        MessageKind.of(reading),
        reading.codec().patch().name(),
        reading.codec().protocol().formatId(reading.packet().id()),
        reading.layout() == null ? null : reading.layout().name());
  }

  public String shownName() {
    return name == null ? "(unknown)" : name;
  }
}
