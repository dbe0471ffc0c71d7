package dev.wirelore.habbo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.Vl64;
import dev.wirelore.testing.Outside;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class HabboNumbersTest {

  @Test
  void theVectorsHold() {
    JsonNode vectors = Outside.vectors("habbo");
    vectors
        .at("/vl64/cases")
        .forEach(each -> assertThat(Vl64.encode(each.get("value").asLong()))
            .asHexString()
            .isEqualToIgnoringCase(each.get("hex").asText()));
    vectors
        .at("/b64/cases")
        .forEach(each -> assertThat(
                B64.encode(each.get("value").asLong(), each.get("width").asInt()))
            .asHexString()
            .isEqualToIgnoringCase(each.get("hex").asText()));
    for (JsonNode odd : vectors.at("/vl64_odd/cases")) {
      byte[] bytes = HexFormat.of().parseHex(odd.get("hex").asText());
      if (odd.get("by_rule").isNull()) {
        assertThatThrownBy(() -> Vl64.decode(bytes, 0, bytes.length))
            .isInstanceOf(PacketException.class);
      } else {
        assertThat(Vl64.decode(bytes, 0, bytes.length))
            .isEqualTo(odd.get("by_rule").asLong());
      }
    }
  }
}
