package dev.wirelore.capture.internal.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.testing.Typos;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FlatObjectTest {
  private static final List<String> RECORDS = List.of(
      "{\"game\": \"habbo\", \"patch\": \"v14\", \"from\": \"server\", \"hex\": \"404001\"}",
      "{\"n\":10,\"id\":0,\"resend\":true,\"masked\":false,\"m\":\"\u00e9\"}",
      "{\"a\":922337203685477580,\"b\":1,\"ab\":\"\"}");

  @Test
  void takesRecordsThatOnlyGiveBytes() {
    for (String record : RECORDS) {
      assertThat(FlatObject.parse(record)).isEqualTo(Json.parseAnyObject(record));
    }
  }

  @Test
  void whateverItTakesJacksonReadsAlike() {
    var random = new Random(2);
    int taken = 0;
    for (int i = 0; i < 100_000; i++) {
      String line =
          Typos.in(RECORDS.get(i % RECORDS.size()), "{}[]\",: \t\\019.-eabn\0\u007f\u20ac", random);
      Map<String, Object> flat = FlatObject.parse(line);
      if (flat != null && !RECORDS.contains(line)) {
        taken++;
        assertThat(List.copyOf(flat.entrySet()))
            .as(line)
            .isEqualTo(List.copyOf(Json.parseAnyObject(line).entrySet()));
      }
    }
    assertThat(taken).isGreaterThan(1000);
  }
}
