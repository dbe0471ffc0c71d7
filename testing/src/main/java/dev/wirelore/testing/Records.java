package dev.wirelore.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Output in JSON Lines, and what was said beside it. */
public interface Records {
  ObjectMapper JSON = new ObjectMapper();

  byte[] bytes();

  /** Problems and notes, one a line. */
  String err();

  static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  default String out() {
    return new String(bytes(), UTF_8);
  }

  default List<JsonNode> records() {
    return out().lines().map(Records::parse).toList();
  }

  /** The value at a JSON pointer in each record. */
  default List<String> each(String pointer) {
    return records().stream().map(record -> record.at(pointer).asText()).toList();
  }

  /** The value at a JSON pointer in the only record. */
  default String one(String pointer) {
    assertThat(records()).as(err()).hasSize(1);
    return each(pointer).get(0);
  }
}
