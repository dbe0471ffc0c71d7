package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.testing.Outside;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Real programs that talk on one free port of loopback, and tcpdump's capture of it. */
final class Loopback implements AutoCloseable {
  private static final InetAddress ADDRESS = InetAddress.getLoopbackAddress();
  private static final String LAST = "the end of the capture";

  final int port;
  private final Path folder;
  private final DatagramSocket marker = new DatagramSocket(0, ADDRESS);
  private final List<Process> started = new ArrayList<>();

  /** A running program, and the files that hold its output. */
  record Program(Process process, Path out, Path err) {
    /** Returns false if the program ends without having written the text. */
    boolean writes(Path file, String text) throws IOException, InterruptedException {
      while (process.isAlive() && !Files.readString(file, ISO_8859_1).contains(text)) {
        Thread.sleep(20);
      }
      return Files.readString(file, ISO_8859_1).contains(text);
    }

    void await(Path file, String text) throws IOException, InterruptedException {
      assertThat(writes(file, text))
          .as("%s in\n%s", text, Files.readString(err))
          .isTrue();
    }

    void succeed() throws IOException, InterruptedException {
      assertThat(process.waitFor()).as(Files.readString(err)).isZero();
    }
  }

  Loopback(Path folder) throws IOException {
    this.folder = folder;
    try (var free = new ServerSocket(0, 1, ADDRESS)) {
      port = free.getLocalPort();
    }
  }

  Program start(String name, Object... args) throws IOException {
    Path out = folder.resolve(started.size() + ".out");
    Path err = folder.resolve(started.size() + ".err");
    var builder =
        new ProcessBuilder(Stream.concat(Stream.of(Outside.program(name)), Arrays.stream(args))
            .map(String::valueOf)
            .toList());
    // Mosquitto's clients would read the user's own options.
    builder.environment().put("XDG_CONFIG_HOME", folder.toString());
    builder.environment().put("NODE_PATH", RealProgramsTest.NODE_MODULES.toString());
    Process process =
        builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    started.add(process);
    return new Program(process, out, err);
  }

  Program startCapture() throws IOException, InterruptedException {
    String filter = "tcp port " + port + " or udp port " + marker.getLocalPort();
    Program tcpdump = start("tcpdump", "-i", "lo", "-n", "-U", "-B", 16384, "-w", "-", filter);
    Outside.require(tcpdump.writes(tcpdump.err, "listening on"), "the right to capture on lo");
    return tcpdump;
  }

  /** Waits for a last datagram to reach the file, so that all before it has too. */
  Path stopCapture(Program tcpdump) throws IOException, InterruptedException {
    marker.send(new DatagramPacket(
        LAST.getBytes(ISO_8859_1), LAST.length(), marker.getLocalSocketAddress()));
    tcpdump.await(tcpdump.out, LAST);
    tcpdump.process.destroy();
    tcpdump.process.waitFor();
    return tcpdump.out;
  }

  @Override
  public void close() {
    marker.close();
    started.forEach(process -> process.destroyForcibly().onExit().join());
  }
}
