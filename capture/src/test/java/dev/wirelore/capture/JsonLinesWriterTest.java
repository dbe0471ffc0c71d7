package dev.wirelore.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.Reading;
import dev.wirelore.testing.RandomReadings;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class JsonLinesWriterTest {
  private static String json(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> json(entry.getKey()) + ":" + json(entry.getValue()))
          .collect(Collectors.joining(",", "{", "}"));
    }
    if (value instanceof List<?> list) {
      return list.stream().map(each -> json(each)).collect(Collectors.joining(",", "[", "]"));
    }
    if (value instanceof Number number && !Double.isFinite(number.doubleValue())) {
      return Json.quote(value.toString());
    }
    if (value instanceof Float single) {
      return NumberOutput.toString(single, true);
    }
    return value instanceof Double real
        ? NumberOutput.toString(real, true)
        : value instanceof String text ? Json.quote(text) : value.toString();
  }

  @Test
  void aRecordHoldsTheValuesOfItsPacketsTree() {
    var text = new ByteArrayOutputStream();
    var writer = new JsonLinesWriter(text, false);
    for (Reading reading : RandomReadings.all(new Random(1), 2)) {
      text.reset();
      writer.write(reading);
      writer.flush();
      assertThat(text.toString(UTF_8))
          .contains(
              "\"patch\":\"" + reading.codec().patch() + '"',
              "\"name\":\"" + reading.layout().name() + '"',
              "\"fields\":" + json(reading.tree().root().fields()) + ",");
    }
  }
}
