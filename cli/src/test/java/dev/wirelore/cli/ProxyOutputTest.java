package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.wirelore.testing.Pcap;
import dev.wirelore.testing.Records;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Traffic goes on whatever becomes of the proxy's output. */
@Timeout(120)
class ProxyOutputTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  /** Takes nothing until it is let go. */
  private static final class Unread extends ByteArrayOutputStream {
    final Semaphore gate = new Semaphore(0);

    @Override
    public void write(byte[] bytes, int from, int length) {
      gate.acquireUninterruptibly();
      gate.release();
      super.write(bytes, from, length);
    }
  }

  private Matcher awaitMessage(String pattern) throws InterruptedException {
    while (true) {
      Matcher found = Pattern.compile(pattern).matcher(err.toString(UTF_8));
      if (found.find()) {
        return found;
      }
      Thread.sleep(10);
    }
  }

  /** Passes a thousand packets for each round through the command, and then stops it. */
  private void run(OutputStream out, Path record, int rounds, Runnable beforeStop)
      throws IOException, InterruptedException {
    try (ServerSocket listener = new ServerSocket(0, 1, LOOPBACK)) {
      String[] args = {
        "proxy",
        "--game",
        "conquer",
        "--patch",
        "5517",
        "--format",
        "jsonl",
        "--listen",
        "0",
        "--to",
        "127.0.0.1:" + listener.getLocalPort(),
        "--record",
        record.toString()
      };
      var terminal = new Terminal(InputStream.nullInputStream(), out, err, false);
      var command = new Thread(() -> Main.run(args, terminal));
      command.start();
      int port = Integer.parseInt(awaitMessage("on 127.0.0.1:(\\d+),").group(1));
      try (var client = new Socket(LOOPBACK, port);
          Socket server = listener.accept()) {
        client.setSoTimeout(60_000);
        byte[] walks = Pcap.walks(1000);
        for (int i = 0; i < rounds; i++) {
          server.getOutputStream().write(walks);
          assertThat(client.getInputStream().readNBytes(walks.length)).isEqualTo(walks);
        }
        beforeStop.run();
      } finally {
        command.interrupt();
        command.join();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anUnreadOutputStallsNothingAndItsLossesAreCounted(boolean readLater, @TempDir Path folder)
      throws Exception {
    var out = new Unread();
    Path record = folder.resolve("visit.jsonl");
    run(out, record, 40, () -> out.gate.release(readLater ? 1 : 0));
    assertThat(Files.readAllLines(record)).hasSize(40_000);
    assertThat(err.toString(UTF_8)).containsOnlyOnce("standard output is not being read");
    long lost = Long.parseLong(awaitMessage("(\\d+) packets were not printed").group(1));
    assertThat(out.toString(UTF_8).lines().map(Records::parse)).hasSize((int) (40_000 - lost));
    out.gate.release();
  }

  @Test
  void aFullDiskIsReportedOnceByTheNameOfTheFile() throws Exception {
    Path full = Path.of("/dev/full");
    assumeTrue(Files.isWritable(full), "this system has no /dev/full");
    var out = new ByteArrayOutputStream();
    run(out, full, 3, () -> {});
    assertThat(err.toString(UTF_8).lines().skip(1))
        .singleElement()
        .asString()
        .startsWith("wirelore: cannot write /dev/full: ")
        .doesNotContain("Exception");
    assertThat(out.toString(UTF_8).lines()).hasSize(3000);
  }
}
