package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.core.Sender;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class CaptureCommandsTest {
  private static final List<String> ALL =
      IntStream.range(0, 100).mapToObj(Integer::toString).toList();

  @Test
  @Timeout(60)
  void packetsFromRealSocketsShowWhileTheCaptureIsStillRunning() throws Exception {
    Outside.require(System.getProperty("user.name").equals("root"), "the right to capture");
    try (var listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Process tcpdump = new ProcessBuilder(
              Outside.program("tcpdump").toString(),
              "-i",
              "lo",
              "--immediate-mode",
              "-U",
              "-w",
              "-",
              "tcp port " + listener.getLocalPort())
          .start();
      try {
        assertThat(tcpdump.errorReader().readLine()).contains("listening");
        var out = new ByteArrayOutputStream();
        CompletableFuture.runAsync(() -> Main.run(
            new String[] {"decode", "--format", "jsonl", "-"},
            new Terminal(tcpdump.getInputStream(), out, OutputStream.nullOutputStream(), false)));
        try (var client = new Socket(listener.getInetAddress(), listener.getLocalPort());
            Socket server = listener.accept()) {
          server.getOutputStream().write(Pcap.walks(100));
          client.getInputStream().readNBytes(3200);
          while (out.toString(UTF_8).chars().filter(c -> c == '\n').count() < 100) {
            Thread.sleep(20);
          }
        }
        assertThat(new Run(0, out.toByteArray(), "").each("/fields/character")).isEqualTo(ALL);
      } finally {
        tcpdump.destroy();
      }
    }
  }

  @Test
  void statsCountByMessage() {
    Pcap walks = Pcap.connected(5816).scatter(Sender.SERVER, Pcap.walks(100), new Random(1));
    assertThat(Run.withInput(walks.bytes(), "stats", "--format", "jsonl", "-").out())
        .contains("\"name\":\"MsgWalk\",\"packets\":100,\"bytes\":3200");
  }

  @Test
  void aKeyOpensACaptureAndABadFilterIsAUsageError() {
    JsonNode conversation = Outside.vectors("conquer").at("/conversations/3");
    byte[] file = Pcap.of(conversation, 5816).bytes();
    String key = conversation.at("/exchange/secret").asText();
    Run run = Run.withInput(file, "decode", "--format", "jsonl", "--key", key, "-");
    assertThat(run.records()).hasSize(2 + conversation.get("messages").size());
    assertThat(Run.withInput(file, "decode", "--where", "nmae == 1", "-").status())
        .isEqualTo(2);
  }
}
