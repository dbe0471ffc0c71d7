package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
import dev.wirelore.testing.Records;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ProxyCommandTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  @ParameterizedTest
  @ValueSource(strings = {"conquer", "habbo"})
  void bytesThatCannotBeDecodedPassUnchangedAndARecordIsAppended(String game, @TempDir Path folder)
      throws Exception {
    byte[] noise = new byte[3_000_000];
    new Random(1).nextBytes(noise);
    byte[] first = game.equals("habbo") ? "@@\1".getBytes(US_ASCII) : Pcap.walks(1);
    System.arraycopy(first, 0, noise, 0, first.length);
    Path record = Files.writeString(folder.resolve("visit.jsonl"), "{\"cut");
    try (var server = new ServerSocket(0, 1, LOOPBACK)) {
      var err = new ByteArrayOutputStream();
      var command = new Thread(() -> Main.run(
          new String[] {
            "proxy",
            "--game",
            game,
            "--listen",
            "0",
            "--to",
            "127.0.0.1:" + server.getLocalPort(),
            "--record",
            record.toString()
          },
          new Terminal(
              InputStream.nullInputStream(), OutputStream.nullOutputStream(), err, false)));
      command.start();
      while (!err.toString(UTF_8).contains("forwarding")) {
        Thread.sleep(10);
      }
      try (var client = new Socket(
              LOOPBACK,
              Integer.parseInt(
                  err.toString(UTF_8).replaceAll("(?s).*on 127.0.0.1:(\\d+).*", "$1")));
          Socket accepted = server.accept()) {
        var received = CompletableFuture.supplyAsync(() -> {
          try {
            return client.getInputStream().readAllBytes();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
        accepted.getOutputStream().write(noise);
        accepted.shutdownOutput();
        assertThat(Arrays.mismatch(received.get(), noise)).isEqualTo(-1);
      } finally {
        command.interrupt();
        command.join();
      }
    }
    assertThat(Records.parse(Outside.lines(record).get(1)).get("hex").asText())
        .isEqualTo(HexFormat.of().formatHex(first));
  }
}
