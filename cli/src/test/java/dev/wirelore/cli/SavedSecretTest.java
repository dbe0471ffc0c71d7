package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.capture.internal.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class SavedSecretTest {
  private static final String POND = """
      protocol pond
      frame { size: u8, id: u8, body: bytes(size) }
      message Login = 1 from client { word: text(..) }
      """;

  @Test
  void aSecretSavedInTheWorkbenchIsMaskedInTheRunningProxysRecording(@TempDir Path folder)
      throws Exception {
    Path defs = Files.writeString(folder.resolve("pond.wire"), POND);
    Path record = folder.resolve("visit.jsonl");
    var err = new ByteArrayOutputStream();
    try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String[] args = {
        "proxy",
        "--defs",
        defs.toString(),
        "--game",
        "pond",
        "--listen",
        "0",
        "--to",
        "127.0.0.1:" + server.getLocalPort(),
        "--record",
        record.toString(),
        "--serve"
      };
      var command = new Thread(() -> Main.run(
          args,
          new Terminal(
              InputStream.nullInputStream(), OutputStream.nullOutputStream(), err, false)));
      command.start();
      while (!err.toString(UTF_8).contains("forwarding")) {
        Thread.sleep(10);
      }
      String said = err.toString(UTF_8);
      int port = Integer.parseInt(said.replaceAll("(?s).*on 127.0.0.1:(\\d+).*", "$1"));
      try (var client = new Socket(InetAddress.getLoopbackAddress(), port)) {
        client.getOutputStream().write("\4\1open".getBytes(US_ASCII));
        awaitLines(record, 1);
        save(said.replaceAll("(?s).*workbench is at (\\S+).*", "$1"), defs);
        client.getOutputStream().write("\4\1shut".getBytes(US_ASCII));
        awaitLines(record, 2);
      } finally {
        command.interrupt();
        command.join();
      }
    }
    assertThat(Files.readString(record))
        .contains("open", "****")
        .doesNotContain("shut", HexFormat.of().formatHex("shut".getBytes(US_ASCII)));
  }

  private static void awaitLines(Path record, int lines) throws Exception {
    while (Files.readAllLines(record).size() < lines) {
      Thread.sleep(20);
    }
  }

  private static void save(String page, Path defs) throws Exception {
    var post = (HttpURLConnection)
        URI.create(page + "api/save?name=" + URLEncoder.encode(defs.toString(), UTF_8))
            .toURL()
            .openConnection();
    post.setDoOutput(true);
    post.getOutputStream()
        .write(Json.write(
                Json.object("base", POND, "text", POND.replace("text(..)", "text(..) secret")))
            .getBytes(UTF_8));
    assertThat(post.getResponseCode()).isEqualTo(200);
  }
}
