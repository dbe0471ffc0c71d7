package dev.wirelore.conquer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.testing.Readings;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Packets as working servers and clients build them. */
class ConquerLayoutsTest {

  /** A Conquer server packet of zeros, with bytes given as pairs of an offset and hex. */
  private static JsonNode conquer(String patch, String from, int id, int length, Object... values) {
    byte[] bytes = new byte[length];
    Bytes.put(bytes, 0, 4, false, length | (long) id << 16);
    for (int i = 0; i < values.length; i += 2) {
      byte[] value = HexFormat.of().parseHex((String) values[i + 1]);
      System.arraycopy(value, 0, bytes, (int) values[i], value.length);
    }
    return Readings.sure(
        Readings.ofHex(Readings.options("conquer", patch, from), HexFormat.of().formatHex(bytes)));
  }

  @ParameterizedTest
  @CsvSource({"5065,1014,52,90,96", "5517,10014,86,218,226", "5619,10014,92,226,233"})
  void aSpawnHasItsPositionAndNamesWhereItsPatchPutsThem(
      String patch, int id, int position, int names, int length) {
    JsonNode fields =
        conquer(patch, "server", id, length, position, "2c01c800", names, "0103416e6e");
    assertThat(Readings.at(fields, "x", "y")).containsExactly("300", "200");
    assertThat(Readings.leaves(fields)).contains("Ann");
  }

  @Test
  void conquerItemsSpellsAndLogins() {
    assertThat(Readings.at(
            conquer("5517", "server", 1008, 68, 24, "0d17", 33, "09"),
            "socket1",
            "socket2",
            "plus"))
        .containsExactly("13", "23", "9");
    assertThat(Readings.at(
            conquer("5517", "server", 1105, 84, 16, "02", 20, "0b", 52, "0c"),
            "hits/0/target",
            "hits/1/target"))
        .containsExactly("11", "12");
    assertThat(Readings.leaves(conquer("5619", "client", 1028, 16, 4, "64", 10, "01", 12, "07")))
        .containsSubsequence("100", "1", "7");
    assertThat(Readings.at(
            conquer("5065", "server", 1055, 34, 4, "01", 12, "312e322e332e34", 28, "b816"),
            "address",
            "port"))
        .containsExactly("1.2.3.4", "5816");
    assertThat(Readings.at(
            conquer("5187", "client", 10010, 36, 4, "2a", 20, "89"), "character", "action"))
        .containsExactly("42", "137");
  }
}
