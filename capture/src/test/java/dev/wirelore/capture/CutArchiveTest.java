package dev.wirelore.capture;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.sevenz.SevenZOutputFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Archives and folders that are not as they should be. */
class CutArchiveTest {
  private static final List<String> FILES = List.of("a.txt", "b.txt", "c.txt");
  private static final int WALKS = 100;

  @TempDir
  Path folder;

  private Path logs;

  @BeforeEach
  void writeLogs() throws IOException {
    logs = Files.createDirectory(folder.resolve("logs"));
    String hex = HexFormat.of().formatHex(Pcap.walks(WALKS * FILES.size()));
    for (int i = 0; i < FILES.size(); i++) {
      Files.writeString(
          logs.resolve(FILES.get(i)),
          hex.substring(i * WALKS * 64, (i + 1) * WALKS * 64).replaceAll(".{64}", "$0\n"));
    }
  }

  private byte[] pack(String kind) throws Exception {
    Path file = folder.resolve("whole." + kind);
    switch (kind) {
      case "tar" -> Outside.run("tar", "-cf", file, "-b1", "-C", logs, "a.txt", "b.txt", "c.txt");
      case "tar.gz" -> Files.write(file, gzip(pack("tar")));
      case "gz" -> {
        try (var out = Files.newOutputStream(file)) {
          for (String name : FILES) {
            out.write(gzip(Files.readAllBytes(logs.resolve(name))));
          }
        }
      }
      default -> {
        try (var zip = new ZipOutputStream(Files.newOutputStream(file))) {
          for (String name : FILES) {
            zip.putNextEntry(new ZipEntry(name));
            Files.copy(logs.resolve(name), zip);
          }
        }
      }
    }
    return Files.readAllBytes(file);
  }

  private static byte[] gzip(byte[] plain) throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed)) {
      out.write(plain);
    }
    return packed.toByteArray();
  }

  private static List<String> whole(Decoded run) {
    return run.records().stream()
        .filter(record -> !record.has("error"))
        .map(record -> record.at("/fields/character").asText())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "zip", "tar", "tar.gz"})
  void aCutArchiveGivesWhatItHoldsAndThenTheCause(String kind) throws Exception {
    byte[] packed = pack(kind);
    Decoded all = new Decoding().patch("5517").input(packed);
    assertThat(whole(all)).hasSize(WALKS * FILES.size());
    assertThat(all.status() + all.err()).isEqualTo("0");
    var random = new Random(13);
    for (int i = 0; i < 12; i++) {
      int length = packed.length / 2 + random.nextInt(packed.length / 2 - 600);
      Decoded cut = new Decoding().patch("5517").input(Arrays.copyOf(packed, length));
      assertThat(whole(cut)).as("cut at %d: %s", length, cut.err()).hasSizeGreaterThan(WALKS);
      assertThat(whole(all)).startsWith(whole(cut).toArray(String[]::new));
      assertThat(cut.status() + cut.err()).startsWith("1").contains("stdin", "cut off");
    }
  }

  @Test
  void bytesAfterAGzipAreReported() throws Exception {
    var file = new ByteArrayOutputStream();
    file.writeBytes(pack("gz"));
    file.writeBytes(Pcap.WALK.getBytes(US_ASCII));
    Decoded run = new Decoding().input(file.toByteArray());
    assertThat(run.records()).hasSize(WALKS * FILES.size());
    assertThat(run.status() + run.err()).startsWith("1").contains("other bytes follow its end");
  }

  @Test
  void noBadFileEndsAFolder() throws IOException {
    Path seven = logs.resolve("a1.7z");
    try (var out = new SevenZOutputFile(seven.toFile())) {
      out.putArchiveEntry(out.createArchiveEntry(logs.resolve("a.txt"), "a.txt"));
      out.write(Files.readAllBytes(logs.resolve("a.txt")));
      out.closeArchiveEntry();
    }
    Files.write(seven, Arrays.copyOf(Files.readAllBytes(seven), 200));
    // Both sides have a message with this id, so only the user can say which it is.
    Files.writeString(logs.resolve("a3.txt"), "52 06 01 00 01 00 00 00 02 00 00 00\n");
    Files.write(logs.resolve("a4.gz"), new byte[] {0x1f, (byte) 0x8b, 8});
    Files.writeString(logs.resolve("a5.md"), "Bob says that items[1] is wrong\n");
    Decoded run = new Decoding().file(logs);
    assertThat(run.each("/game")).filteredOn("conquer"::equals).hasSize(WALKS * FILES.size());
    assertThat(run.status()).isOne();
    assertThat(run.err())
        .contains("a1.7z: the archive is cut off", "a4.gz: the archive is cut off", "a5.md")
        .containsPattern("a3.txt: .*--from");
  }
}
