package dev.wirelore.capture;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A record says no less, and no more, than its input did. */
class LosslessRecordsTest {
  private static final String SPEECH = "b5060700000058" + "85b1" + "590000";

  private static String withoutHex(Decoded run) {
    return run.out().replaceAll(",\"hex\":\"\\w*\"", "");
  }

  @Test
  void aRawRecordNeedsNoSender() {
    String record = withoutHex(new Decoding().game("raw").hex("c0ffee"));
    assertThat(record).contains("\"from\":null");
    assertThat(new Decoding().encode(record).out()).isEqualTo("c0ffee\n");
  }

  @Test
  void aSenderIsAskedForOnlyWhereItChangesTheBytes() {
    assertThat(new Decoding()
            .encode("{\"game\":\"habbo\",\"patch\":\"flash\",\"id\":9999,\"rest\":\"07\"}")
            .out())
        .isEqualTo("00000003270f07\n");
    assertThat(new Decoding()
            .encode("{\"game\":\"habbo\",\"patch\":\"v14\",\"id\":999,\"rest\":\"48\"}")
            .err())
        .contains("needs \"from\"");
  }

  @Test
  void aPairThatShiftJisLacksIsOneEscapeAndEncodesBack() {
    Decoded run = new Decoding().game("ffxi").from("client").hex(SPEECH);
    assertThat(run.one("/fields/text")).isEqualTo("X⟨bytes 85B1⟩Y");
    assertThat(new Decoding().encode(withoutHex(run)).out()).isEqualTo(SPEECH + "\n");
  }

  @Test
  void aStoredReplacementCharacterIsNoEdit() {
    String stored = new Decoding()
        .game("ffxi")
        .from("client")
        .hex(SPEECH)
        .out()
        .replace("⟨bytes 85B1⟩", "\uFFFDｱ");
    assertThat(new Decoding().encode(stored).out()).isEqualTo(SPEECH + "\n");
    assertThat(new Decoding().encode(stored.replace("ｱY", "Z")).out()).contains("58ff5a");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      DEFAULT CURRENT_TIMESTAMP                          | 2021-03-04T05:06:07Z
      DEFAULT (datetime(CURRENT_TIMESTAMP, 'localtime')) | 2021-03-04T05:06:07
      NOT NULL                                           | 2021-03-04T05:06:07
      """)
  void aDatabaseTimeHasAZoneOnlyIfItsTableShowsOne(String column, String time, @TempDir Path folder)
      throws SQLException {
    Path file = folder.resolve("log.sqlite");
    try (var database = DriverManager.getConnection("jdbc:sqlite:" + file);
        var sql = database.createStatement()) {
      sql.executeUpdate("CREATE TABLE PACKETS (PACKET_ID, RECEIVED_DT DATETIME " + column
          + ", DIRECTION, PACKET_DATA);"
          + "INSERT INTO PACKETS VALUES (1, '2021-03-04 05:06:07', 0, 'F6 04 09 00 02 00 00 00')");
    }
    assertThat(new Decoding().file(file).one("/time")).isEqualTo(time);
  }
}
