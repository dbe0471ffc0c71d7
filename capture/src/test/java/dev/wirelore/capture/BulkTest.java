package dev.wirelore.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.sevenz.SevenZOutputFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Folders, archives and databases. */
class BulkTest {
  @TempDir
  Path folder;

  private Path capture;

  @BeforeEach
  void makeCaptureFolder() throws IOException {
    capture = Files.createDirectories(folder.resolve("capture/pv/incoming"))
        .getParent()
        .getParent();
    for (String copy : List.of("pv/full.log", "pv/incoming.log", "pv/incoming/0x028.log")) {
      Files.copy(Outside.ROOT.resolve("examples/ffxi.log"), capture.resolve(copy));
    }
    for (int i = 0; i < 40; i++) {
      Files.writeString(
          capture.resolve("walk%02d.txt".formatted(i)), (Pcap.WALK + "\n").repeat(1 + i % 3 * 400));
    }
    Files.writeString(
        capture.resolve("chat.txt"), "[19:40:08] Someone: 12 34 56 78\n2022-11-12 19:40:09\n");
    Files.write(
        capture.resolve("picture.png"),
        HexFormat.of().parseHex("89504e470d0a1a0a0000000d49484452"));
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> walk = Files.walk(capture)) {
      return walk.filter(Files::isRegularFile).sorted().toList();
    }
  }

  @Test
  void aFolderAZipAndA7zGiveTheSameRecordsInTheSameOrder() throws IOException {
    try (var zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("capture.zip")));
        var seven = new SevenZOutputFile(folder.resolve("capture.7z").toFile())) {
      for (Path file : files()) {
        zip.putNextEntry(new ZipEntry(capture.relativize(file).toString()));
        Files.copy(file, zip);
        seven.putArchiveEntry(
            seven.createArchiveEntry(file, capture.relativize(file).toString()));
        seven.write(Files.readAllBytes(file));
        seven.closeArchiveEntry();
      }
    }
    Decoded run = new Decoding().file(capture);
    assertThat(run.each("/file"))
        .isSorted()
        .startsWith(capture.resolve("pv/full.log").toString())
        .hasSize(10 + 40 + 13 * 1200);
    assertThat(run.status() + run.err())
        .startsWith("0")
        .contains("hold no packets: 2", "packets of another: 2");
    for (String ending : List.of(".zip", ".7z")) {
      assertThat(new Decoding()
              .file(Path.of(capture + ending))
              .out()
              .replace("capture" + ending, "capture")
              .equals(run.out()))
          .as(ending)
          .isTrue();
    }
  }

  private static byte[] gzip(byte[] plain, int times) throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed)) {
      for (int i = 0; i < times; i++) {
        out.write(plain);
      }
    }
    return packed.toByteArray();
  }

  @Test
  void aGzipIsReadAndOneThatExpandsWithoutEndIsRefused() throws IOException {
    byte[] packed = gzip(Files.readAllBytes(Outside.ROOT.resolve("examples/conquer.pcap")), 1);
    assertThat(new Decoding().showSecrets().input(packed).records()).hasSize(174);
    assertThat(new Decoding()
            .showSecrets()
            .input(gzip(gzip(gzip(packed, 1), 1), 1))
            .err())
        .contains("archives inside one another");
    Decoded bomb = new Decoding()
        .showSecrets()
        .input(gzip(
            gzip(
                ("[INCOMING]: @@[1]\n" + ("-".repeat(100_000) + "\n").repeat(9)).getBytes(UTF_8),
                100),
            1));
    assertThat(bomb.status() + bomb.err()).startsWith("2").contains("expands to more than");
  }

  @Test
  void aPacketDbFileIsRead() throws SQLException {
    try (var database = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("a.sqlite"));
        var sql = database.createStatement()) {
      sql.executeUpdate(
          "PRAGMA journal_mode=WAL; CREATE TABLE PACKETS (PACKET_ID, RECEIVED_DT DEFAULT CURRENT_TIMESTAMP, DIRECTION, PACKET_TYPE, PACKET_DATA);"
              + "INSERT INTO PACKETS VALUES (2, '2022-11-12 19:40:09', 0, 246, 'F6 04 B3 00 02 00 00 00'), (1, '2022-11-12 19:40:08', 1, 24, '18 05 00 00 01 00 00 00')");
      Decoded run = new Decoding().file(folder.resolve("a.sqlite"));
      assertThat(run.records().stream()
              .map(record -> record.get("time").asText() + " "
                  + record.get("from").asText() + " " + record.get("id")))
          .containsExactly("2022-11-12T19:40:08Z client 280", "2022-11-12T19:40:09Z server 246");
    }
  }
}
