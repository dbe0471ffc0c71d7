package dev.wirelore.cli;

import static dev.wirelore.testing.Chromium.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.core.Endpoint;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.spi.Link;
import dev.wirelore.testing.Chromium;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.chrome.ChromeDriver;

/** The commands that serve the workbench, seen in a browser. */
@Timeout(120)
class LivePageTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private ChromeDriver browser;
  private Thread command;

  @BeforeEach
  void startBrowser() {
    browser = Chromium.start();
  }

  @AfterEach
  void stop() throws InterruptedException {
    if (browser != null) {
      browser.quit();
      command.interrupt();
      command.join();
    }
  }

  private void serve(Object... args) throws InterruptedException {
    command = new Thread(() -> Main.run(
        Arrays.stream(args).map(String::valueOf).toArray(String[]::new),
        new Terminal(InputStream.nullInputStream(), printed, printed, false)));
    command.start();
    browser.get(awaitPrinted("(http://\\S+/)"));
  }

  private String awaitPrinted(String pattern) throws InterruptedException {
    for (; ; Thread.sleep(20)) {
      Matcher found = Pattern.compile(pattern).matcher(printed.toString(UTF_8));
      if (found.find()) {
        return found.group(1);
      }
      assertThat(command.isAlive()).as(printed.toString(UTF_8)).isTrue();
    }
  }

  /** One end of an enciphered connection. */
  private static final class End {
    final Socket socket;
    final Link link;
    final ByteArrayOutputStream unsent = new ByteArrayOutputStream();
    final List<Packet> received = new ArrayList<>();

    End(Socket socket, Endpoint endpoint) throws IOException {
      this.socket = socket;
      socket.setSoTimeout(60_000);
      link = endpoint.game().link(endpoint);
      link.open(unsent::writeBytes);
      flush();
    }

    void flush() throws IOException {
      unsent.writeTo(socket.getOutputStream());
      unsent.reset();
    }

    void read() throws IOException {
      byte[] bytes = new byte[4096];
      int length = socket.getInputStream().read(bytes);
      link.receive(Arrays.copyOf(bytes, length), received::add, unsent::writeBytes);
      flush();
    }
  }

  @Test
  void theProxyShowsPacketsThroughACipherAndItsProblems() throws Exception {
    try (var listener = new ServerSocket(0, 1, LOOPBACK)) {
      String to = "127.0.0.1:" + listener.getLocalPort();
      serve("proxy", "--game=conquer", "--patch=5517", "--listen=0", "--to=" + to, "--serve");
      int port = Integer.parseInt(awaitPrinted("listening on 127.0.0.1:(\\d+),"));
      await(browser, "#waiting", "first packet");
      try (var near = new Socket(LOOPBACK, port);
          Socket far = listener.accept()) {
        var client = new End(near, Endpoint.client("conquer", "5517"));
        var server = new End(far, Endpoint.server("conquer", "5517"));
        for (End end : List.of(client, server)) {
          while (!end.link.ready()) {
            end.read();
          }
        }
        byte[] body = HexFormat.of().parseHex(Pcap.WALK_HEX, 8, 48);
        Packet walk = client.link.framing().frame(10005, Sender.CLIENT, Map.of(), body);
        client.link.send(List.of(walk), client.unsent::writeBytes);
        assertThat(HexFormat.of().formatHex(client.unsent.toByteArray()))
            .doesNotContain(HexFormat.of().formatHex(body));
        client.flush();
        await(browser, "#rows", "character: 1712169");
      }
      listener.close();
      new Socket(LOOPBACK, port).close();
      await(browser, "#notes .bad", String.valueOf(listener.getLocalPort()));
    }
  }

  @Test
  void serveMakesItsFolderAndReadsOnAfterAnUnreadableFile(@TempDir Path folder) throws Exception {
    Path letter = Files.writeString(folder.resolve("letter.txt"), "Dear all, no packets here.");
    Path capture = Outside.ROOT.resolve("examples/conquer.pcap");
    Path defs = folder.resolve("new/layouts");
    serve("serve", "--no-browser", "--defs", defs, capture, letter, capture);
    await(browser, "#status", "348 packets");
    await(browser, "#notes .bad", "letter.txt holds no packets");
    assertThat(defs).isEmptyDirectory();
  }
}
